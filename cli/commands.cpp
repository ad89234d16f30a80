// learn, check, score and eval.

#include <fmt/core.h>
#include <iostream>

#include <langspan/core/check.hpp>
#include <langspan/io/verdict_rows.hpp>

#include "check.hpp"
#include "cli.hpp"

namespace langspan::cli {
namespace {

std::string stem_of(const std::string& method) {
  return method.substr(0, method.find_first_of("[:"));
}

const Method& find_method(const std::string& typed) {
  std::string known;
  for (const auto& [name, method] : Registered<Method>::all()) {
    if (stem_of(name) == stem_of(typed)) {
      return method;
    }
    known += (known.empty() ? "" : ", ") + name;
  }
  throw InputError("--method: " + quote(typed) + " is unknown; the methods are " + known);
}

std::vector<std::size_t> parameters_of(const std::string& typed, const Method& method) {
  std::vector<std::size_t> numbers;
  for (std::size_t colon = typed.find(':'); colon != std::string::npos;) {
    const std::size_t start = colon + 1;
    colon = typed.find(':', start);
    const Arguments part{{{"--method", {typed.substr(start, colon - start)}}}};
    numbers.push_back(part.whole("--method", 0, 0, 1'000'000));
  }
  if (!numbers.empty() && std::ssize(numbers) != std::ranges::count(method.name, ':')) {
    throw InputError("--method: " + quote(typed) + " does not have the form " + method.name);
  }
  return numbers;
}

void require_own_options(const Method& chosen, const Arguments& arguments) {
  for (const auto& [name, method] : Registered<Method>::all()) {
    for (const Option& option : method.options) {
      if (arguments.has(option.key()) &&
          std::ranges::count(chosen.options, option.key(), &Option::key) == 0) {
        throw InputError("the method " + stem_of(chosen.name) + " does not use " + option.key() +
                         "; " + stem_of(name) + " does (see --method)");
      }
    }
  }
  for (const Option& option : chosen.options) {
    if (option.required && !arguments.has(option.key())) {
      throw InputError("the method " + stem_of(chosen.name) + " needs " + option.key());
    }
  }
}

int run_learn(const Arguments& arguments) {
  Training training{.arguments = arguments};
  const Method& method = chosen_method(training);
  require_writable(arguments.text("--output"), arguments.list("FILE"));
  save_model(arguments.text("--output"), learn_model(method, training));
  return 0;
}

int run_check(const Arguments& arguments) {
  const io::SavedModel saved = load_model(arguments);
  const Input input = open_input(arguments.list("FILE"), arguments, saved);
  return report_totals(check_as_asked(saved.model, *input.strings, arguments, write_at_once),
                       arguments);
}

int run_score(const Arguments& arguments) {
  const io::SavedModel saved = load_model(arguments);
  const Input input = open_input(arguments.list("FILE"), arguments, saved);
  io::write_scores(saved.model, *input.strings, write_at_once);
  return 0;
}

void print_evaluation(const Evaluation& result, bool json) {
  const char* before = "{\n";
  const auto row = [&](std::string name, auto value) {
    if (json) {
      fmt::print("{}  \"{}\": {}", std::exchange(before, ",\n"), name, value);
      return;
    }
    std::ranges::replace(name, '_', ' ');
    if constexpr (std::integral<decltype(value)>) {
      fmt::print("{:<21}{}\n", name, value);
    } else {
      fmt::print("{:<21}{:.4f}\n", name, value);
    }
  };
  row("positives_accepted", result.positive.accepted);
  row("positives_rejected", result.positive.rejected);
  row("negatives_accepted", result.negative.accepted);
  row("negatives_rejected", result.negative.rejected);
  row("false_negative_rate", result.false_negative_rate());
  row("false_positive_rate", result.false_positive_rate());
  row("accuracy", result.accuracy());
  row("precision", result.precision());
  row("recall", result.recall());
  row("f1", result.f1());
  row("detection_precision", result.detection_precision());
  row("detection_recall", result.detection_recall());
  row("detection_f1", result.detection_f1());
  if (result.auc) {
    row("auc", *result.auc);
  }
  std::cout << (json ? "\n}\n" : "");
}

int run_eval(const Arguments& arguments) {
  if (arguments.has("FILE") == (arguments.has("--positive") || arguments.has("--negative"))) {
    throw InputError("eval needs either --positive and --negative, or a labelled file");
  }
  const io::SavedModel saved = load_model(arguments);
  const auto open = [&](std::string_view key, io::Labels labels) {
    io::InputOptions options = read_input_options(arguments);
    options.labels = labels;
    return open_input(arguments.list(key), options, saved.input, saved.names);
  };
  const auto [positive, negative] = arguments.has("FILE")
                                        ? open_labelled(arguments.list("FILE"), arguments, saved)
                                        : std::pair{open("--positive", io::Labels::positive),
                                                    open("--negative", io::Labels::negative)};
  print_evaluation(evaluate(saved.model, *positive.strings, *negative.strings,
                            {.auc = !arguments.has("--no-auc")}),
                   arguments.has("--json"));
  return 0;
}

const Registered<Command> learn_command(
    {.name = "learn",
     .help = "Learn a model from good examples",
     .examples = {"langspan learn examples.txt -o model.json",
                  "langspan learn runs.txt --kernel parikh+subsequence:2 -o plane.json",
                  "langspan learn log.csv --case order --event step --time when -o orders.json"},
     .options = {{"FILE", "", "Examples; - is standard input", true, true},
                 {"-o,--output", "MODEL", "Where to save the model", true},
                 {"--method", "M",
                  "See below (default: auto; span with --kernel; congruential with an oracle)"}},
     .reads_strings = true,
     .run = run_learn});

const Registered<Command> check_command(
    {.name = "check",
     .help = "Accept or reject each string, and say why (exit status 1 if any is rejected)",
     .examples = {"langspan check model.json new.txt",
                  "zcat today.gz | langspan check model.json - --quiet"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "Strings to check; - is standard input", true, true},
                 {"-q,--quiet", "", "Write only the totals"},
                 {"--json", "", "Write an object a line, with the score and every broken rule"},
                 {"--open", "", "Take the strings as unfinished: each is pending or rejected"}},
     .reads_strings = true,
     .run = run_check});

const Registered<Command> score_command(
    {.name = "score",
     .help = "Say how strange each string is",
     .examples = {"langspan score model.json new.txt | sort -gr | head"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "Strings to score; - is standard input", true, true}},
     .reads_strings = true,
     .run = run_score});

