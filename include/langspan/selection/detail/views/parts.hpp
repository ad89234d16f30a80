#pragma once

// Finds the ways to cut the examples into parts.

#include <algorithm>
#include <memory>
#include <vector>

#include <langspan/selection/detail/training.hpp>
#include <langspan/views/parts.hpp>

namespace langspan::selection {

inline constexpr std::size_t most_parts = 5;

/// Markers are the symbols with the same count in every example. If there are too many, those that
/// only ever stand at an end of the string are passed over.
inline void add_segments(const Training& whole, std::vector<KindOfView>& views) {
  std::vector<bool> steady(whole.symbols);
  std::vector<std::int64_t> count(whole.symbols);
  std::vector<bool> inner(whole.symbols);
  for (const auto [symbol, times] : whole.counts.row(0)) {
    steady[symbol] = whole.counts.support[symbol] == whole.total;
    count[symbol] = times;
  }
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const auto [symbol, times] : whole.counts.row(i)) {
      steady[symbol] = steady[symbol] && count[symbol] == times;
    }
    for (std::size_t at = 1; at + 1 < whole.words[i].size(); ++at) {
      inner[whole.words[i][at]] = true;
    }
  }
  for (const bool inner_only : {false, true}) {
    Word markers;
    std::size_t parts = 1;
    for (const Symbol symbol : whole.used) {
      if (steady[symbol] && (inner[symbol] || !inner_only)) {
        markers.push_back(symbol);
        parts += static_cast<std::size_t>(count[symbol]);
      }
    }
    if (std::ranges::any_of(markers, [&](Symbol s) { return bool{inner[s]}; }) &&
        parts <= most_parts) {
      views.push_back({std::make_shared<SegmentView>(markers, parts), ViewKind::segments});
      return;
    }
  }
}

/// Halves, thirds and quarters, if the lengths vary and all leave one remainder.
inline void add_equal_parts(const Training& whole, std::vector<KindOfView>& views) {
  for (std::size_t parts = 2; parts < most_parts && whole.length_at(0) < whole.length_at(1);
       ++parts) {
    if (std::ranges::all_of(whole.words, [&](WordView word) {
          return word.size() % parts == whole.words[0].size() % parts;
        })) {
      views.push_back({std::make_shared<EqualPartView>(parts), ViewKind::equal_parts});
    }
  }
}

}  // namespace langspan::selection
