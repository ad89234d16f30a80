#pragma once

#include <array>
#include <charconv>
#include <cmath>

#include <langspan/core/config.hpp>
#include <langspan/maps/gap_weighted.hpp>

namespace langspan {

LANGSPAN_INLINE Rational exact_value_of(double number) {
  if (!std::isfinite(number)) {
    throw InputError("a kernel's numbers must be finite");
  }
  std::array<char, 400> digits{};
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
  return parse_rational({digits.data(), written.ptr});
}

LANGSPAN_INLINE GapWeighted::GapWeighted(std::size_t k, const Rational& lambda)
    : k_(valid_feature_length(k)), top_(numerator(lambda)), bottom_(denominator(lambda)) {}

LANGSPAN_INLINE Rational GapWeighted::lambda() const { return {top_, bottom_}; }

LANGSPAN_INLINE std::string GapWeighted::kernel_name() const {
  return "gap-weighted:" + std::to_string(k_) + ":" + lambda().str();
}

LANGSPAN_INLINE DenseCounters GapWeighted::dense_counters(std::size_t alphabet_size) const {
  if (abs(top_) > INT32_MAX || bottom_ > INT32_MAX) {
    return {};
  }
  return detail::subsequence_counters(alphabet_size, k_, top_.convert_to<std::int32_t>(),
                                      bottom_.convert_to<std::int32_t>());
}

LANGSPAN_INLINE Rational GapWeightedPlus::lambda() const { return words_.lambda(); }

LANGSPAN_INLINE std::string GapWeightedPlus::kernel_name() const {
  return "gap-weighted-plus:" + std::to_string(k()) + ":" + lambda().str();
}

LANGSPAN_INLINE DenseCounters GapWeightedPlus::dense_counters(std::size_t alphabet_size) const {
  DenseCounters counters = symbols_.dense_counters(alphabet_size);
  for (const auto& counter : words_.dense_counters(alphabet_size)) {
    counters.push_back(counter);
  }
  return counters;
}

}  // namespace langspan
