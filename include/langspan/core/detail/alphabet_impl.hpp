#pragma once

#include <langspan/core/alphabet.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

LANGSPAN_INLINE void Alphabet::stand_for(Alphabet ids) {
  ids_ = std::make_shared<const Alphabet>(std::move(ids));
}

LANGSPAN_INLINE Word Alphabet::absorb(const Alphabet& other) {
  Word renumbered(other.size());
  for (Symbol symbol = 0; symbol < other.size(); ++symbol) {
    renumbered[symbol] = intern(other.name(symbol));
  }
  return renumbered;
}

LANGSPAN_INLINE std::string Alphabet::spell(WordView word) const {
  std::string line;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i > 0 && tokens_ == Tokens::words) {
      line += ' ';
    }
    line += name(word[i]);
  }
  return line;
}

LANGSPAN_INLINE Alphabet::Alphabet(Tokens tokens) : tokens_(tokens) { by_byte_.fill(no_symbol); }

LANGSPAN_INLINE Symbol Alphabet::add(std::string_view name) {
  alphabet_limit.require(size() + 1);
  const Symbol symbol = names_.intern(name);
  if (name.size() == 1) {
    by_byte_[static_cast<unsigned char>(name[0])] = symbol;
  }
  return symbol;
}

}  // namespace langspan
