#pragma once

#include <algorithm>
#include <boost/align/aligned_allocator.hpp>
#include <functional>
#include <span>
#include <vector>

#include <langspan/algebra/sparse.hpp>
#include <langspan/core/detail/simd.hpp>

namespace langspan::detail {

/// A fast checker's verdict, beside 0 and 1, when a slower one must decide.
inline constexpr std::uint8_t undecided = 2;

template <std::integral T>
using Aligned = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// Those of a plane's equations whose coefficients fit machine integers, on the places of an array.
/// Their sums wrap around, so they decide a string only if its length proves that a sum which wraps
/// to zero is zero.
class SmallEquations {
 public:
  /// Column c is at `places[c]`, and the places in `absent` must be zero. `complete` says that all
  /// this is the plane.
  SmallEquations(std::span<const algebra::IntegerVector> equations,
                 std::span<const std::uint32_t> places, std::vector<std::uint32_t> absent,
                 bool complete)
      : on_pass_(complete ? 1 : undecided), absent_(std::move(absent)) {
    for (const algebra::IntegerVector& equation : equations) {
      if (std::ranges::any_of(equation, [](const auto& t) { return bit_length(t.value) > 28; })) {
        on_pass_ = undecided;
        continue;
      }
      for (const auto& [column, value] : equation) {
        terms_.push_back({places[column], value.convert_to<std::int32_t>()});
        largest_coefficient_ = std::max(largest_coefficient_, std::abs(terms_.back().coefficient));
      }
      ends_.push_back(static_cast<std::uint32_t>(terms_.size()));
    }
  }

  [[nodiscard]] std::size_t terms() const { return terms_.size(); }

  template <std::unsigned_integral T>
  [[nodiscard]] std::uint8_t verdict(T broken) const {
    return broken == 0 ? on_pass_ : 0;
  }

  /// The first length at which a sum might reach half the range; the rest is slack for rounding.
  /// `mass` bounds the sum of the magnitudes of the features of a string up to a length.
  [[nodiscard]] std::size_t longest_within(double range,
                                           const std::function<double(std::size_t)>& mass) const {
    std::size_t length = 0;
    for (std::size_t step = std::size_t{1} << 30U; step > 0; step /= 2) {
      length += mass(length + step - 1) * largest_coefficient_ < range / 2 ? step : 0;
    }
    return length;
  }

  /// Leaves a non-zero in each lane whose string breaks an equation. `values` holds one vector for
  /// each place.
  template <std::unsigned_integral T, std::size_t Bytes>
  [[gnu::always_inline]] void evaluate(const T* values, T* broken_lanes) const {
    using Lanes = Vector<T, Bytes>;
    const auto* at = reinterpret_cast<const Lanes*>(values);
    Lanes broken{};
    for (const std::uint32_t place : absent_) {
      broken |= at[place];
    }
    const Term* term = terms_.data();
    for (const std::uint32_t end : ends_) {
      Lanes sum{};
      for (; term != terms_.data() + end; ++term) {
        sum += at[term->place] * static_cast<T>(term->coefficient);
      }
      broken |= sum;
    }
    *reinterpret_cast<Lanes*>(broken_lanes) = broken;
  }

 private:
  struct Term {
    std::uint32_t place;
    std::int32_t coefficient;
  };

  std::uint8_t on_pass_;
  std::vector<std::uint32_t> absent_;
  std::vector<Term> terms_;
  std::vector<std::uint32_t> ends_;
  std::int32_t largest_coefficient_ = 1;
};

}  // namespace langspan::detail
