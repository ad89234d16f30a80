#pragma once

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
Rational fraction(const Integer& top, const Integer& bottom);

/// Reads an optional minus and decimal digits. Boost alone would take "010" as octal.
Integer parse_integer(std::string_view text);

/// Reads "3", "-1/2" or "0.5", exactly.
Rational parse_rational(std::string_view text);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/numbers_impl.hpp>
#endif
