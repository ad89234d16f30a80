#pragma once

// Digests as plain text, for saved models and for messages between processes.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <langspan/selection/detail/digest.hpp>

namespace langspan::choice {

inline void write_number(std::string& text, std::uint64_t number) {
  (text += std::to_string(number)) += ' ';
}

/// Takes a number, and the space after it, off the front of the text.
inline std::uint64_t take_number(std::string_view& text, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || number > most) {
    throw InputError("the sample of examples is damaged");
  }
  text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - text.data()) + 1));
  return number;
}

/// All but the alphabet: the cut and the total, then each string's draws, length and symbols.
inline std::string sample_text(const Digest& digest) {
  std::string text;
  write_number(text, digest.cut);
  write_number(text, digest.total);
  for (std::size_t i = 0; i < digest.strings.size(); ++i) {
    write_number(text, digest.draws[i]);
    write_number(text, digest.strings[i].size());
    for (const Symbol symbol : digest.strings[i]) {
      write_number(text, symbol);
    }
  }
  return text;
}

inline Digest read_sample(std::string_view text, Alphabet alphabet) {
  Digest digest{.alphabet = std::move(alphabet),
                .cut = take_number(text, UINT64_MAX),
                .total = take_number(text, std::uint64_t{1} << 52U)};
  const std::size_t symbols = digest.alphabet.size();
  for (std::uint64_t left = digest.total; !text.empty(); digest.strings.end_word()) {
    left -= digest.draws.emplace_back(take_number(text, left));
    for (auto length = take_number(text, symbols == 0 ? 0 : text.size()); length > 0; --length) {
      digest.strings.add_symbol(static_cast<Symbol>(take_number(text, symbols - 1)));
    }
  }
  return digest;
}

/// The whole digest, its alphabet too.
inline std::string to_text(const Digest& digest) {
  std::string text;
  write_number(text, digest.alphabet.tokens() == Tokens::words ? 1 : 0);
  write_number(text, digest.alphabet.size());
  for (Symbol symbol = 0; symbol < digest.alphabet.size(); ++symbol) {
    write_number(text, digest.alphabet.name(symbol).size());
    text += digest.alphabet.name(symbol);
  }
  return text + sample_text(digest);
}

inline Digest digest_from_text(std::string_view text) {
  Alphabet alphabet(take_number(text, 1) == 1 ? Tokens::words : Tokens::chars);
  for (std::uint64_t left = take_number(text, text.size()); left > 0; --left) {
    const std::uint64_t length = take_number(text, text.size());
    const std::string_view name = text.substr(0, length);
    alphabet.intern(name);
    text.remove_prefix(name.size());
  }
  return read_sample(text, std::move(alphabet));
}

}  // namespace langspan::choice
