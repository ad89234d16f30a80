#pragma once

// A fifth of the draws is held out. Copies of one string may land on both sides, as independent
// draws would.

#include <cstdint>

#include <langspan/core/random.hpp>
#include <langspan/selection/detail/example_sample.hpp>

namespace langspan::selection {

inline constexpr std::uint64_t held_out_share = 5;

struct Split {
  Draws training;
  Draws held_out;
};

/// Of many copies, all but a few are shared out evenly.
inline std::uint64_t held_in_bulk(std::uint64_t count) {
  return count > 64 ? count / held_out_share : 0;
}

/// Exactly a fifth.
inline Split hold_out(const Draws& all) {
  std::uint64_t left = 0;
  for (const std::uint64_t count : all.counts) {
    left += count - held_out_share * held_in_bulk(count);
  }
  std::uint64_t wanted = left / held_out_share;
  Random random(0);
  Split split;
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::uint64_t held = held_in_bulk(all.counts[i]);
    for (std::uint64_t single = all.counts[i] - held_out_share * held; single > 0; --single) {
      const std::uint64_t chosen = random.below(left--) < wanted ? 1 : 0;
      held += chosen;
      wanted -= chosen;
    }
    split.training.add(all.strings[i], all.counts[i] - held);
    split.held_out.add(all.strings[i], held);
  }
  return split;
}

/// For strings that are met again in later passes: each is split by its own hash alone.
inline Split hold_out_by_hash(const ExampleSample& sample) {
  const NameHasher hash(sample.alphabet);
  const Draws& all = sample.draws;
  Split split;
  for (std::size_t i = 0; i < all.size(); ++i) {
    Random random(hash(all.strings[i]));
    std::uint64_t held = held_in_bulk(all.counts[i]);
    for (std::uint64_t single = all.counts[i] - held_out_share * held; single > 0; --single) {
      held += random.below(held_out_share) == 0 ? 1 : 0;
    }
    split.training.add(all.strings[i], all.counts[i] - held);
    split.held_out.add(all.strings[i], held);
  }
  return split;
}

}  // namespace langspan::selection
