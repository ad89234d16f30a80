#pragma once

// The gap-weighted kernel by the dynamic program of Lodhi et al. (2002). With Q_l(i, j) the weight
// of the common subsequences of length l that end at positions i and j,
//
//   Q_1(i, j)   = [s_i = t_j]
//   Q_l+1(i, j) = [s_i = t_j] Σ_{a < i, b < j} λ^(i - 1 - a + j - 1 - b) Q_l(a, b)
//
// and the kernel is λ^2k Σ Q_k(i, j). The sum over a and b is two running sums, so nothing is ever
// subtracted.

#include <algorithm>
#include <vector>

#include <langspan/kernels/detail/pair_lanes.hpp>
#include <langspan/maps/detail/subsequence_walk.hpp>

namespace langspan::detail {

struct SubsequenceProgram {
  std::size_t k;
  double lambda;

  template <std::size_t Bytes>
  [[gnu::always_inline]] void run(const LaneStrings& left, const LaneStrings& right,
                                  AlignedDoubles& scratch, double* results) const {
    using V = Vector<double, Bytes>;
    const std::size_t m = right.length;
    scratch.assign((k + 1) * m * Bytes / sizeof(double), 0.0);
    V* const ones = reinterpret_cast<V*>(scratch.data());
    V* const handed = ones + m;
    for (std::size_t j = 0; j < m; ++j) {
      ones[j] += 1.0;
    }
    V total{};
    for (std::size_t i = 0; i < left.length; ++i) {
      Row<Bytes> row{&left.at<Bytes>(i), &right, ones, handed, handed + m, &total, lambda};
      std::size_t levels = k - 1;
      for (; levels > 5; levels -= 5) {
        row.template advance<5, false>();
      }
      row.template finish<5>(levels);
    }
    *reinterpret_cast<V*>(results) = total * std::pow(lambda, 2 * static_cast<double>(k));
  }

 private:
  /// Takes row i up through the levels, a few at a time so that their sums stay in registers.
  template <std::size_t Bytes>
  struct Row {
    using V = Vector<double, Bytes>;
    using Bits = Vector<std::uint64_t, Bytes>;

    const Bits* symbol;
    const LaneStrings* right;
    const V* below;  // by j: the double sum that the level under these produced
    V* handed;
    V* sums;  // by j and level: the double sum over the rows so far
    V* total;
    double lambda;

    template <std::size_t Most>
    [[gnu::always_inline]] void finish(std::size_t levels) {
      if (levels == Most) {
        advance<Most, true>();
      } else if constexpr (Most > 0) {
        finish<Most - 1>(levels);
      }
    }

    template <std::size_t Levels, bool Last>
    [[gnu::always_inline]] void advance() {
      const Row row = *this;  // a copy that the stores cannot alias
      const Bits own = *symbol;
      const auto* others = reinterpret_cast<const Bits*>(right->symbols.data());
      const std::size_t m = right->length;
      V along[Levels + 1] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops attributes
      for (std::size_t j = 0; j < m; ++j) {
        // All ones where the symbols differ. Compilers lower a vector == badly in a body that is
        // shared between targets.
        const Bits differ = (((own ^ others[j]) - 1) >> 63U) - 1;
        V sum = row.below[j];
#pragma GCC unroll 8
        for (std::size_t level = 0; level < Levels; ++level) {
          const V ending = reinterpret_cast<V>(reinterpret_cast<Bits>(sum) & ~differ);
          sum = row.sums[j * Levels + level];
          row.sums[j * Levels + level] = row.lambda * sum + along[level];
          along[level] = row.lambda * along[level] + ending;
        }
        if constexpr (Last) {
          along[Levels] += reinterpret_cast<V>(reinterpret_cast<Bits>(sum) & ~differ);
        } else {
          row.handed[j] = sum;
        }
      }
      *total += along[Levels];
      below = handed;
      sums += Levels * m;
    }
  };
};

/// The same in integers. With λ = top / bottom, cell (i, j) is scaled by bottom^(i + j).
inline Rational exact_subsequence_kernel(WordView s, WordView t, std::size_t k,
                                         const Rational& lambda) {
  require_feasible(s.size(), t.size(), k);
  exact_pair_work_limit.require(s.size() * t.size() * k);
  const Integer top = numerator(lambda);
  const Integer bottom = denominator(lambda);
  gap_weight_limit.require(std::max(s.size(), t.size()) *
                           (bit_length(std::max(abs(top), bottom)) - 1));
  const auto decay = [&, plain = top == 1](Integer& value) -> Integer& {
    return plain ? value : value *= top;
  };
  std::vector<Integer> sums(t.size() * (k - 1));
  Integer total;
  Integer row_scale = 1;
  Integer ending;
  Integer next;
  for (const Symbol symbol : s) {
    std::vector<Integer> along(k - 1);
    Integer row_total;
    Integer scale = row_scale;
    for (std::size_t j = 0; j < t.size(); ++j, scale *= bottom) {
      const bool match = symbol == t[j];
      row_total *= bottom;
      if (match) {
        ending = scale;
      }
      for (std::size_t level = 0; level + 1 < k; ++level) {
        Integer& sum = sums[j * (k - 1) + level];
        if (match) {
          next = sum;
        }
        decay(sum) += along[level];
        decay(along[level]);
        if (match) {
          along[level] += ending;
          ending.swap(next);
        }
      }
      if (match) {
        row_total += ending;
      }
    }
    total = total * bottom + row_total;
    row_scale *= bottom;
  }
  return {total * pow(top, static_cast<unsigned>(2 * k)),
          pow(bottom, static_cast<unsigned>(s.size() + t.size()))};
}

}  // namespace langspan::detail
