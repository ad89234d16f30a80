#pragma once

// Two rare symbols may never meet by chance. But if no symbol of one class ever meets one of
// another, as with stops and ejectives, or with the two branches of a process, each pair draws on
// the evidence of its whole row and column.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

/// For a square table of at most 64 rows. `own` is the evidence against each pair that was seen
/// at most once, and negative for the others. A pair seen once is judged as if it were not.
inline std::vector<float> pool_evidence(const std::vector<Tally>& seen,
                                        const std::vector<float>& own, std::size_t side) {
  const auto bit = [](std::size_t index) { return std::uint64_t{1} << index; };
  std::vector<std::uint64_t> unseen(side);
  for (std::size_t cell = 0; cell < own.size(); ++cell) {
    unseen[cell / side] |= seen[cell].draws == 0 && own[cell] >= 0 ? bit(cell % side) : 0;
  }
  std::vector<float> pooled = own;
  for (std::size_t cell = 0; cell < own.size(); ++cell) {
    const std::size_t a = cell / side;
    const std::size_t b = cell % side;
    for (std::size_t like = 0; like < side && own[cell] >= 0; ++like) {
      if (like == a || (unseen[like] & bit(b)) == 0) {
        continue;
      }
      // The empty rectangle that rows a and `like` span.
      const std::uint64_t columns = (unseen[a] | bit(b)) & unseen[like];
      float across = 0;
      for (std::uint64_t left = columns; left != 0; left &= left - 1) {
        across += own[a * side + static_cast<std::size_t>(std::countr_zero(left))];
      }
      float down = 0;
      for (std::size_t row = 0; row < side && across > pooled[cell]; ++row) {
        down += row == a || (columns & ~unseen[row]) == 0 ? own[row * side + b] : 0;
      }
      pooled[cell] = std::max(pooled[cell], std::min(across, down));
    }
  }
  return pooled;
}

}  // namespace langspan::choice
