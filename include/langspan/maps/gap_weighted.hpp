#pragma once

#include <concepts>

#include <langspan/maps/detail/subsequences.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// The shortest decimal that rounds to the number, so 0.7 is 7/10 as it is in a kernel's name.
Rational exact_value_of(double number);

/// Like `Subsequence`, but an index tuple weighs λ to the power of the positions that it spans.
class GapWeighted {
 public:
  GapWeighted(std::size_t k, const Rational& lambda);
  template <std::floating_point Real>
  GapWeighted(std::size_t k, Real lambda)
      : GapWeighted(k, exact_value_of(static_cast<double>(lambda))) {}

  void features(WordView word, FeatureVector& out, std::uint32_t tag = 0) const {
    detail::add_subsequences(word, k_, top_, bottom_, tag, out);
  }

  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] Rational lambda() const;
  /// The numerator and the denominator of λ.
  [[nodiscard]] const Integer& top() const { return top_; }
  [[nodiscard]] const Integer& bottom() const { return bottom_; }
  [[nodiscard]] MapTraits traits() const { return {.monotone = top_.sign() >= 0}; }
  [[nodiscard]] std::string kernel_name() const;
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {k_}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "w(" + join_names(names, "..") + ")";
  }
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const;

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
  GapWeightedPlus(std::size_t k, Real lambda)
      : GapWeightedPlus(k, exact_value_of(static_cast<double>(lambda))) {}

  void features(WordView word, FeatureVector& out) const {
    symbols_.features(word, out, 0);
    words_.features(word, out, 1);
  }

  [[nodiscard]] const GapWeighted& words() const { return words_; }
  [[nodiscard]] std::size_t k() const { return words_.k(); }
  [[nodiscard]] Rational lambda() const;
  [[nodiscard]] MapTraits traits() const { return words_.traits(); }
  [[nodiscard]] std::string kernel_name() const;
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {1, k()}; }
  static std::string label(std::span<const std::string> names, std::uint32_t tag) {
    return GapWeighted::label(names, tag);
  }
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const;

 private:
  GapWeighted symbols_;
  GapWeighted words_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/gap_weighted_impl.hpp>
#endif
