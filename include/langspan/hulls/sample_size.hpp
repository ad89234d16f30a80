#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <langspan/core/error.hpp>

namespace langspan {

/// How many examples make SPAN reject under `epsilon` of a language of that dimension, with
/// probability 1 − `delta` (the paper's section 4.1.1). Any `beta` between 0 and 1 gives a bound.
inline std::uint64_t sample_size_bound(std::size_t dimension, double epsilon, double delta,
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

/// The same with the best `beta`, to three places.
inline std::uint64_t sample_size_bound(std::size_t dimension, double epsilon, double delta) {
  std::uint64_t least = UINT64_MAX;
  for (int thousandths = 1; thousandths < 1000; ++thousandths) {
    least = std::min(least, sample_size_bound(dimension, epsilon, delta, thousandths / 1000.0));
  }
  return least;
}

}  // namespace langspan
