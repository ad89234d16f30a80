#pragma once

#include <array>
#include <charconv>
#include <cmath>

#include <langspan/core/config.hpp>
#include <langspan/hulls/equation.hpp>

namespace langspan {

LANGSPAN_INLINE std::string Equation::str() const {
  std::string text = (left.empty() ? "0" : side(left)) + " = " + side(right);
  if (right.empty()) {
    return text + constant.str();
  }
  if (constant.is_zero()) {
    return text;
  }
  return text + (constant.sign() < 0 ? " - " : " + ") + abs(constant).str();
}

LANGSPAN_INLINE std::string Equation::side(const std::vector<Term>& terms) {
  std::string text;
  for (const auto& [coefficient, feature] : terms) {
    text += text.empty() ? "" : " + ";
    text += coefficient == 1 ? feature : coefficient.str() + " " + feature;
  }
  return text;
}

namespace detail {

LANGSPAN_INLINE std::string readable_number(const Integer& top, const Integer& bottom) {
  if (bottom == 1 && bit_length(top) <= most_readable_bits) {
    return top.str();
  }
  const Rational value(top, bottom);
  if (bit_length(numerator(value)) + bit_length(denominator(value)) <= most_readable_bits) {
    return value.str();
  }
  const auto log10_of = [](const Integer& number) {
    const std::size_t dropped = std::max<std::size_t>(bit_length(number), 64) - 64;
    return std::log10(Integer(abs(number) >> dropped).convert_to<double>()) +
           static_cast<double>(dropped) * std::log10(2.0);
  };
  const double logarithm = log10_of(top) - log10_of(bottom);
  const double exponent = std::floor(logarithm);
  std::array<char, 32> digits{};
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(),
                    top.sign() * std::pow(10.0, logarithm - exponent), std::chars_format::fixed, 5);
  return "about " + std::string(digits.data(), written.ptr) + "e" +
         std::to_string(static_cast<std::int64_t>(exponent));
}

LANGSPAN_INLINE std::string unequal_sides(const Integer& left, const Integer& right,
                                          const Integer& bottom) {
  const std::string first = readable_number(left, bottom);
  const std::string second = readable_number(right, bottom);
  std::string text = "the left side is " + first + " and the right side is " + second;
  if (first.starts_with('a') || second.starts_with('a')) {
    text += ", a difference of " + readable_number(left - right, bottom);
  }
  return text;
}

}  // namespace detail

}  // namespace langspan
