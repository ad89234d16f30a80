#pragma once

#include <cstdint>
#include <utility>

#include <langspan/core/random.hpp>
#include <langspan/selection/detail/propose.hpp>

namespace langspan::choice {

/// Splits off a fifth of the draws at random. Copies of one string may land on both sides, as
/// independent draws would.
inline std::pair<Draws, Draws> hold_out(const Draws& all) {
  constexpr std::uint64_t share = 5;
  const auto in_bulk = [](std::uint64_t count) { return count > 64 ? count / share : 0; };
  std::uint64_t left = 0;
  for (const std::uint64_t count : all.counts) {
    left += count - share * in_bulk(count);
  }
  std::uint64_t wanted = left / share;
  Random random(0);
  std::pair<Draws, Draws> sides;
  for (std::size_t i = 0; i < all.counts.size(); ++i) {
    std::uint64_t held = in_bulk(all.counts[i]);
    for (std::uint64_t single = all.counts[i] - share * held; single > 0; --single) {
      const std::uint64_t chosen = random.below(left--) < wanted ? 1 : 0;
      held += chosen;
      wanted -= chosen;
    }
    sides.first.add(all.strings[i], all.counts[i] - held);
    sides.second.add(all.strings[i], held);
  }
  return sides;
}

}  // namespace langspan::choice
