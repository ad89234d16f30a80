#pragma once

// Samples as plain text, for saved models and for messages between processes.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <langspan/selection/detail/example_sample.hpp>

namespace langspan::selection {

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
inline std::string sample_text(const ExampleSample& sample) {
  std::string text;
  write_number(text, sample.cut);
  write_number(text, sample.total);
  for (std::size_t i = 0; i < sample.draws.strings.size(); ++i) {
    write_number(text, sample.draws.counts[i]);
    write_number(text, sample.draws.strings[i].size());
    for (const Symbol symbol : sample.draws.strings[i]) {
      write_number(text, symbol);
    }
  }
  return text;
}

inline ExampleSample read_sample(std::string_view text, Alphabet alphabet) {
  ExampleSample sample{.alphabet = std::move(alphabet),
                       .cut = take_number(text, UINT64_MAX),
                       .total = take_number(text, std::uint64_t{1} << 52U)};
  const std::size_t symbols = sample.alphabet.size();
  for (std::uint64_t left = sample.total; !text.empty(); sample.draws.strings.end_word()) {
    const std::uint64_t count = sample.draws.counts.emplace_back(take_number(text, left));
    if (count == 0) {
      throw InputError("the sample of examples is damaged");
    }
    left -= count;
    sample.draws.total += count;
    for (auto length = take_number(text, symbols == 0 ? 0 : text.size()); length > 0; --length) {
      sample.draws.strings.add_symbol(static_cast<Symbol>(take_number(text, symbols - 1)));
    }
  }
  return sample;
}

/// The whole sample, its alphabet too.
inline std::string to_message(const ExampleSample& sample) {
  std::string text;
  write_number(text, sample.alphabet.tokens() == Tokens::words ? 1 : 0);
  write_number(text, sample.alphabet.size());
  for (Symbol symbol = 0; symbol < sample.alphabet.size(); ++symbol) {
    write_number(text, sample.alphabet.name(symbol).size());
    text += sample.alphabet.name(symbol);
  }
  return text + sample_text(sample);
}

inline ExampleSample sample_from_message(std::string_view text) {
  Alphabet alphabet(take_number(text, 1) == 1 ? Tokens::words : Tokens::chars);
  for (std::uint64_t left = take_number(text, text.size()); left > 0; --left) {
    const std::uint64_t length = take_number(text, text.size());
    const std::string_view name = text.substr(0, length);
    alphabet.intern(name);
    text.remove_prefix(name.size());
  }
  return read_sample(text, std::move(alphabet));
}

}  // namespace langspan::selection
