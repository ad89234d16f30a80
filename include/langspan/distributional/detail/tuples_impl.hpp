#pragma once

#include <langspan/core/config.hpp>
#include <langspan/distributional/tuples.hpp>

namespace langspan::detail {

LANGSPAN_INLINE Binomials::Binomials() {
  for (std::size_t n = 0; n < of.size(); ++n) {
    of[n][0] = 1;
    for (std::size_t k = 1; k <= n; ++k) {
      of[n][k] = of[n - 1][k - 1] + of[n - 1][k];
    }
  }
}

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE double Tuples::estimate_splits(std::size_t length) const {
  const auto& choose = detail::binomials().of;
  const auto parts = static_cast<double>(std::max<std::size_t>(std::min(q, length), 2));
  const std::size_t most_runs = std::min(p, length) * std::min(q, length) + (q == 1 ? 1 : 0);
  double sum = 0;
  double fresh_starts = 1;
  for (std::size_t m = 1; m <= std::min(p, length); ++m) {
    double labellings = fresh_starts;
    for (std::size_t s = m; s <= most_runs && s + m <= length + 1; ++s) {
      sum += static_cast<double>(choose[length + 1][s + m]) *
             static_cast<double>(choose[s - 1][m - 1]) * labellings;
      labellings *= s == 1 ? 1 : parts - 1;
    }
    fresh_starts *= m == 1 ? 2 : parts;
  }
  return sum;
}

}  // namespace langspan
