#pragma once

#include <langspan/maps/detail/subsequences.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// How often each symbol occurs.
struct Parikh {
  static void features(WordView word, FeatureVector& out) {
    detail::add_subsequences(word, 1, 1, 1, 0, out);
  }

  static MapTraits traits() { return {.monotone = true}; }
  static std::string kernel_name() { return "parikh"; }
  static std::vector<std::size_t> word_lengths() { return {1}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return count_label(names, " ");
  }
  static DenseCounters dense_counters(std::size_t alphabet_size) {
    return detail::subsequence_counters(alphabet_size, 1);
  }
};

}  // namespace langspan
