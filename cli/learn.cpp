// learn, and the choice of its method.

#include <algorithm>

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

}  // namespace langspan::cli
