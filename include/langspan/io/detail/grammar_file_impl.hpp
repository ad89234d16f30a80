#pragma once

#include <langspan/core/config.hpp>
#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/grammar_file.hpp>

namespace langspan::io {

LANGSPAN_INLINE SavedModel read_grammar(const std::string& path, std::optional<Tokens> tokens) {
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

LANGSPAN_INLINE bool write_lark(std::ostream& out, const SavedModel& saved) {
  const Mcfg* grammar = grammar_in(saved.model);
  if (grammar != nullptr) {
    langspan::write_lark(out, *grammar, {.trim = saved.input.trim});
  }
  return grammar != nullptr;
}

}  // namespace langspan::io
