#pragma once

#include <algorithm>
#include <vector>

#include <langspan/algebra/null_space.hpp>
#include <langspan/algebra/rare_columns.hpp>
#include <langspan/hulls/detail/plane_columns.hpp>

namespace langspan::detail {

/// A plane that its examples have not filled, with far more features than basis strings, has huge
/// equations and takes long to eliminate. But a few rare columns already tell its rows apart, and
/// eliminating only those is enough to prove that a string lies outside.
class PlaneSketch : public PlaneColumns {
 public:
  using PlaneColumns::PlaneColumns;

  static bool may_pay(std::size_t rank, std::uint64_t examples) {
    return rank >= 100 && rank <= 10'000 && 2 * rank >= examples;
  }

  /// False if the matrix is not that wide, or its rows could not be shown to be independent.
  bool build(FeatureMatrix matrix, algebra::PrimeField field) {
    index = std::move(matrix.index);
    rows_ = std::move(matrix.rows);
    const algebra::ColumnUses uses = algebra::column_uses(rows_, index.size());
    const std::size_t rank = rows_.size();
    if (index.size() < 8 * rank || rank * rank * index.size() < 100'000'000 ||
        std::ranges::count(uses, 0) > 0 ||
        !(eliminate(uses, 2, field) || eliminate(uses, 8, field))) {
      return false;
    }
    make_probe();
    return true;
  }

  [[nodiscard]] const std::vector<algebra::IntegerVector>& rows() const { return rows_; }

  /// True only for a point outside the plane, and almost surely for each.
  [[nodiscard]] bool excludes(const Point& point) const { return !probe_.passes(point.row); }

  /// The simplest feature in which an excluded point differs from the sum of rows that agrees with
  /// it in the rare columns.
  [[nodiscard]] algebra::Column broken_column(const Point& point) const {
    const algebra::PrimeField& field = echelon_.field();
    std::vector<algebra::Residue> at_pivots(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      at_pivots[i] = field.residue(algebra::value_at(point.row, pivot(i)));
    }
    const std::vector<algebra::Residue> weights = echelon_.solve_left(at_pivots);
    std::vector<std::uint64_t> sums(index.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      for (const auto& [column, value] : rows_[i]) {
        sums[column] = field.accumulate(sums[column], weights[i], field.residue(value));
      }
    }

    algebra::Column simplest = algebra::no_column;
    for (algebra::Column column = 0; column < sums.size(); ++column) {
      if ((simplest == algebra::no_column || order.simpler(index[column], index[simplest])) &&
          !FeatureIndex::is_constant(index[column]) &&
          field.reduce(sums[column]) != field.residue(algebra::value_at(point.row, column))) {
        simplest = column;
      }
    }
    return simplest;
  }

  /// The equations among features of at most one symbol, which are the ones worth reading.
  [[nodiscard]] std::vector<algebra::IntegerVector> simple_equations() const {
    std::vector<algebra::Column> simple;
    for (algebra::Column column = 0; column < index.size(); ++column) {
      if (index[column].symbols().size() <= 1) {
        simple.push_back(column);
      }
    }
    if (simple.size() > 2 * rows_.size()) {
      return {};
    }
    std::ranges::sort(simple, [&](auto a, auto b) { return order.simpler(index[b], index[a]); });
    const std::vector<algebra::IntegerVector> narrow =
        algebra::restricted(rows_, simple, index.size());
    algebra::RowSpace space(echelon_.field());
    for (const algebra::IntegerVector& row : narrow) {
      space.try_insert(row);
    }

    // The prime may have hidden a row, so every equation is tried on all of them.
    std::vector<algebra::IntegerVector> equations = algebra::lift_easy_equations(space).easy;
    const algebra::EquationSet candidates(equations);
    for (const algebra::IntegerVector& row : narrow) {
      candidates.for_each_broken(row, [&](std::size_t i) { equations[i].clear(); });
    }
    std::erase(equations, algebra::IntegerVector{});
    for (algebra::IntegerVector& equation : equations) {
      for (auto& term : equation) {
        term.column = simple[term.column];
      }
      algebra::normalise(equation);
    }
    return equations;
  }

 private:
  [[nodiscard]] algebra::Column pivot(std::size_t row) const { return rare_[echelon_.pivot(row)]; }

  bool eliminate(const algebra::ColumnUses& uses, std::size_t count, algebra::PrimeField field) {
    rare_ = algebra::rare_columns(rows_, uses, count);
    echelon_ = algebra::Echelon(field);
    return std::ranges::all_of(algebra::restricted(rows_, rare_, index.size()),
                               [&](const auto& row) { return echelon_.insert(row); });
  }

  void make_probe() {
    const algebra::PrimeField& field = echelon_.field();
    std::vector<algebra::Residue> equation(index.size());
    for (algebra::Column column = 0; column < index.size(); ++column) {
      equation[column] = algebra::arbitrary_residue(column, field);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      equation[pivot(i)] = 0;
    }
    const algebra::Probe rest(field, equation);
    std::vector<algebra::Residue> owed(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      owed[i] = field.negate(rest.value(rows_[i]));
    }
    const std::vector<algebra::Residue> at_pivots = echelon_.solve_right(owed);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      equation[pivot(i)] = at_pivots[i];
    }
    probe_ = algebra::Probe(field, std::move(equation));
  }

  std::vector<algebra::IntegerVector> rows_;
  std::vector<algebra::Column> rare_;  // the columns of the echelon form
  algebra::Echelon echelon_;
  algebra::Probe probe_;
};

}  // namespace langspan::detail
