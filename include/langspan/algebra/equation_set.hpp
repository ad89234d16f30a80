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
        uses_[starts_[column + 1]++] = {i, coefficient};
      }
    }
  }

  [[nodiscard]] const std::vector<IntegerVector>& equations() const { return equations_; }

  /// Calls `visit` with the index of each equation that the vector breaks, in no fixed order.
  template <std::invocable<std::size_t> Visit>
  void for_each_broken(const IntegerVector& vector, Visit visit) const {
    thread_local std::vector<ProductSum> sums;  // all zero between calls
    sums.resize(std::max(sums.size(), equations_.size()));
    for (const auto& [column, value] : vector) {
      for (const auto& [equation, coefficient] : uses(column)) {
        sums[equation].add(coefficient, value);
      }
    }
    for (const auto& term : vector) {
      for (const auto& use : uses(term.column)) {
        if (ProductSum& sum = sums[use.column]; !sum.is_zero()) {
          sum = {};
          visit(use.column);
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
  [[nodiscard]] std::span<const Term<Integer>> uses(Column column) const {
    if (column + std::size_t{1} >= starts_.size()) {
      return {};
    }
    return std::span(uses_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }

  std::vector<IntegerVector> equations_;
  std::vector<std::size_t> starts_;
  IntegerVector uses_;  // the transpose: each term's "column" is an equation
};

}  // namespace langspan::algebra
