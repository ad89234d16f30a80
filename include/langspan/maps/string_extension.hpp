#pragma once

// Heinz's string extension functions, as feature maps whose values are 0 and 1. With the support
// hull of hulls/support.hpp they are his learners.

#include <algorithm>
#include <concepts>
#include <ranges>

#include <langspan/maps/detail/subsequences.hpp>
#include <langspan/maps/feature_map.hpp>
#include <langspan/maps/spectrum.hpp>

namespace langspan {

/// Sends a text to a range of words, such as a `std::vector<Word>`. Repeats count once.
template <class F>
concept ExtensionFunction = std::copy_constructible<F> && requires(const F& f, const Text& text) {
  { *std::ranges::begin(std::declval<decltype(f(text))&>()) } -> std::convertible_to<WordView>;
};

/// 1 for each element of f(w).
template <ExtensionFunction Function>
class StringExtension {
 public:
  explicit StringExtension(Function function) : function_(std::move(function)) {}

  void features(const Text& text, FeatureVector& out) const {
    Interner<Symbol> seen;
    for (const auto& element : function_(text)) {
      if (const std::size_t next = seen.size(); seen.intern(element) == next) {
        out.add(WordView(element));
      }
    }
  }

  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "[" + join_names(names, " ") + "]";
  }

 private:
  Function function_;
};

/// 1 for each factor of length k of `^string$`, or for all of it if it is shorter.
class StrictlyLocal {
 public:
  explicit StrictlyLocal(std::size_t k) : k_(valid_feature_length(k)) {}

  void features(WordView word, FeatureVector& out) const;

  [[nodiscard]] std::size_t k() const { return k_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const { return "strictly-local:" + std::to_string(k_); }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "[" + join_names(names, " ") + "]";
  }

 private:
  std::size_t k_;
};

/// 1 for each subsequence of 1 to k symbols. The tag is its length less one.
class StrictlyPiecewise {
 public:
  explicit StrictlyPiecewise(std::size_t k) : k_(valid_feature_length(k)) {}

  void features(WordView word, FeatureVector& out) const;

  [[nodiscard]] std::size_t k() const { return k_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const {
    return "strictly-piecewise:" + std::to_string(k_);
  }
  [[nodiscard]] std::vector<std::size_t> word_lengths() const;
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "[" + join_names(names, "..") + "]";
  }

 private:
  std::size_t k_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/string_extension_impl.hpp>
#endif
