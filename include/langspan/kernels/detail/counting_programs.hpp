#pragma once

// Dynamic programs for the schema and strictly piecewise kernels, whose features grow as 2^k and
// |Σ|^k.

#include <algorithm>
#include <vector>

#include <langspan/kernels/detail/pair_lanes.hpp>
#include <langspan/maps/detail/subsequence_walk.hpp>

namespace langspan::detail {

/// Two windows that agree in m places share 2^m schemas. So if D_l(i, j) counts those of up to l
/// places that end at i and j, then D_l(i, j) = (1 + [s_i = t_j]) (1 + D_l-1(i - 1, j - 1)).
struct SchemaProgram {
  std::size_t k;

  template <std::size_t Bytes>
  [[gnu::always_inline]] void run(const LaneStrings& left, const LaneStrings& right,
                                  AlignedDoubles& scratch, double* results) const {
    using V = Vector<double, Bytes>;
    using Bits = Vector<std::uint64_t, Bytes>;
    constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
    scratch.assign((right.length + 1) * (k + 1) * Bytes / sizeof(double), 0.0);
    V* const table = reinterpret_cast<V*>(scratch.data());
    V total{};
    for (std::size_t i = 0; i < left.length; ++i) {
      for (std::size_t j = right.length; j-- > 0;) {
        const Bits s = left.at<Bytes>(i);
        const Bits t = right.at<Bytes>(j);
        const Bits inside = -((((s | t) >> 32U) - 1) >> 63U);
        const Bits match = -(((s ^ t) - 1) >> 63U);
        const V ways = reinterpret_cast<V>(inside & one) + reinterpret_cast<V>(match & one);
        const V* before = table + j * (k + 1);
        V* here = table + (j + 1) * (k + 1);
        for (std::size_t l = 0; l < k; ++l) {
          here[l + 1] = ways * before[l] + ways;
        }
        total += here[k];
      }
    }
    *reinterpret_cast<V*>(results) = total;
  }
};

/// Slides a window along each diagonal. `count` is D_k, and its last term is 2^matches.
inline Integer exact_schema_kernel(WordView s, WordView t, std::size_t k) {
  exact_pair_work_limit.require(s.size() * t.size() * k);
  Integer total;
  const auto diagonal = [&](WordView x, WordView y) {
    Integer count;
    std::size_t matches = 0;
    for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) {
      if (i >= k) {
        count -= Integer(1) << matches;
        matches -= x[i - k] == y[i - k] ? 1 : 0;
      }
      ++count;
      if (x[i] == y[i]) {
        count <<= 1;
        ++matches;
      }
      total += count;
    }
  };
  for (std::size_t shift = 0; shift < s.size(); ++shift) {
    diagonal(s.subspan(shift), t);
  }
  for (std::size_t shift = 1; shift < t.size(); ++shift) {
    diagonal(s, t.subspan(shift));
  }
  return total;
}

/// Counts the distinct common subsequences of 1 to k symbols, each at its leftmost occurrence in
/// both strings. `waiting[l * |t| + j]` counts those of length l whose next t_j in t is at j, and
/// which have not met that symbol in s since they ended.
template <Ring Number>
Number common_subsequences(WordView s, WordView t, std::size_t k) {
  const std::size_t m = t.size();
  k = std::min({k, s.size(), m});
  require_feasible(s.size(), m, k);
  if constexpr (!std::floating_point<Number>) {
    exact_pair_work_limit.require(s.size() * m * k);
  }
  std::vector<Number> waiting((k + 1) * m);
  std::vector<std::size_t> previous(m);  // the last position before j with its symbol, or 0
  Interner<Symbol> letters;
  std::vector<std::size_t> latest(m);  // by letter
  for (std::size_t j = 0; j < m; ++j) {
    const std::size_t known = letters.size();
    const std::uint32_t letter = letters.intern(t.subspan(j, 1));
    waiting[j] = letter == known ? 1 : 0;
    previous[j] = std::exchange(latest[letter], j);
  }
  Number total(0);
  std::vector<Number> ended(m);  // in this row, before position j
  for (const Symbol symbol : s) {
    for (std::size_t l = k; l-- > 0;) {
      Number so_far(0);
      for (std::size_t j = 0; j < m; ++j) {
        ended[j] = so_far;
        waiting[(l + 1) * m + j] += so_far - ended[previous[j]];
        if (t[j] == symbol) {
          so_far += std::exchange(waiting[l * m + j], Number(0));
        }
      }
      total += so_far;
    }
  }
  return total;
}

}  // namespace langspan::detail
