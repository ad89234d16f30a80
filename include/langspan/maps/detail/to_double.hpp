#pragma once

#include <algorithm>
#include <cmath>

#include <langspan/core/numbers.hpp>

namespace langspan::detail {

/// Correct to a few units in the last place, however large the two parts are.
inline double to_double(const Integer& top, const Integer& bottom) {
  if (top.backend().size() == 1 && bottom.backend().size() == 1) {
    return top.sign() * bottom.sign() * static_cast<double>(*top.backend().limbs()) /
           static_cast<double>(*bottom.backend().limbs());
  }
  const auto leading = [](const Integer& value, int& exponent) {
    exponent = static_cast<int>(std::max<std::size_t>(bit_length(value), 63) - 63);
    const Integer digits = abs(value) >> exponent;
    return static_cast<double>(digits.convert_to<std::int64_t>() * value.sign());
  };
  int up = 0;
  int down = 0;
  const double ratio = leading(top, up) / leading(bottom, down);
  return up == down ? ratio : std::ldexp(ratio, up - down);
}

inline double to_double(const Rational& value) {
  return to_double(numerator(value), denominator(value));
}

}  // namespace langspan::detail
