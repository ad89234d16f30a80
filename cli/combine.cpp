// intersect, unite and substitute.

#include <langspan/combination/combination.hpp>
#include <langspan/combination/substitution.hpp>
#include <langspan/io/detail/saved_settings.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

template <std::derived_from<Combination> Combined>
int run_combination(const Arguments& arguments) {
  const std::vector<std::string> paths = arguments.list("MODEL");
  if (paths.size() < 2) {
    throw InputError("give two models or more");
  }
  io::SavedModel whole = load_model(paths.front());
  std::vector<Model> parts{whole.model};
  for (const std::string& path : std::span(paths).subspan(1)) {
    io::SavedModel part = load_model(path);
    // Blank lines are strings if any part was learned from them; each part judges them itself.
    whole.input.keep_empty = whole.input.keep_empty || part.input.keep_empty;
    part.input.keep_empty = whole.input.keep_empty;
    try {
      whole.input = io::detail::merged_settings(whole.input, part.input);
    } catch (const InputError& error) {
      throw InputError(paths.front() + " and " + path + ": " + error.what());
    }
    whole.names.merge(part.names);
    parts.push_back(part.model);
  }
  whole.model = Combined(parts);
  whole.names = read_names(arguments, whole.names);
  save_model(arguments.text("--output"), whole);
  return 0;
}

/// Each line has a symbol, a tab or else a space, and a string that may replace it.
Substitution read_substitution(const std::string& path, const Alphabet& symbols, Tokens tokens) {
  Substitution substitution;
  for_each_line({path}, [&](const std::string& line, const std::string& where) {
    const std::size_t end = line.find(line.find('\t') == std::string::npos ? ' ' : '\t');
    const std::string symbol = line.substr(0, end);
    std::string string = end == std::string::npos ? "" : line.substr(end + 1);
    string.erase(string.find_last_not_of('\t') + 1);
    if (string.find('\t') != std::string::npos) {
      throw InputError(where + ": has a third column; give each replacement a line of its own");
    }
    if (symbols.find(symbol) == no_symbol) {
      throw InputError(where + ": " + quote(symbol) +
                       " is not a symbol of the model; a line has a symbol, a tab and a string");
    }
    if (tokens == Tokens::words) {
      substitution.add(symbol, words(string));
    } else {
      substitution.add(symbol, string);
    }
    if (substitution.replacements.back().string.empty()) {
      throw InputError(where + ": " + quote(symbol) + " has no string after it");
    }
  });
  return substitution;
}

int run_substitute(const Arguments& arguments) {
  io::SavedModel saved = load_model(arguments.text("MODEL"));
  const Tokens tokens =
      arguments.has("--tokens")
          ? io::choose<Tokens>("--tokens", arguments.text("--tokens"), io::token_names)
          : saved.input.tokens;
  saved.model = substitute(
      saved.model, read_substitution(arguments.text("FILE"), saved.model.alphabet(), tokens));
  if (tokens != saved.input.tokens) {
    saved.input = {.tokens = tokens, .keep_empty = saved.input.keep_empty};
    saved.names.clear();
  }
  const Alphabet& alphabet = saved.model.alphabet();
  saved.input.trim =
      saved.input.trim && alphabet.find(" ") == no_symbol && alphabet.find("\t") == no_symbol;
  saved.names = read_names(arguments, saved.names);
  save_model(arguments.text("--output"), saved);
  return 0;
}

const Option combined_models_option{"MODEL", "", "Two or more models, of any kinds", true, true};
const Option combined_output_option{"-o,--output", "MODEL", "Where to save the new model", true};

const Registered<Command> intersect_command(
    {.name = "intersect",
     .help = "Make a model that accepts what all the given models accept",
     .examples = {"langspan intersect order.json counts.json -o both.json"},
     .options = {combined_models_option, combined_output_option},
     .run = run_combination<Intersection>});

const Registered<Command> unite_command(
    {.name = "unite",
     .help = "Make a model that accepts what any of the given models accepts",
     .examples = {"langspan unite readers.json writers.json -o either.json"},
     .options = {combined_models_option, combined_output_option},
     .run = run_combination<Union>});

const Registered<Command> substitute_command(
    {.name = "substitute",
     .help = "Make a model in which strings of your choice stand for a model's symbols",
     .examples = {"langspan substitute sentences.json lexicon.tsv -o english.json"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "A symbol, a tab and one of its replacements a line", true},
                 combined_output_option,
                 {"--tokens", "T",
                  "Whether the replacements are chars or words (default: as in the model)"}},
     .run = run_substitute});

}  // namespace
}  // namespace langspan::cli
