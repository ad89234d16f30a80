// parse, prune and import.

#include "grammar.hpp"

#include <iostream>

#include <langspan/core/check.hpp>
#include <langspan/grammar/reduction/prune.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/io/derivation_rows.hpp>
#include <langspan/io/grammar_file.hpp>

namespace langspan::cli {
namespace {

int run_parse(const Arguments& arguments) {
  const io::SavedModel saved = load_model(arguments);
  if (saved.model.as<TreeGrammar>() == nullptr && saved.model.as<LexedGrammar>() == nullptr) {
    grammar_in(saved, arguments);
  }
  io::write_derivations(saved.model, *open_input(arguments.list("FILE"), arguments, saved).strings,
                        write_at_once);
  return 0;
}

int run_prune(const Arguments& arguments) {
  const std::uint64_t longest = arguments.whole("--max-length", 0);
  io::SavedModel saved =
      arguments.has("--output") ? load_model(arguments.text("MODEL")) : load_model(arguments);
  if (arguments.has("--output")) {
    require_writable(arguments.text("--output"), {arguments.text("MODEL")});
  }
  saved.model = narrowest_model(prune(grammar_in(saved, arguments), longest, progress()));
  if (arguments.has("--output")) {
    save_model(arguments.text("--output"), saved);
  } else {
    std::cout << saved.model;
  }
  return 0;
}

int run_import(const Arguments& arguments) {
  const std::optional<Tokens> tokens = read_input_options(arguments).tokens;
  require_writable(arguments.text("--output"), {arguments.text("GRAMMAR")});
  io::SavedModel saved = io::read_grammar(arguments.text("GRAMMAR"), tokens);
  saved.input.keep_empty = arguments.has("--keep-empty");
  save_model(arguments.text("--output"), saved);
  say("read " + count_of(grammar_in(saved, arguments).rule_count(), "rule") + " over " +
      (saved.input.tokens == Tokens::chars ? "characters" : "words"));
  return 0;
}

const Registered<Command> parse_command(
    {.name = "parse",
     .help = "Write a derivation tree for each string, or why it has none",
     .examples = {"langspan parse grammar.json sentences.txt"},
     .options = {{"MODEL", "", "A saved grammar", true},
                 {"FILE", "", "Strings to parse; - is standard input", true, true}},
     .reads_strings = true,
     .run = run_parse});

const Registered<Command> prune_command(
    {.name = "prune",
     .help = "Print a grammar without the rules that no short string needs",
     .examples = {"langspan prune grammar.json --max-length 10"},
     .options = {{"MODEL", "", "A saved grammar", true},
                 {"--max-length", "L", "Keep every string of up to this many symbols", true},
                 {"-o,--output", "MODEL", "Save the pruned grammar instead"}},
     .run = run_prune});

const Registered<Command> import_command(
    {.name = "import",
     .help = "Make a model of a grammar written by hand, in the notation of `show`",
     .examples = {"echo 'S -> a S b | c' | langspan import - -o grammar.json"},
     .options = {{"GRAMMAR", "", "A text file; - is standard input", true},
                 {"-o,--output", "MODEL", "Where to save the model", true},
                 {"--tokens", "T", "chars or words (default: chars if every terminal is one)"},
                 {"--keep-empty", "", "Read a blank line as the empty string when checking"}},
     .run = run_import});

}  // namespace
}  // namespace langspan::cli
