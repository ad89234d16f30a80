#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <langspan/algebra/null_space.hpp>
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
    std::vector<std::uint32_t> uses(index.size());
    for (const algebra::IntegerVector& row : rows_) {
      for (const auto& term : row) {
        ++uses[term.column];
      }
    }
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
    const std::vector<algebra::IntegerVector> narrow = restricted_to(simple);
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

  /// The rows in these columns alone, renumbered in this order.
  [[nodiscard]] std::vector<algebra::IntegerVector> restricted_to(
      std::span<const algebra::Column> columns) const {
    std::vector<algebra::Column> place(index.size(), algebra::no_column);
    for (algebra::Column i = 0; i < columns.size(); ++i) {
      place[columns[i]] = i;
    }
    std::vector<algebra::IntegerVector> narrow(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      for (const auto& [column, value] : rows_[i]) {
        if (place[column] != algebra::no_column) {
          narrow[i].push_back({place[column], value});
        }
      }
      algebra::normalise(narrow[i]);
    }
    return narrow;
  }

  /// Lets each row bring its `count` rarest columns that no other has brought.
  bool eliminate(std::span<const std::uint32_t> uses, std::size_t count,
                 algebra::PrimeField field) {
    const auto rarity = [&](algebra::Column column) { return std::pair(uses[column], column); };
    std::vector<bool> taken(index.size());
    rare_.clear();
    for (const algebra::IntegerVector& row : rows_) {
      std::vector<algebra::Column> free;
      for (const auto& term : row) {
        if (!taken[term.column]) {
          free.push_back(term.column);
        }
      }
      std::vector<algebra::Column> rarest(std::min(count, free.size()));
      std::ranges::partial_sort_copy(free, rarest, {}, rarity, rarity);
      for (const algebra::Column column : rarest) {
        taken[column] = true;
        rare_.push_back(column);
      }
    }
    std::ranges::sort(rare_, std::greater{}, rarity);  // pivots come from the end
    echelon_ = algebra::Echelon(field);
    return std::ranges::all_of(restricted_to(rare_),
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
