#pragma once

// A fifth of the draws is held out. Copies of one string may land on both sides, as independent
// draws would.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/selection/detail/example_sample.hpp>

namespace langspan::selection {

inline constexpr std::uint64_t held_out_share = 5;

struct Split {
  Draws training;
  Draws held_out;
};

/// Gives each draw a random key that depends on its string alone, so that one more example hardly
/// changes the split, and a string that is met again in a later pass is split the same way.
class DrawKeys {
 public:
  DrawKeys(const Draws& all, const Alphabet& alphabet) : all_(&all) {
    const NameHasher hash(alphabet);
    for (std::size_t i = 0; i < all.size(); ++i) {
      Random random(hash(all.strings[i]));
      for (std::uint64_t single = singles(i); single > 0; --single) {
        keys_.push_back(random.next());
      }
    }
  }

  /// Holds out exactly a fifth.
  [[nodiscard]] Split split_exactly() const {
    std::vector<std::uint64_t> sorted = keys_;
    const auto limit = sorted.begin() + std::ssize(sorted) / std::int64_t{held_out_share};
    std::ranges::nth_element(sorted, limit);
    return split(sorted.empty() ? 0 : *limit);
  }

  /// Holds out the draws whose keys are below the limit.
  [[nodiscard]] Split split(std::uint64_t limit = UINT64_MAX / held_out_share) const {
    Split sides;
    auto key = keys_.begin();
    for (std::size_t i = 0; i < all_->size(); ++i) {
      std::uint64_t held = (all_->counts[i] - singles(i)) / held_out_share;
      for (std::uint64_t single = singles(i); single > 0; --single) {
        held += *key++ < limit ? 1 : 0;
      }
      sides.training.add(all_->strings[i], all_->counts[i] - held);
      sides.held_out.add(all_->strings[i], held);
    }
    return sides;
  }

 private:
  /// Of many copies, all but these few are shared out evenly.
  [[nodiscard]] std::uint64_t singles(std::size_t index) const {
    constexpr std::uint64_t many = 64;
    const std::uint64_t count = all_->counts[index];
    return count > many ? count % held_out_share : count;
  }

  const Draws* all_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace langspan::selection
