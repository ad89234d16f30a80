#pragma once

#include <algorithm>
#include <cstdint>

#include <langspan/selection/detail/draft.hpp>
#include <langspan/selection/detail/hold_out.hpp>

namespace langspan::selection {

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
  // Where most examples are repeats, many corrupted ones are only rare members.
  constexpr double most_repeats = 6;
  const auto examples = static_cast<double>(split.training.total);
  const double repeats = examples / static_cast<double>(split.training.size());
  const double gain = caught(united) - caught(single);
  const double loss = std::max(lost(united) - lost(single), 0.0);
  const double doubt = std::max(policy::mode_gain * std::min(repeats, most_repeats),
                                static_cast<double>(united.modes.size()) / examples);
  return gain > std::clamp(examples * policy::enough_gain, 2.0, policy::worth) * loss + doubt;
}

}  // namespace langspan::selection
