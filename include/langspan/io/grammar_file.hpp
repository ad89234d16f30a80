#pragma once

#include <optional>
#include <ostream>
#include <string>

#include <langspan/baselines/pcfg.hpp>
#include <langspan/grammar/notation/export.hpp>
#include <langspan/grammar/types/grammar.hpp>
#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

/// Reads a grammar in the notation that `print` writes, by the same rules on encoding, line endings
/// and accents as the strings that it will judge.
inline SavedModel read_grammar(const std::string& path, std::optional<Tokens> tokens = {}) {
  const detail::InputFile file(path);
  detail::Lines lines(file.open(), file.name());
  std::string text;
  while (const auto line = lines.next_whole(detail::Spaces::keep)) {
    text += *line;
    if (text.size() > grammar_text_limit.most) {
      detail::require_at(lines.here(), grammar_text_limit, text.size());
    }
    text += '\n';
  }
  try {
    const Mcfg grammar(text, tokens);
    const Alphabet& alphabet = grammar.alphabet();
    return {.model = narrowest_model(grammar),
            .input = {.tokens = alphabet.tokens(),
                      .trim = alphabet.tokens() == Tokens::chars && !tokens &&
                              alphabet.find(" ") == no_symbol && alphabet.find("\t") == no_symbol}};
  } catch (const InputError& error) {
    throw InputError(file.name() + ": " + error.what());
  }
}

/// Writes a grammar for Lark that reads lines as the saved model does. Returns false, and writes
/// nothing, if the model holds no grammar of strings.
inline bool write_lark(std::ostream& out, const SavedModel& saved) {
  const Mcfg* grammar = grammar_in(saved.model);
  if (grammar != nullptr) {
    langspan::write_lark(out, *grammar, {.trim = saved.input.trim});
  }
  return grammar != nullptr;
}

}  // namespace langspan::io
