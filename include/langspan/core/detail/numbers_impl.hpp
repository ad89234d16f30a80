#pragma once

#include <algorithm>

#include <langspan/core/config.hpp>
#include <langspan/core/numbers.hpp>

namespace langspan {

LANGSPAN_INLINE Rational fraction(const Integer& top, const Integer& bottom) {
  return bottom.sign() < 0 ? Rational(-top, -bottom) : Rational(top, bottom);
}

LANGSPAN_INLINE Integer parse_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  std::string_view digits = text.substr(negative ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError("'" + std::string(text) + "' is not a whole number");
  }
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const Integer magnitude{std::string(digits)};
  return negative ? -magnitude : magnitude;
}

LANGSPAN_INLINE Rational parse_rational(std::string_view text) {
  const std::size_t mark = text.find_first_of("/.");
  if (mark == std::string_view::npos) {
    return {parse_integer(text)};
  }
  const std::string before(text.substr(0, mark));
  const std::string after(text.substr(mark + 1));
  if (after.starts_with('-')) {
    throw InputError("'" + std::string(text) + "' is not a number");
  }
  if (text[mark] == '.') {
    return {parse_integer(before + after), pow(Integer(10), static_cast<unsigned>(after.size()))};
  }
  const Integer bottom = parse_integer(after);
  if (bottom.is_zero()) {
    throw InputError("'" + std::string(text) + "' divides by zero");
  }
  return {parse_integer(before), bottom};
}

}  // namespace langspan
