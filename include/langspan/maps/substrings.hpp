#pragma once

#include <algorithm>

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// How often each non-empty word occurs, without gaps.
struct Substrings {
  static void features(WordView word, FeatureVector& out) {
    const std::uint64_t n = std::min<std::uint64_t>(word.size(), 1'000'000);
    string_features_limit.require(n * (n + 1) * (n + 2) / 6);
    for (std::size_t start = 0; start < word.size(); ++start) {
      for (std::size_t length = 1; start + length <= word.size(); ++length) {
        out.add(word.subspan(start, length));
      }
    }
  }

  static MapTraits traits() { return {.monotone = true}; }
  static std::string kernel_name() { return "substrings"; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return count_label(names, " ");
  }
};

}  // namespace langspan
