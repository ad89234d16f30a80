// check, score and eval.

#include "check.hpp"

#include <fmt/core.h>
#include <iostream>

#include <langspan/core/check.hpp>
#include <langspan/io/verdict_rows.hpp>

namespace langspan::cli {
namespace {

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

int report_totals(const Totals& totals, const Arguments& arguments) {
  if (arguments.has("--quiet")) {
    std::cout << totals.accepted << (arguments.has("--open") ? " pending, " : " accepted, ")
              << totals.rejected << " rejected\n";
  }
  return totals.rejected == 0 ? 0 : 1;
}

}  // namespace langspan::cli
