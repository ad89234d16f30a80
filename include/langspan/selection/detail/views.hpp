#pragma once

// Finds the views that are worth a look.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

/// Markers are the symbols with the same count in every example. If there are too many, those that
/// only ever stand at an end of the string are passed over.
inline void add_segments(const Training& whole, std::vector<View>& views) {
  std::vector<bool> steady(whole.symbols);
  std::vector<std::uint32_t> count(whole.symbols);
  std::vector<bool> inner(whole.symbols);
  for (const auto [symbol, times] : whole.counts(0)) {
    steady[symbol] = whole.support[symbol] == whole.total;
    count[symbol] = times;
  }
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const auto [symbol, times] : whole.counts(i)) {
      steady[symbol] = steady[symbol] && count[symbol] == times;
    }
    for (std::size_t at = 1; at + 1 < whole.words[i].size(); ++at) {
      inner[whole.words[i][at]] = true;
    }
  }
  for (const bool inner_only : {false, true}) {
    View view{.kind = View::Kind::segments};
    for (Symbol symbol = 0; symbol < whole.symbols; ++symbol) {
      if (steady[symbol] && (inner[symbol] || !inner_only)) {
        view.symbols.push_back(symbol);
        view.parts += count[symbol];
      }
    }
    const bool cuts = std::ranges::any_of(view.symbols, [&](Symbol s) { return bool{inner[s]}; });
    if (cuts && view.parts <= View::most_parts) {
      views.push_back(view);
      return;
    }
  }
}

/// Halves, thirds and quarters, if the lengths vary and all leave one remainder.
inline void add_equal_parts(const Training& whole, std::vector<View>& views) {
  if (whole.length_at(0) == whole.length_at(1)) {
    return;
  }
  for (std::size_t parts = 2; parts <= 4; ++parts) {
    const bool even = std::ranges::all_of(whole.words, [&](WordView word) {
      return word.size() % parts == whole.words[0].size() % parts;
    });
    if (even) {
      views.push_back({.kind = View::Kind::equal, .parts = parts});
    }
  }
}

/// Sukhotin's algorithm: symbols that like to stand next to the other class, as vowels and
/// consonants do, give two tiers.
inline void add_tiers(const Training& whole, std::vector<View>& views) {
  const std::size_t n = whole.symbols;
  if (n < 4 || n > 128) {
    return;
  }
  std::vector<std::int64_t> beside(n * n);
  std::vector<std::int64_t> pull(n);
  std::int64_t pairs = 0;
  for (const WordView word : whole.words) {
    for (std::size_t i = 1; i < word.size(); ++i) {
      if (word[i - 1] != word[i]) {
        ++beside[word[i - 1] * n + word[i]];
        ++beside[word[i] * n + word[i - 1]];
        ++pull[word[i - 1]];
        ++pull[word[i]];
        ++pairs;
      }
    }
  }
  View vowels{.kind = View::Kind::tier};
  std::int64_t across = 0;
  for (auto best = std::ranges::max_element(pull); *best > 0;
       best = std::ranges::max_element(pull)) {
    const auto vowel = static_cast<Symbol>(best - pull.begin());
    vowels.symbols.push_back(vowel);
    across += std::exchange(*best, 0);
    for (std::size_t other = 0; other < n; ++other) {
      pull[other] -= 2 * beside[vowel * n + other];
    }
  }
  std::ranges::sort(vowels.symbols);
  View consonants{.kind = View::Kind::tier, .symbols = whole.used()};
  std::erase_if(consonants.symbols, [&](Symbol symbol) { return has(vowels.symbols, symbol); });
  if (10 * across >= 7 * pairs && vowels.symbols.size() > 1 && consonants.symbols.size() > 1) {
    views.push_back(vowels);
    views.push_back(consonants);
  }
}

/// The views other than the whole string.
inline std::vector<View> further_views(const Training& whole) {
  std::vector<View> views;
  add_segments(whole, views);
  add_equal_parts(whole, views);
  add_tiers(whole, views);
  return views;
}

}  // namespace langspan::choice
