#pragma once

// The strings of a class of tokens, such as numbers, as a deterministic automaton.

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace langspan {

/// Each ASCII character is a letter of its own, and all the others together are one more.
inline constexpr std::size_t beyond_ascii = 128;
using CharacterSet = std::bitset<beyond_ascii + 1>;

struct TokenAutomaton {
  static constexpr std::uint8_t dead = 255;

  struct State {
    std::array<std::uint8_t, beyond_ascii + 1> next = [] {
      std::array<std::uint8_t, beyond_ascii + 1> nowhere{};
      nowhere.fill(dead);
      return nowhere;
    }();
    bool accepting = false;

    /// The characters that lead to that state.
    [[nodiscard]] CharacterSet leading_to(std::size_t target) const;
  };

  /// The first is the start.
  std::vector<State> states{};

  /// How many bytes of the UTF-8 text could be read, and how many of them make the longest token.
  struct Match {
    std::size_t read = 0;
    std::size_t length = 0;
  };

  [[nodiscard]] Match match(std::string_view text) const {
    Match found;
    for (std::size_t state = 0; found.read < text.size() && !states.empty();) {
      const auto byte = static_cast<unsigned char>(text[found.read]);
      if (!continues_character(byte)) {
        state = states[state].next[letter_of(byte)];
        if (state == dead) {
          break;
        }
      }
      ++found.read;
      found.length = states[state].accepting ? found.read : found.length;
    }
    return found;
  }

  [[nodiscard]] bool accepts(std::string_view text) const {
    return !text.empty() && match(text).length == text.size();
  }

  static constexpr bool continues_character(unsigned char byte) { return (byte & 0xc0U) == 0x80; }
  static constexpr std::size_t letter_of(unsigned char byte) {
    return byte < beyond_ascii ? byte : beyond_ascii;
  }
  /// A character for the letter.
  static std::string text_of(std::size_t letter);
};

CharacterSet characters_of(std::string_view text);

namespace detail {

// Unlike those of <cctype>, these do not depend on the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }

}  // namespace detail
}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/lexing/detail/token_automaton_impl.hpp>
#endif
