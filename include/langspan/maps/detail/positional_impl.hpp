#pragma once

#include <algorithm>
#include <bit>

#include <langspan/core/config.hpp>
#include <langspan/maps/positional.hpp>

namespace langspan {

LANGSPAN_INLINE void Positional::features(WordView word, FeatureVector& out) const {
  Word present(word.begin(), word.end());
  std::ranges::sort(present);
  present.erase(std::ranges::unique(present).begin(), present.end());
  positional_limit.require(present.size() * word.size() * std::bit_width(base_ - 1));
  for (const Symbol symbol : present) {
    out.add({symbol}, value(word, symbol));
  }
}

LANGSPAN_INLINE Integer Positional::value(WordView word, Symbol symbol) const {
  if (word.size() <= 64) {
    Integer sum = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
      sum = sum * base_ + (word[end_ == End::left ? word.size() - 1 - i : i] == symbol ? 1 : 0);
    }
    return sum;
  }
  const std::size_t half = word.size() / 2;
  const WordView low = end_ == End::left ? word.first(half) : word.last(half);
  const WordView high = end_ == End::left ? word.subspan(half) : word.first(word.size() - half);
  return value(low, symbol) +
         value(high, symbol) * pow(Integer(base_), static_cast<unsigned>(half));
}

}  // namespace langspan
