#pragma once

// Runs a dynamic program on several pairs of strings at once, one pair in each lane of a vector.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <numeric>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/kernels/detail/multiply.hpp>

namespace langspan::detail {

inline constexpr Limit pair_work_limit{
    .what = "steps for one kernel value (the product of the two lengths and k)",
    .most = 200'000'000'000,
    .advice = "use shorter strings, or a k small enough to list the features"};
inline constexpr Limit pair_memory_limit{
    .what = "cells in the table for one kernel value (a length times k)",
    .most = 4'000'000,
    .advice = "use shorter strings or a smaller k"};

inline constexpr Limit exact_pair_work_limit{
    .what = "steps for one exact kernel value (the product of the two lengths and k)",
    .most = 1'000'000'000,
    .advice = "use shorter strings, or values that are not exact"};

inline void require_feasible(std::size_t left, std::size_t right, std::size_t k) {
  pair_memory_limit.require(std::max(left, right) * k);
  pair_work_limit.require(left * right * k);
}

/// One side of the pairs: symbol i of every lane, then symbol i + 1. A lane's string is followed by
/// a padding above all symbols, which differs between the sides.
struct LaneStrings {
  std::size_t length = 0;
  std::vector<std::uint64_t, boost::alignment::aligned_allocator<std::uint64_t, 64>> symbols{};

  void assign(std::span<const WordView> words, std::size_t lanes, std::uint64_t side) {
    length = std::ranges::max(words, {}, &WordView::size).size();
    symbols.assign(length * lanes, (1 + side) << 32U);
    for (std::size_t lane = 0; lane < words.size(); ++lane) {
      for (std::size_t i = 0; i < words[lane].size(); ++i) {
        symbols[i * lanes + lane] = words[lane][i];
      }
    }
  }

  template <std::size_t Bytes>
  [[nodiscard]] const Vector<std::uint64_t, Bytes>& at(std::size_t i) const {
    return reinterpret_cast<const Vector<std::uint64_t, Bytes>*>(symbols.data())[i];
  }
};

/// Has a member template `run<Bytes>(left, right, scratch, results)`.
template <class T>
concept LaneProgram =
    requires(const T& program, const LaneStrings& side, AlignedDoubles& scratch, double* results) {
      program.template run<16>(side, side, scratch, results);
      { program.k } -> std::convertible_to<std::size_t>;
    };

/// Strings of like length share a vector, so that little of it is padding.
inline std::vector<std::size_t> by_length(const Texts& texts) {
  std::vector<std::size_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return texts[i].size(); });
  return order;
}

struct WordPair {
  WordView left;
  WordView right;
  double* result;
};

template <LaneProgram Program>
void run_pairs(const Program& program, std::span<const WordPair> pairs) {
  LaneStrings left;
  LaneStrings right;
  AlignedDoubles scratch;
  const std::size_t lanes = vector_bytes() / sizeof(double);
  for (std::size_t first = 0; first < pairs.size(); first += lanes) {
    const auto group = pairs.subspan(first, std::min(lanes, pairs.size() - first));
    std::array<WordView, 8> words{};
    std::ranges::transform(group, words.begin(), &WordPair::left);
    left.assign(std::span(words).first(lanes), lanes, 0);
    std::ranges::transform(group, words.begin(), &WordPair::right);
    right.assign(std::span(words).first(lanes), lanes, 1);
    require_feasible(left.length, right.length, program.k);
    std::array<double, 8> results{};
    with_vectors(
        [&](auto bytes) { program.template run<bytes>(left, right, scratch, results.data()); });
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
      *group[lane].result = results[lane];
    }
  }
}

template <LaneProgram Program>
void fill_by_lanes(const Program& program, const Texts& columns, const GramTile& tile) {
  const std::vector<std::size_t> rows = by_length(tile.rows);
  const std::vector<std::size_t> order = by_length(columns.slice(0, tile.width));
  const std::size_t cells = rows.size() * order.size();
  const std::size_t count = cells + (tile.squares == nullptr ? 0 : rows.size());
  // Every other line runs backwards, so that a vector which spans two has like lengths too.
  const auto pair_at = [&](std::size_t at) -> WordPair {
    if (at >= cells) {
      const std::size_t i = rows[at - cells];
      return {tile.rows[i], tile.rows[i], tile.squares + i};
    }
    const bool along_rows = order.size() >= rows.size();
    const std::size_t length = std::max(order.size(), rows.size());
    const std::size_t line = at / length;
    const std::size_t place = line % 2 == 0 ? at % length : length - 1 - at % length;
    const std::size_t i = rows[along_rows ? line : place];
    const std::size_t j = order[along_rows ? place : line];
    return {tile.rows[i], columns[j], &tile.row(i)[j]};
  };
  constexpr std::size_t batch = 256;
  parallel_for((count + batch - 1) / batch, [&](std::size_t b) {
    std::vector<WordPair> pairs;
    for (std::size_t at = b * batch; at < std::min(count, (b + 1) * batch); ++at) {
      pairs.push_back(pair_at(at));
    }
    run_pairs(program, pairs);
  });
}

template <LaneProgram Program>
GramColumns lane_columns(Program program, const Texts& columns, double cost) {
  return {[=](const GramTile& tile) { fill_by_lanes(program, columns, tile); }, cost};
}

}  // namespace langspan::detail
