#pragma once

#include <string>

#include <langspan/maps/feature_map.hpp>
#include <langspan/maps/parikh.hpp>

namespace langspan {

/// `Parikh` beside the count of each pair of symbols at each distance, which is the pair's tag.
/// No two strings have the same vector.
struct GapSchemas {
  static void features(WordView word, FeatureVector& out);

  /// The one string with this vector (Proposition 7). The features at distance d start with the
  /// first n − d symbols, so each step down in distance reveals the next symbol.
  static Word inverse(const FeatureVector& vector);

  static MapTraits traits() { return {.monotone = true}; }
  static std::string kernel_name() { return "gap-schemas"; }
  static std::string label(std::span<const std::string> names, std::uint32_t distance) {
    if (distance <= 2) {
      return count_label(names, distance == 2 ? " ? " : " ");
    }
    return count_label(names, " ?*" + std::to_string(distance - 1) + " ");
  }
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/gap_schemas_impl.hpp>
#endif
