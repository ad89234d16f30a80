#pragma once

#include <optional>
#include <vector>

#include <langspan/algebra/echelon.hpp>
#include <langspan/algebra/lifting.hpp>

namespace langspan::algebra {

/// An echelon form of rows that are known to be independent, modulo the first prime from `field`
/// on that agrees. Only the finitely many primes that divide a minor do not.
inline Echelon echelon_of_independent(std::span<const IntegerVector> rows, PrimeField field) {
  for (;; field = field.next()) {
    Echelon echelon(field);
    if (std::ranges::all_of(rows, [&](const auto& row) { return echelon.insert(row); })) {
      return echelon;
    }
  }
}

/// The span, over the rationals, of integer vectors. The prime affects only the time taken.
class RowSpace {
 public:
  explicit RowSpace(PrimeField field = PrimeField()) : echelon_(field) {}

  [[nodiscard]] std::size_t rank() const { return rows_.size(); }
  [[nodiscard]] const std::vector<IntegerVector>& rows() const { return rows_; }
  [[nodiscard]] const Echelon& echelon() const { return echelon_; }

  /// Adds the vector if the prime shows that it is outside the span. A refusal proves nothing.
  bool try_insert(const IntegerVector& vector) {
    if (!echelon_.insert(vector)) {
      return false;
    }
    rows_.push_back(vector);
    return true;
  }

  /// Adds the vector unless it is in the span.
  bool insert(const IntegerVector& vector) {
    if (try_insert(vector)) {
      return true;
    }
    if (Effort effort; leftover(vector, weights_of(vector, effort)).empty()) {
      return false;
    }
    rows_.push_back(vector);
    echelon_ = echelon_of_independent(rows_, echelon_.field().next());
    return true;
  }

  /// The weights with which the rows sum to the vector in all pivot columns, and so in all columns
  /// if it is in the span.
  [[nodiscard]] Fractions weights_of(const IntegerVector& vector, Effort& effort) const {
    std::vector<Integer> b(rank());
    for (const auto& [column, value] : vector) {
      if (echelon_.is_pivot(column)) {
        b[echelon_.row_of(column)] = value;
      }
    }
    const LiftableSystem system{echelon_.field(),
                                [&](auto residues) { return echelon_.solve_left(residues); },
                                [&](auto y) { return multiply(y, Side::left); }};
    return lift_solution(system, b, effort).value_or(Fractions{});
  }

  /// The sum of the first rows with these weights.
  [[nodiscard]] IntegerVector weighted_sum(std::span<const Integer> weights) const {
    std::vector<ProductSum> sums(echelon_.columns());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (std::size_t j = 0; !weights[i].is_zero() && j < rows_[i].size(); ++j) {
        sums[rows_[i][j].column].add(weights[i], rows_[i][j].value);
      }
    }
    IntegerVector sum;
    for (Column column = 0; column < sums.size(); ++column) {
      if (!sums[column].is_zero()) {
        sum.push_back({column, sums[column].value()});
      }
    }
    return sum;
  }

  /// A multiple of what the vector has beyond `weights_of` it: non-zero in exactly those columns
  /// whose `equation` it breaks.
  [[nodiscard]] IntegerVector leftover(const IntegerVector& vector,
                                       const Fractions& weights) const {
    return combine(weights.denominator, vector, -1, weighted_sum(weights.numerators));
  }

  /// The one equation of the span that holds this column, which is no pivot, and otherwise only
  /// pivots. Empty if the effort runs out.
  [[nodiscard]] std::optional<IntegerVector> equation(Column column, Effort& effort) const {
    std::vector<Integer> b;
    b.reserve(rank());
    for (const IntegerVector& row : rows_) {
      b.push_back(value_at(row, column));
    }
    const LiftableSystem system{echelon_.field(),
                                [&](auto residues) { return echelon_.solve_right(residues); },
                                [&](auto y) { return multiply(y, Side::right); }};
    const auto solution = lift_solution(system, b, effort);
    if (!solution) {
      return std::nullopt;
    }
    IntegerVector terms{{column, solution->denominator}};
    for (std::size_t i = 0; i < rank(); ++i) {
      terms.push_back({echelon_.pivot(i), -solution->numerators[i]});
    }
    normalise(terms);
    return terms;
  }

 private:
  enum class Side : std::uint8_t { left, right };

  /// y · M or M · y, for the M of `Echelon::solve_left`.
  [[nodiscard]] std::vector<Integer> multiply(std::span<const Integer> y, Side side) const {
    std::vector<ProductSum> sums(rank());
    for (std::size_t i = 0; i < rank(); ++i) {
      if (side == Side::left && y[i].is_zero()) {
        continue;
      }
      for (const auto& [column, value] : rows_[i]) {
        if (const Column j = echelon_.row_of(column); j != no_column) {
          sums[side == Side::left ? j : i].add(y[side == Side::left ? i : j], value);
        }
      }
    }
    std::vector<Integer> product(rank());
    std::ranges::transform(sums, product.begin(), &ProductSum::value);
    return product;
  }

  std::vector<IntegerVector> rows_;
  Echelon echelon_;
};

/// A basis of the vectors that lie in both spans: whenever a row of the second depends on the rows
/// before it, the part of that sum that comes from the first is in both.
inline std::vector<IntegerVector> intersect(const RowSpace& first,
                                            std::span<const IntegerVector> independent) {
  RowSpace both = first;
  std::vector<IntegerVector> common;
  for (const IntegerVector& row : independent) {
    if (!both.insert(row)) {
      Effort effort;
      const Fractions weights = both.weights_of(row, effort);
      common.push_back(both.weighted_sum(std::span(weights.numerators).first(first.rank())));
      make_primitive(common.back());
    }
  }
  return common;
}

}  // namespace langspan::algebra
