#pragma once

#include <langspan/maps/detail/subsequences.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// For each word of length k, the index tuples that spell it, gaps allowed.
class Subsequence {
 public:
  explicit Subsequence(std::size_t k) : k_(valid_feature_length(k)) {}

  void features(WordView word, FeatureVector& out) const {
    detail::add_subsequences(word, k_, 1, 1, 0, out);
  }

  [[nodiscard]] std::size_t k() const { return k_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const { return "subsequence:" + std::to_string(k_); }
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {k_}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return count_label(names, "..");
  }
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const {
    return detail::subsequence_counters(alphabet_size, k_);
  }

 private:
  std::size_t k_;
};

}  // namespace langspan
