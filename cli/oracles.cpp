// The methods that ask an oracle, and the command `yields`.

#include <chrono>
#include <filesystem>
#include <fmt/core.h>

#include <langspan/distributional/congruential.hpp>
#include <langspan/distributional/congruential_tree.hpp>
#include <langspan/io/oracles/cache.hpp>
#include <langspan/io/oracles/command.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

const std::vector<Option> oracle_option_list{
    {"--oracle", "CMD", "Run CMD FILE for each query; exit status 0 means a member"},
    {"--oracle-lines", "CMD", "Start CMD once; it reads a query a line and answers 1 or 0"},
    {"--oracle-cache", "FILE", "Keep the answers here, and reuse those of earlier runs"},
    {"--oracle-timeout", "SECONDS", "The longest wait for one answer (default 10)"},
    {"--max-queries", "N", "Stop after N new queries, with the grammar so far (default 1000000)"},
    {"--max-time", "SECONDS", "Stop after this long, with the grammar so far"},
    {"--oracle-tests", "N", "Samples of the grammar that must pass in a row (default 200)"},
    {"--online", "", "Take the examples one at a time, in the order given"}};

constexpr double longest_wait = 1e9;

Oracle command_oracle(const Arguments& arguments) {
  if (arguments.has("--oracle") == arguments.has("--oracle-lines")) {
    throw InputError("this method needs one of --oracle CMD and --oracle-lines CMD");
  }
  const io::CommandOptions options{
      .timeout = Seconds(arguments.real("--oracle-timeout", io::CommandOptions().timeout.count(),
                                        1e-3, longest_wait)),
      .stop = progress().stop};
  Oracle oracle = arguments.has("--oracle")
                      ? Oracle(io::FileOracle(arguments.text("--oracle"), options))
                      : Oracle(io::LineOracle(arguments.text("--oracle-lines"), options));
  if (!arguments.has("--oracle-cache")) {
    return oracle;
  }
  const std::string cache = arguments.text("--oracle-cache");
  if (std::filesystem::weakly_canonical(std::filesystem::absolute(cache)) ==
      std::filesystem::weakly_canonical(std::filesystem::absolute(arguments.text("--output")))) {
    throw InputError(cache + ": the oracle cache and the model need different files");
  }
  return io::cached_oracle(cache, std::move(oracle));
}

/// Runs `learn(oracle, options)`, and says what it cost.
template <std::invocable<Oracle, OracleOptions> Learn>
Model learn_with_oracle(const Arguments& arguments, Learn learn) {
  const OracleOptions usual;
  const OracleOptions options{
      .max_queries = arguments.whole("--max-queries", usual.max_queries),
      .max_time = Seconds(arguments.real("--max-time", longest_wait, 0, longest_wait)),
      .tests = arguments.whole("--oracle-tests", usual.tests, 0, 100'000),
      .progress = progress()};
  const Oracle oracle = command_oracle(arguments);
  const auto start = std::chrono::steady_clock::now();
  const auto grammar = learn(oracle, options);
  const Seconds total = std::chrono::steady_clock::now() - start;
  say(fmt::format("learned {} with {} {}: {:.3f} s in the oracle, {:.3f} s outside it",
                  count_of(grammar.rule_count(), "rule"), oracle.queries(),
                  oracle.queries() == 1 ? "query" : "queries", oracle.waited().count(),
                  (total - oracle.waited()).count()));
  if (!grammar.finished()) {
    say("unfinished: " + grammar.caveats().unfinished);
  }
  return grammar;
}

template <std::derived_from<Mcfg> Grammar, std::same_as<Tuples>... Shape>
Model learn_strings_with_oracle(Training& training, Shape... shape) {
  const Sample examples(training.examples());
  return learn_with_oracle(training.arguments, [&](Oracle oracle, OracleOptions options) {
    CongruentialLearner<Grammar> learner(std::move(oracle), shape..., std::move(options));
    learner.add_all(examples, training.arguments.has("--online"));
    return learner.grammar();
  });
}

Model learn_tuples_with_oracle(Training& training) {
  const std::vector<std::size_t>& given = training.parameters;
  return learn_strings_with_oracle<Mcfg>(
      training, given.empty() ? Tuples() : Tuples{.p = given[0], .q = given[1]});
}

Model learn_trees_with_oracle(Training& training) {
  const std::size_t rank = training.parameters.empty() ? 0 : training.parameters[0];
  if (rank == 0 && !training.parameters.empty()) {
    throw InputError("the rank of a tree grammar is at least 1");
  }
  std::vector<Tree> trees;
  training.for_each_line([&](const std::string& line, const std::string& origin) {
    try {
      if (!words(line).empty()) {
        trees.emplace_back(line);
      }
    } catch (const Error& error) {
      throw InputError(origin + ": " + error.what());
    }
  });
  if (trees.empty()) {
    throw InputError("the files hold no tree");
  }
  say("read " + count_of(trees.size(), "tree"));
  return learn_with_oracle(training.arguments, [&](Oracle oracle, OracleOptions options) {
    CongruentialTreeLearner learner(std::move(oracle), rank, std::move(options));
    learner.add_all(trees, training.arguments.has("--online"));
    return learner.grammar();
  });
}

int run_yields(const Arguments& arguments) {
  require_writable(arguments.text("--output"), {arguments.text("MODEL")});
  const io::SavedModel saved = load_model(arguments.text("MODEL"));
  const auto* trees = saved.model.as<TreeGrammar>();
  if (trees == nullptr) {
    throw InputError(arguments.text("MODEL") + ": this command needs a tree grammar");
  }
  const Mcfg& strings = trees->yields();
  const Tokens tokens = strings.alphabet().tokens();
  save_model(arguments.text("--output"),
             {.model = narrowest_model(strings),
              .input = {.tokens = tokens, .trim = tokens == Tokens::chars}});
  return 0;
}

const Registered<Method> congruential_method(
    {.name = "congruential",
     .help = "A context-free grammar, with the help of an oracle",
     .options = oracle_option_list,
     .learn = [](Training& training) { return learn_strings_with_oracle<Cfg>(training); }});

const Registered<Method> congruential_mcfg_method(
    {.name = "congruential-mcfg[:p:q]",
     .help = "A multiple context-free grammar, with the help of an oracle (default 2:2)",
     .options = oracle_option_list,
     .learn = learn_tuples_with_oracle});

const Registered<Method> congruential_tree_method(
    {.name = "congruential-tree[:r]",
     .help = "A tree grammar of rank r, from trees such as (f (g a) b) and an oracle",
     .options = oracle_option_list,
     .learn = learn_trees_with_oracle});

const Registered<Command> yields_command(
    {.name = "yields",
     .help = "Make the grammar of the strings of leaves of a tree grammar",
     .examples = {"langspan yields trees.json -o strings.json"},
     .options = {{"MODEL", "", "A saved tree grammar", true},
                 {"-o,--output", "MODEL", "Where to save the grammar of strings", true}},
     .run = run_yields});

}  // namespace
}  // namespace langspan::cli
