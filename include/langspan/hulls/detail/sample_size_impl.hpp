#pragma once

#include <langspan/core/config.hpp>
#include <langspan/hulls/sample_size.hpp>

namespace langspan {

LANGSPAN_INLINE std::uint64_t sample_size_bound(std::size_t dimension, double epsilon, double delta,
                                                double beta) {
  for (const double value : {epsilon, delta, beta}) {
    if (std::isnan(value) || value <= 0 || value >= 1) {
      throw InputError("epsilon, delta and beta must lie strictly between 0 and 1");
    }
  }
  const double rank = static_cast<double>(dimension) + 1;
  const double bound =
      (std::log(1 / delta) / epsilon + rank + rank / epsilon * std::log(1 / (beta * epsilon))) /
      (1 - beta);
  return bound < 0x1p64 ? static_cast<std::uint64_t>(std::ceil(bound)) : UINT64_MAX;
}

LANGSPAN_INLINE std::uint64_t sample_size_bound(std::size_t dimension, double epsilon,
                                                double delta) {
  std::uint64_t least = UINT64_MAX;
  for (int thousandths = 1; thousandths < 1000; ++thousandths) {
    least = std::min(least, sample_size_bound(dimension, epsilon, delta, thousandths / 1000.0));
  }
  return least;
}

}  // namespace langspan
