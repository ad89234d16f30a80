#include <iostream>

#include "grammar.hpp"

namespace langspan::cli {
namespace {

int run_generate(const Arguments& arguments) {
  const bool all = arguments.has("--all");
  if (all && (!arguments.has("--max-length") || arguments.has("--seed"))) {
    throw InputError("--all needs --max-length, and takes no --seed");
  }
  GenerateOptions options{.seed = arguments.whole("--seed", 0)};
  if (arguments.has("--max-length")) {
    options.longest = arguments.whole("--max-length", 0);
  }
  const std::uint64_t count = arguments.whole("--count", all ? UINT64_MAX : 10);
  const io::SavedModel saved = load_model(arguments);
  const auto* trees = saved.model.as<TreeGrammar>();
  const Mcfg& grammar = trees != nullptr ? trees->preorder() : grammar_in(saved, arguments);
  std::uint64_t written = 0;
  const auto write = [&](WordView word) {
    if (written++ % 1024 == 0) {
      Progress{.stop = progress().stop}.step("", 0);
    }
    std::cout << (trees != nullptr ? trees->tree_of(word).brackets()
                                   : grammar.alphabet().spell(word))
              << '\n';
  };
  if (!all) {
    grammar.generate(count, options, write);
    return 0;
  }
  const Sample strings = grammar.enumerate(options.longest.value_or(0), progress());
  for (std::size_t i = 0; i < std::min<std::uint64_t>(count, strings.size()); ++i) {
    write(strings[i]);
  }
  return 0;
}

const Registered<Command> generate_command(
    {.name = "generate",
     .help = "Write random strings of a grammar, or all its short ones",
     .examples = {"langspan generate grammar.json -n 100 --seed 7",
                  "langspan generate grammar.json --all --max-length 8"},
     .options = {{"MODEL", "", "A saved grammar", true},
                 {"-n,--count", "N", "How many strings (default 10)"},
                 {"--seed", "S", "The same seed gives the same strings (default 0)"},
                 {"--max-length", "L", "The most symbols (default: the shortest string's + 100)"},
                 {"--all", "", "Every string up to --max-length, shortest first"}},
     .run = run_generate});

}  // namespace
}  // namespace langspan::cli
