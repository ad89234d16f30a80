#pragma once

#include <algorithm>
#include <cstdint>

#include <langspan/selection/detail/draft.hpp>
#include <langspan/selection/detail/hold_out.hpp>

namespace langspan::selection {

/// How many held-out strings are not among those trained on.
inline double new_strings(const Split& split) {
  Interner<Symbol> known;
  for (const WordView word : split.training.strings) {
    known.intern(word);
  }
  double count = 0;
  for (const WordView word : split.held_out.strings) {
    count += known.find(word) == Interner<Symbol>::absent ? 1 : 0;
  }
  return count;
}

/// A union of modes replaces the one list if it catches more of the corrupted examples than it
/// loses of the held-out ones.
inline bool modes_pay(const Draft& united, const Draft& single, const Split& split,
                      const Corpus& corrupted, const Alphabet& alphabet) {
  const auto caught = [&](const Draft& draft) {
    return static_cast<double>(rejected_by(draft.checker(alphabet), alphabet, corrupted).size()) /
           static_cast<double>(corrupted.size());
  };
  const auto lost = [&](const Draft& draft) {
    const Draws& held = split.held_out;
    std::uint64_t draws = 0;
    for (const std::size_t i : rejected_by(draft.checker(alphabet), alphabet, held.strings)) {
      draws += held.counts[i];
    }
    return static_cast<double>(draws) / static_cast<double>(std::max<std::uint64_t>(held.total, 1));
  };
  const auto examples = static_cast<double>(split.training.total);
  const double before = caught(single);
  const double loss = std::max(lost(united) - lost(single), 0.0);
  // Some of the corrupted examples that get through are rare members. The held-out strings that are
  // new show how many of those the modes might reject unnoticed (the rule of three).
  const double unnoticed = (1 - before) * 3 / (new_strings(split) + 1);
  const double doubt =
      std::max({policy::mode_gain, unnoticed, static_cast<double>(united.modes.size()) / examples});
  return caught(united) - before >
         std::clamp(examples * policy::enough_gain, 2.0, policy::worth) * loss + doubt;
}

}  // namespace langspan::selection
