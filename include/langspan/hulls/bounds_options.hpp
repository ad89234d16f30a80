#pragma once

#include <cstddef>
#include <cstdint>

#include <langspan/core/limits.hpp>

namespace langspan {

inline constexpr Limit bounded_differences_limit{
    .what = "features whose differences are bounded",
    .most = 1000,
    .advice = "turn differences off, or use a smaller k"};
inline constexpr Limit bounded_features_limit{
    .what = "features with bounds", .most = 1'000'000, .advice = "use a smaller k"};
inline constexpr Limit bounded_prefixes_limit{
    .what = "symbols in a string whose prefixes are bounded",
    .most = 10'000,
    .advice = "only parikh and spectrum:K take longer strings"};

struct BoundsOptions {
  /// Bound the features of every prefix, the empty one too, instead of the whole string's.
  bool prefixes = false;
  /// Bound the difference of every two features as well.
  bool differences = true;
  /// Keep only the bounds that an example of at most this length attains. The others may merely
  /// reflect how long the examples were.
  std::size_t attained_within = SIZE_MAX;

  bool operator==(const BoundsOptions&) const = default;
};

}  // namespace langspan
