#pragma once

// What the maps that slide a window along the string share.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

inline constexpr Limit window_length_limit{
    .what = "symbols in a window of a gapped or mismatch kernel",
    .most = 60,
    .advice = "use a shorter window"};

/// Checks a window's length, and how many of its places may differ.
inline std::size_t valid_window(std::size_t length, std::size_t differing) {
  window_length_limit.require(valid_feature_length(length));
  if (differing > length) {
    throw InputError("M must be at most the window's length");
  }
  return length;
}

inline std::size_t window_count(std::size_t symbols, std::size_t length) {
  return symbols < length ? 0 : symbols - length + 1;
}

/// Exact up to the longest window.
constexpr std::uint64_t binomial(std::size_t n, std::size_t k) {
  std::uint64_t ways = k <= n ? 1 : 0;
  for (std::size_t i = 0; i < k && k <= n; ++i) {
    ways = ways * (n - i) / (i + 1);
  }
  return ways;
}

/// Refuses a string with `each` features for every window, before any is listed.
inline void require_listable_windows(WordView word, std::size_t length, double each) {
  const double size = static_cast<double>(window_count(word.size(), length) * (length + 2)) * each;
  string_features_limit.require(static_cast<std::uint64_t>(std::min(size, 1e19)));
}

/// Calls `visit` with each rising list of `size` places of a window.
template <std::invocable<std::span<const std::size_t>> Visit>
void for_each_place_set(std::size_t length, std::size_t size, Visit visit) {
  std::vector<std::size_t> places(size);
  std::iota(places.begin(), places.end(), 0);
  for (;;) {
    visit(std::span<const std::size_t>(places));
    std::size_t moved = size;
    while (moved > 0 && places[moved - 1] == length - size + moved - 1) {
      --moved;
    }
    if (moved == 0) {
      return;
    }
    const auto tail = std::span(places).subspan(moved - 1);
    std::iota(tail.begin(), tail.end(), tail[0] + 1);
  }
}

/// Appends, for each window, its symbols at those places read as a number in base `radix`.
inline void append_window_codes(WordView word, std::size_t length,
                                std::span<const std::size_t> places, std::uint32_t radix,
                                Buffer<std::uint32_t>& codes) {
  const std::size_t count = window_count(word.size(), length);
  codes.resize(codes.size() + count, 0);
  std::uint32_t* const added = codes.data() + codes.size() - count;
  for (const std::size_t place : places) {
    for (std::size_t i = 0; i < count; ++i) {
      added[i] = added[i] * radix + word[i + place];
    }
  }
}

}  // namespace langspan::detail
