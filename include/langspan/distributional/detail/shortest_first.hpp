#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail {

/// The distinct strings, shortest first.
inline std::vector<WordView> shortest_first(const Corpus& strings) {
  const auto before = [&](std::uint32_t first, std::uint32_t second) {
    const WordView a = strings[first];
    const WordView b = strings[second];
    return a.size() != b.size() ? a.size() < b.size() : std::ranges::lexicographical_compare(a, b);
  };
  std::vector<WordView> sorted;
  for (const std::uint32_t index : sorted_indices(strings.size(), before)) {
    if (sorted.empty() || !std::ranges::equal(sorted.back(), strings[index])) {
      sorted.push_back(strings[index]);
    }
  }
  return sorted;
}

inline Corpus corpus_of(std::span<const WordView> words) {
  Corpus strings;
  for (const WordView word : words) {
    strings.add(word);
  }
  return strings;
}

}  // namespace langspan::detail
