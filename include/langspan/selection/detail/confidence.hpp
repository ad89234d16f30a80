#pragma once

#include <cmath>
#include <cstdint>

#include <langspan/core/detail/log_gamma.hpp>

namespace langspan::selection {

/// The largest rate that would give so few failures with at least that chance (Clopper and
/// Pearson's one-sided bound).
inline double upper_bound(std::uint64_t failures, std::uint64_t trials, double chance) {
  if (failures >= trials) {
    return 1;
  }
  const auto k = static_cast<double>(failures);
  const auto n = static_cast<double>(trials);
  const auto at_most_k = [&](double rate) {
    double term =
        std::exp(detail::log_choose(n, k) + k * std::log(rate) + (n - k) * std::log1p(-rate));
    double sum = 0;
    for (std::uint64_t i = failures; term > sum * 1e-12; --i) {
      const auto count = static_cast<double>(i);
      sum += term;
      term *= count * (1 - rate) / ((n - count + 1) * rate);
    }
    return sum;
  };
  double low = k / n;
  double high = 1;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (at_most_k(middle) > chance ? low : high) = middle;
  }
  return high;
}

}  // namespace langspan::selection
