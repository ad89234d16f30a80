#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include <langspan/algebra/sparse.hpp>

namespace langspan::algebra {

/// Elimination modulo 2, at 64 columns a step. Rows that are independent here are independent over
/// the rationals, so it gives a lower bound on a rank, and quickly.
class BinaryEchelon {
 public:
  explicit BinaryEchelon(std::size_t columns) : by_pivot_(columns) {}

  /// Adds the vector unless its residues are in the span.
  bool insert(const IntegerVector& vector) {
    std::vector<std::uint64_t> bits((by_pivot_.size() + 63) / 64);
    for (const auto& [column, value] : vector) {
      bits[column / 64] |= std::uint64_t{is_odd(value) ? 1U : 0U} << (column % 64);
    }
    while (!bits.empty()) {
      if (bits.back() == 0) {
        bits.pop_back();
        continue;
      }
      std::vector<std::uint64_t>& row =
          by_pivot_[64 * bits.size() - 1 - static_cast<std::size_t>(std::countl_zero(bits.back()))];
      if (row.empty()) {
        row = std::move(bits);
        return true;
      }
      std::ranges::transform(bits, row, bits.begin(), std::bit_xor{});
    }
    return false;
  }

  static bool is_odd(const Integer& value) { return *value.backend().limbs() % 2 == 1; }

 private:
  std::vector<std::vector<std::uint64_t>> by_pivot_;  // each ends at the word of its pivot
};

}  // namespace langspan::algebra
