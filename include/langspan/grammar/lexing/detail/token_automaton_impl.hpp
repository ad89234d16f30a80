#pragma once

#include <langspan/core/config.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan {

LANGSPAN_INLINE CharacterSet TokenAutomaton::State::leading_to(std::size_t target) const {
  CharacterSet found;
  for (std::size_t letter = 0; letter < next.size(); ++letter) {
    found[letter] = next[letter] == target;
  }
  return found;
}

LANGSPAN_INLINE std::string TokenAutomaton::text_of(std::size_t letter) {
  return letter == beyond_ascii ? "é" : std::string(1, static_cast<char>(letter));
}

LANGSPAN_INLINE CharacterSet characters_of(std::string_view text) {
  CharacterSet found;
  for (const char c : text) {
    found.set(TokenAutomaton::letter_of(static_cast<unsigned char>(c)));
  }
  return found;
}

}  // namespace langspan
