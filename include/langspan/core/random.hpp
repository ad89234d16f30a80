#pragma once

#include <cstdint>
#include <ranges>
#include <utility>

#include <langspan/core/hash.hpp>

namespace langspan {

/// SplitMix64. Unlike the standard distributions, a seed gives the same draws on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// In [0, bound), for a positive bound.
  std::size_t below(std::size_t bound) { return next() % bound; }

  /// In [least, most].
  std::size_t between(std::size_t least, std::size_t most) {
    return least + below(most - least + 1);
  }

  /// In [0, 1).
  double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <std::ranges::random_access_range Items>
  void shuffle(Items& items) {
    for (std::size_t left = std::ranges::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace langspan
