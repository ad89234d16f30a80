#pragma once

#include <numeric>
#include <span>
#include <vector>

#include <langspan/algebra/sparse.hpp>

namespace langspan::algebra {

/// Integer equations, indexed by column, so that testing a sparse vector touches only those that
/// mention its columns.
class EquationSet {
 public:
  EquationSet() = default;
  explicit EquationSet(std::vector<IntegerVector> equations) : equations_(std::move(equations)) {
    for (const IntegerVector& equation : equations_) {
      starts_.resize(
          std::max<std::size_t>(starts_.size(), equation.back().column + std::size_t{3}));
      for (const auto& term : equation) {
        ++starts_[term.column + 2];
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    uses_.resize(starts_.empty() ? 0 : starts_.back());
    for (std::uint32_t i = 0; i < equations_.size(); ++i) {
      for (const auto& [column, coefficient] : equations_[i]) {
        uses_[starts_[column + 1]++] = {
            i, bit_length(coefficient) < 32 ? coefficient.convert_to<std::int32_t>() : 0};
      }
    }
  }

  [[nodiscard]] const std::vector<IntegerVector>& equations() const { return equations_; }

  /// Calls `visit` with the index of each equation that the vector breaks, in no fixed order.
  /// The vector need not be normalised.
  template <std::invocable<std::size_t> Visit>
  void for_each_broken(const IntegerVector& vector, Visit visit) const {
    thread_local std::vector<boost::int128_type> scratch;  // all zero between calls
    scratch.resize(std::max(scratch.size(), equations_.size()));
    const std::span sums(scratch);
    IntegerVector large;  // products that do not fit, by equation
    for (const auto& [column, value] : vector) {
      std::int64_t small = 0;
      const bool fits = as_small(value, small);
      for (const auto [equation, coefficient] : uses(column)) {
        if (fits && coefficient != 0) {
          sums[equation] += static_cast<boost::int128_type>(small) * coefficient;
        } else {
          large.push_back({equation, value * value_at(equations_[equation], column)});
        }
      }
    }
    if (!large.empty()) {
      normalise(large);
    }
    for (const auto& [equation, sum] : large) {
      if (sum != -Integer(std::exchange(sums[equation], 0))) {
        visit(equation);
      }
    }
    for (const auto& term : vector) {
      for (const Use use : uses(term.column)) {
        if (sums[use.equation] != 0) {
          sums[use.equation] = 0;
          visit(use.equation);
        }
      }
    }
  }

  /// The index of the first equation that the vector breaks, or the number of equations.
  [[nodiscard]] std::size_t first_broken(const IntegerVector& vector) const {
    std::size_t first = equations_.size();
    for_each_broken(vector, [&](std::size_t equation) { first = std::min(first, equation); });
    return first;
  }

  [[nodiscard]] bool hold_for(const IntegerVector& vector) const {
    return first_broken(vector) == equations_.size();
  }

 private:
  struct Use {
    std::uint32_t equation;
    std::int32_t coefficient;  // 0 if it does not fit
  };

  [[nodiscard]] std::span<const Use> uses(Column column) const {
    if (column + std::size_t{1} >= starts_.size()) {
      return {};
    }
    return std::span(uses_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }

  std::vector<IntegerVector> equations_;
  std::vector<std::size_t> starts_;
  std::vector<Use> uses_;
};

}  // namespace langspan::algebra