const Registered<Command> eval_command(
    {.name = "eval",
     .help = "Measure a model on strings known to be good and bad",
     .examples = {"langspan eval model.json --positive good.txt --negative bad.txt",
                  "langspan eval model.json labelled.dat --json"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "Abbadingo or FASTA files, whose labels say which is which", false,
                  true},
                 {"--positive", "FILE", "Strings in the language", false, true},
                 {"--negative", "FILE", "Strings outside it", false, true},
                 {"--json", "", "Write JSON"},
                 {"--no-auc", "", "Do not score the strings, which takes longer than checking"}},
     .reads_strings = true,
     .run = run_eval});

}  // namespace

const Method& chosen_method(Training& training) {
  const Arguments& arguments = training.arguments;
  const bool oracle = arguments.has("--oracle") || arguments.has("--oracle-lines") ||
                      arguments.has("--oracle-quoted") || training.oracle;
  const std::string typed = arguments.text("--method", oracle                      ? "congruential"
                                                       : arguments.has("--kernel") ? "span"
                                                                                   : "auto");
  const Method& method = find_method(typed);
  require_own_options(method, arguments);
  training.parameters = parameters_of(typed, method);
  return method;
}

io::SavedModel learn_model(const Method& method, Training& training) {
  const io::Names names = read_names(training.arguments);
  io::SavedModel saved{.model = method.learn(training), .names = names};
  if (training.input.strings) {
    saved.input = training.input.settings;
  }
  warn_of_useless_names(training.arguments, saved);
  return saved;
}

Totals check_as_asked(const Model& model, const Source& strings, const Arguments& arguments,
                      const io::RowWriter& write) {
  const Ending ending = arguments.has("--open") ? Ending::open : Ending::finished;
  if (!arguments.has("--quiet")) {
    return io::write_verdicts(model, strings, write,
                              {.ending = ending, .json = arguments.has("--json")});
  }
  if (arguments.has("--json")) {
    throw InputError("--quiet writes no rows, so it does not go with --json");
  }
  return check(model, strings, {}, ending);
}

void write_at_once(std::string_view rows) { std::cout << rows << std::flush; }

int report_totals(const Totals& totals, const Arguments& arguments) {
  if (arguments.has("--quiet")) {
    std::cout << totals.accepted << (arguments.has("--open") ? " pending, " : " accepted, ")
              << totals.rejected << " rejected\n";
  }
  return totals.rejected == 0 ? 0 : 1;
}

}  // namespace langspan::cli
