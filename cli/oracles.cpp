// The methods that ask an oracle, and the command `yields`.

#include <algorithm>

#include <langspan/distributional/congruential.hpp>
#include <langspan/distributional/congruential_tree.hpp>
#include <langspan/distributional/context_deterministic.hpp>
#include <langspan/distributional/input_language.hpp>

#include "oracle_run.hpp"

namespace langspan::cli {
namespace {

/// The examples that the oracle accepts, and the run that has asked it.
std::pair<Sample, OracleRun> start_with_strings(Training& training) {
  std::vector<OracleRun::Example> examples;
  Corpus strings;
  const Alphabet alphabet =
      training.examples().scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        wait_for_turn();
        for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
          strings.add(chunk.strings[i]);
          examples.push_back({chunk.alphabet.spell(chunk.strings[i]), chunk.origin(i)});
        }
      });
  OracleRun run(training, examples);
  Sample kept(Alphabet(alphabet.tokens()), {});
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (run.keeps(examples[i])) {
      for (const Symbol symbol : strings[i]) {
        kept.strings.add_symbol(kept.alphabet.intern(alphabet.name(symbol)));
      }
      kept.strings.end_word();
    }
  }
  return {std::move(kept), std::move(run)};
}

template <std::derived_from<Mcfg> Grammar, std::same_as<Tuples>... Shape>
Model learn_symbols(const Training& training, const Sample& examples, const OracleRun& run,
                    Shape... shape) {
  CongruentialLearner<Grammar> learner(run.oracle(), shape..., run.options());
  learner.add_all(examples, training.arguments.has("--online"));
  return run.finish(learner.grammar());
}

/// Whether --lexer asks for one, if it is given.
std::optional<bool> lexer_choice(const Arguments& arguments) {
  const std::string choice = arguments.text("--lexer", "auto");
  if (choice != "yes" && choice != "no" && choice != "auto") {
    throw InputError("--lexer: " + quote(choice) + " is not yes, no or auto");
  }
  if (choice == "yes" && arguments.has("--online")) {
    throw InputError("--online needs --lexer no: a lexer is learned from all the examples at once");
  }
  return choice == "auto" && !arguments.has("--online") ? std::nullopt
                                                        : std::optional(choice == "yes");
}

Model learn_strings_with_oracle(Training& training) {
  const std::optional<bool> choice = lexer_choice(training.arguments);
  const auto [examples, run] = start_with_strings(training);
  if (!choice.value_or(training.input.settings.format == io::Format::file ||
                       needs_lexer(examples))) {
    return learn_symbols<Cfg>(training, examples, run);
  }
  const LexedGrammar grammar = learn_input_language(examples, run.oracle(), run.options());
  return run.finish(LexedGrammar(grammar.alphabet(), grammar.lexer(), grammar.syntax(),
                                 {grammar.likeness().length, run.extension()}));
}

Model learn_tuples_with_oracle(Training& training) {
  const std::vector<std::size_t>& given = training.parameters;
  const auto [examples, run] = start_with_strings(training);
  return learn_symbols<Mcfg>(training, examples, run,
                             given.empty() ? Tuples() : Tuples{.p = given[0], .q = given[1]});
}

Model learn_trees_with_oracle(Training& training) {
  const std::size_t rank = training.parameters.empty() ? 0 : training.parameters[0];
  if (rank == 0 && !training.parameters.empty()) {
    throw InputError("the rank of a tree grammar is at least 1");
  }
  std::vector<OracleRun::Example> trees;
  training.for_each_line([&](const std::string& line, const std::string& origin) {
    try {
      if (!words(line).empty()) {
        trees.push_back({Tree(line).brackets(), origin});
      }
    } catch (const Error& error) {
      throw InputError(origin + ": " + error.what());
    }
  });
  if (trees.empty()) {
    throw InputError("the files hold no tree");
  }
  say("read " + count_of(trees.size(), "tree"));
  const OracleRun run(training, trees);
  std::vector<std::string> kept;
  for (const OracleRun::Example& tree : trees) {
    kept.insert(kept.end(), run.keeps(tree) ? 1 : 0, tree.text);
  }
  CongruentialTreeLearner learner(run.oracle(), rank, run.options());
  learner.add_all(kept, training.arguments.has("--online"));
  return run.finish(learner.grammar());
}

std::vector<Option> oracle_options_with_lexer() {
  std::vector<Option> options = oracle_options();
  options.push_back({"--lexer", "WHEN", "Learn tokens first: yes, no, or auto (default)"});
  return options;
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
     .options = oracle_options_with_lexer(),
     .learn = learn_strings_with_oracle});

const Registered<Method> congruential_mcfg_method(
    {.name = "congruential-mcfg[:p:q]",
     .help = "A multiple context-free grammar, with the help of an oracle (default 2:2)",
     .options = oracle_options(),
     .learn = learn_tuples_with_oracle});

const Registered<Method> context_deterministic_method(
    {.name = "context-deterministic",
     .help = "A context-free grammar whose nonterminals are contexts, with the help of an oracle",
     .options = oracle_options(),
     .learn = [](Training& training) {
       if (training.arguments.has("--online")) {
         throw InputError("the method context-deterministic does not use --online");
       }
       const auto [examples, run] = start_with_strings(training);
       return run.finish(learn_context_deterministic(examples, run.oracle(), run.options()));
     }});

const Registered<Method> congruential_tree_method(
    {.name = "congruential-tree[:r]",
     .help = "A tree grammar of rank r, from trees such as (f (g a) b) and an oracle",
     .options = oracle_options(),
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
