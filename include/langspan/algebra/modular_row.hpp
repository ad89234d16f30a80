#pragma once

#include <span>
#include <vector>

#include <langspan/algebra/prime_field.hpp>
#include <langspan/core/detail/simd.hpp>

namespace langspan::algebra {

using ModularVector = std::vector<Term<Residue>>;

/// A vector modulo a prime, stored as terms or as an array, whichever is faster to work with.
class ModularRow {
 public:
  ModularRow() = default;

  /// The terms have distinct columns, in any order.
  explicit ModularRow(ModularVector terms) {
    if (terms.size() >= 16) {
      const auto [low, high] = std::ranges::minmax(terms, {}, &Term<Residue>::column);
      if (high.column - low.column < 5 * terms.size()) {
        first_ = low.column;
        array_.resize(high.column - low.column + 1);
        for (const auto [column, value] : terms) {
          array_[column - first_] = value;
        }
        return;
      }
    }
    terms_ = std::move(terms);
  }

  /// The memory that it holds, in residues.
  [[nodiscard]] std::size_t size() const { return 2 * terms_.size() + array_.size(); }

  template <std::invocable<Column, Residue> Visit>
  void for_each(Visit visit) const {
    for (const auto [column, value] : terms_) {
      visit(column, value);
    }
    for (Column i = 0; i < array_.size(); ++i) {
      if (array_[i] != 0) {
        visit(first_ + i, array_[i]);
      }
    }
  }

  /// sums += factor · this.
  void add_to(std::span<std::uint64_t> sums, Residue factor, const PrimeField field) const {
    for (const auto [column, value] : terms_) {
      sums[column] = field.accumulate(sums[column], factor, value);
    }
    if (!array_.empty()) {
      with_vectors([from = array_.data(), size = array_.size(), to = &sums[first_], factor,
                    field](auto) __attribute__((always_inline)) {
        in_blocks(size, [=](std::size_t i) { to[i] = field.accumulate(to[i], factor, from[i]); });
      });
    }
  }

  [[nodiscard]] Residue dot(std::span<const Residue> other, const PrimeField field) const {
    // The halves of the products are summed apart, so that nothing overflows.
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    const auto add = [](std::uint64_t product, std::uint64_t& lows, std::uint64_t& highs) {
      lows += product & UINT32_MAX;
      highs += product >> 32U;
    };
    for (const auto [column, value] : terms_) {
      add(std::uint64_t{value} * other[column], low, high);
    }
    if (!array_.empty()) {
      with_vectors([&, a = array_.data(), b = &other[first_]](auto) __attribute__((always_inline)) {
        std::uint64_t lows = 0;
        std::uint64_t highs = 0;
        in_blocks(array_.size(),
                  [&](std::size_t i) { add(std::uint64_t{a[i]} * b[i], lows, highs); });
        low += lows;
        high += highs;
      });
    }
    return field.reduce((std::uint64_t{field.reduce(high)} << 32U) + field.reduce(low));
  }

 private:
  /// At -O2, GCC vectorises only loops whose length is a known multiple of the vector's.
  template <std::invocable<std::size_t> Step>
  [[gnu::always_inline]] static void in_blocks(std::size_t size, Step step) {
    const std::size_t whole = size / 16 * 16;
    for (std::size_t i = 0; i < whole; ++i) {
      step(i);
    }
    for (std::size_t i = whole; i < size; ++i) {
      step(i);
    }
  }

  ModularVector terms_;
  Column first_ = 0;
  std::vector<Residue> array_;
};

}  // namespace langspan::algebra
