#pragma once

#include <cmath>

namespace langspan::detail {

/// `std::lgamma` writes the sign to a global variable, so threads may not share it.
inline double log_gamma(double x) {
  int sign = 0;
  return ::lgamma_r(x, &sign);
}

/// The logarithm of "n choose k".
inline double log_choose(double n, double k) {
  return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1);
}

}  // namespace langspan::detail
