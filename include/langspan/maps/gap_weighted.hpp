#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>

#include <langspan/maps/detail/subsequence_counter.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// The shortest decimal that rounds to the number, so 0.7 is 7/10 as it is in a kernel's name.
template <std::floating_point Real>
Rational exact_value_of(Real number) {
  if (!std::isfinite(number)) {
    throw InputError("a kernel's numbers must be finite");
  }
  std::array<char, 400> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(),
                                     static_cast<double>(number), std::chars_format::fixed);
  return parse_rational({digits.data(), written.ptr});
}

/// Like `Subsequence`, but an index tuple weighs λ to the power of the positions that it spans.
class GapWeighted {
 public:
  GapWeighted(std::size_t k, const Rational& lambda)
      : k_(valid_feature_length(k)), top_(numerator(lambda)), bottom_(denominator(lambda)) {}
  template <std::floating_point Real>
  GapWeighted(std::size_t k, Real lambda) : GapWeighted(k, exact_value_of(lambda)) {}

  void features(WordView word, FeatureVector& out, std::uint32_t tag = 0) const {
    detail::add_subsequences(word, k_, top_, bottom_, tag, out);
  }

  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] Rational lambda() const { return {top_, bottom_}; }
  [[nodiscard]] std::string kernel_name() const {
    return "gap-weighted:" + std::to_string(k_) + ":" + lambda().str();
  }
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {k_}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "w(" + join_names(names, "..") + ")";
  }
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const {
    if (abs(top_) > INT32_MAX || bottom_ > INT32_MAX) {
      return {};
    }
    return {std::make_shared<detail::SubsequenceCounter>(
        alphabet_size, k_, top_.convert_to<std::int32_t>(), bottom_.convert_to<std::int32_t>())};
  }

 private:
  std::size_t k_;
  Integer top_;
  Integer bottom_;
};

/// λ times `Parikh` beside `GapWeighted`: the kernel of the paper's Table 2.
class GapWeightedPlus {
 public:
  GapWeightedPlus(std::size_t k, const Rational& lambda) : symbols_(1, lambda), words_(k, lambda) {}
  template <std::floating_point Real>
  GapWeightedPlus(std::size_t k, Real lambda) : GapWeightedPlus(k, exact_value_of(lambda)) {}

  void features(WordView word, FeatureVector& out) const {
    symbols_.features(word, out, 0);
    words_.features(word, out, 1);
  }

  [[nodiscard]] std::size_t k() const { return words_.k(); }
  [[nodiscard]] Rational lambda() const { return words_.lambda(); }
  [[nodiscard]] std::string kernel_name() const {
    return "gap-weighted-plus:" + std::to_string(k()) + ":" + lambda().str();
  }
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {1, k()}; }
  static std::string label(std::span<const std::string> names, std::uint32_t tag) {
    return GapWeighted::label(names, tag);
  }
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const {
    DenseCounters counters = symbols_.dense_counters(alphabet_size);
    for (const auto& counter : words_.dense_counters(alphabet_size)) {
      counters.push_back(counter);
    }
    return counters;
  }

 private:
  GapWeighted symbols_;
  GapWeighted words_;
};

}  // namespace langspan
