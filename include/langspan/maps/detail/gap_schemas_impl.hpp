#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/maps/gap_schemas.hpp>

namespace langspan {

LANGSPAN_INLINE void GapSchemas::features(WordView word, FeatureVector& out) {
  Parikh::features(word, out);
  std::vector<std::uint64_t> pairs;
  for (std::uint32_t distance = 1; distance < word.size(); ++distance) {
    pairs.clear();
    for (std::size_t i = 0; i + distance < word.size(); ++i) {
      pairs.push_back(std::uint64_t{word[i]} << 32U | word[i + distance]);
    }
    std::ranges::sort(pairs);
    for (auto run = pairs.begin(); run != pairs.end();) {
      const auto end = std::upper_bound(run, pairs.end(), *run);
      out.add({static_cast<Symbol>(*run >> 32U), static_cast<Symbol>(*run)}, end - run, distance);
      run = end;
    }
  }
}

LANGSPAN_INLINE Word GapSchemas::inverse(const FeatureVector& vector) {
  using Tally = std::map<std::vector<std::uint32_t>, Integer>;
  std::map<std::uint32_t, std::map<Symbol, Integer>, std::greater<>> starts;
  Tally difference;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    const Feature feature = vector.feature(i);
    difference[{feature.key().begin(), feature.key().end()}] += vector.numerator(i);
    if (!feature.symbols().empty() && !is_mark(feature.symbols()[0])) {
      starts[feature.tag()][feature.symbols()[0]] += vector.numerator(i);
    }
  }
  Word word;
  std::map<Symbol, Integer> placed;
  for (const auto& [distance, counts] : starts) {
    const auto next = std::ranges::find_if(
        counts, [&](const auto& count) { return count.second > placed[count.first]; });
    if (next != counts.end()) {
      word.push_back(next->first);
      placed[next->first] += vector.denominator();
    }
  }
  FeatureVector again;
  features(word, again);
  for (std::size_t i = 0; i < again.size(); ++i) {
    const Feature::Key key = again.feature(i).key();
    difference[{key.begin(), key.end()}] -= again.numerator(i) * vector.denominator();
  }
  if (!std::ranges::all_of(difference, [](const auto& entry) { return entry.second == 0; })) {
    throw InputError("no string has this gap-schemas vector");
  }
  return word;
}

}  // namespace langspan
