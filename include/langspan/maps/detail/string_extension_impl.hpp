#pragma once

#include <langspan/core/config.hpp>
#include <langspan/maps/string_extension.hpp>

namespace langspan {

LANGSPAN_INLINE void StrictlyLocal::features(WordView word, FeatureVector& out) const {
  Word padded;
  word = with_boundaries(word, Boundaries::marked, padded);
  const std::size_t width = std::min(k_, word.size());
  Interner<Symbol> seen;
  for (std::size_t i = 0; i + width <= word.size(); ++i) {
    if (const std::size_t next = seen.size(); seen.intern(word.subspan(i, width)) == next) {
      out.add(word.subspan(i, width));
    }
  }
}

LANGSPAN_INLINE void StrictlyPiecewise::features(WordView word, FeatureVector& out) const {
  detail::add_distinct_subsequences(word, k_, out);
}

LANGSPAN_INLINE std::vector<std::size_t> StrictlyPiecewise::word_lengths() const {
  std::vector<std::size_t> lengths;
  while (lengths.size() < k_) {
    lengths.push_back(lengths.size() + 1);
  }
  return lengths;
}

}  // namespace langspan
