#pragma once

// Signs that a sample comes from a language that is not substitutable. Examples alone can never
// prove it, so these are warnings.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan {

struct Collapse {
  /// What the grammar now allows.
  std::string sign;
  /// The examples that caused it.
  std::vector<std::string> examples;

  [[nodiscard]] std::string message() const {
    std::string text = "the grammar is probably too general: " + sign + ". The cause is in ";
    for (const std::string& example : examples) {
      text += (&example == examples.data() ? "" : ", ") + quote(example);
    }
    return text;
  }
};

using CollapseHandler = std::function<void(const Collapse&)>;

namespace detail {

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

}  // namespace detail

}  // namespace langspan
