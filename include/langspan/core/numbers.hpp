#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/version.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include <langspan/core/error.hpp>

#if BOOST_VERSION < 108100
/// Without this, asking whether an Eigen matrix converts to a number is a compile error.
template <class Matrix>
  requires std::is_void_v<typename Matrix::const_iterator>
struct boost::multiprecision::detail::is_byte_container<Matrix> : boost::false_type {};
#endif

namespace langspan {

// Without expression templates, so that `auto` never holds a reference to a temporary.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using Rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

/// Bits in the magnitude; 0 for zero.
inline std::size_t bit_length(const Integer& value) {
  return value.is_zero() ? 0 : msb(abs(value)) + 1;
}

/// Boost refuses a negative denominator, which elimination produces freely.
inline Rational fraction(const Integer& top, const Integer& bottom) {
  return bottom.sign() < 0 ? Rational(-top, -bottom) : Rational(top, bottom);
}

/// Reads an optional minus and decimal digits. Boost alone would take "010" as octal.
inline Integer parse_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  std::string_view digits = text.substr(negative ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError("'" + std::string(text) + "' is not a whole number");
  }
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const Integer magnitude{std::string(digits)};
  return negative ? -magnitude : magnitude;
}

/// Reads "3", "-1/2" or "0.5", exactly.
inline Rational parse_rational(std::string_view text) {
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
