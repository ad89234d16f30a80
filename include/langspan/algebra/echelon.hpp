#pragma once

#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include <langspan/algebra/modular_row.hpp>
#include <langspan/core/hash.hpp>
#include <langspan/core/limits.hpp>

namespace langspan::algebra {

inline constexpr Limit elimination_limit{
    .what = "numbers held in the elimination of a plane (about rank times features)",
    .most = 250'000'000,
    .advice = "the examples do not lie in a small plane; use a kernel with fewer features"};

inline Residue arbitrary_residue(Column column, const PrimeField& field) {
  return field.reduce(mix(column + std::uint64_t{1}));
}

/// Gaussian elimination modulo a prime, a row at a time, kept as the factors of B = LU for the
/// rows B inserted so far. Rows that are independent here are independent over the rationals.
///
/// A row's pivot is its highest column. If columns are numbered as they appear, a row with a new
/// column therefore needs no elimination, and sparse rows stay sparse.
class Echelon {
 public:
  explicit Echelon(PrimeField field = PrimeField()) : field_(field) {}

  [[nodiscard]] const PrimeField& field() const { return field_; }
  [[nodiscard]] std::size_t rank() const { return rows_.size(); }
  [[nodiscard]] std::size_t columns() const { return row_of_.size(); }
  [[nodiscard]] Column pivot(std::size_t row) const { return rows_[row].pivot; }
  [[nodiscard]] bool is_pivot(Column column) const {
    return column < columns() && row_of_[column] != no_column;
  }
  /// The row whose pivot this is, or `no_column`.
  [[nodiscard]] Column row_of(Column column) const { return row_of_[column]; }
  /// The memory held, in residues. One elimination takes about as many steps.
  [[nodiscard]] std::size_t size() const { return size_ + columns(); }

  /// Adds the vector unless it is in the span.
  bool insert(const IntegerVector& vector) {
    if (vector.empty()) {
      return false;
    }
    row_of_.resize(std::max<std::size_t>(columns(), vector.back().column + std::size_t{1}),
                   no_column);
    ModularVector multipliers;
    ModularVector rest = residues(vector);
    if (!rest.empty() && is_pivot(rest.back().column)) {
      std::vector<std::uint64_t> sums = spread(rest);
      const Column leading = eliminate(sums, multipliers);
      rest.clear();
      for (Column column = 0; leading != no_column && column <= leading; ++column) {
        if (const Residue value = field_.reduce(sums[column]); value != 0) {
          rest.push_back({column, value});
        }
      }
    }
    if (rest.empty()) {
      return false;
    }
    const auto [pivot, value] = rest.back();
    rest.pop_back();
    Row row{pivot, field_.invert(value), ModularRow(std::move(rest)),
            ModularRow(std::move(multipliers))};
    elimination_limit.require(size_ += row.upper.size() + row.lower.size());
    row_of_[pivot] = static_cast<Column>(rank());
    rows_.push_back(std::move(row));
    return true;
  }

  /// The column that would become a pivot if the vector were inserted, or `no_column`.
  [[nodiscard]] Column leading_column(const IntegerVector& vector) const {
    const ModularVector terms = residues(vector);
    if (terms.empty() || !is_pivot(terms.back().column)) {
      return terms.empty() ? no_column : terms.back().column;
    }
    std::vector<std::uint64_t> sums = spread(terms);
    ModularVector multipliers;
    return eliminate(sums, multipliers);
  }

  // For the next two, M is the square part of B in the pivot columns, taken in the rows' order.

  /// y with y · M = b.
  [[nodiscard]] std::vector<Residue> solve_left(std::span<const Residue> b) const {
    std::vector<std::uint64_t> sums(columns());
    for (std::size_t i = 0; i < rank(); ++i) {
      sums[pivot(i)] = b[i];
    }
    ModularVector multipliers;
    while (eliminate(sums, multipliers) != no_column) {
      sums.pop_back();
    }
    sums.assign(rank(), 0);
    for (const auto [row, multiplier] : multipliers) {
      sums[row] = multiplier;
    }
    std::vector<Residue> y(rank());
    for (std::size_t i = rank(); i-- > 0;) {
      y[i] = field_.reduce(sums[i]);
      if (y[i] != 0) {
        rows_[i].lower.add_to(sums, field_.negate(y[i]), field_);
      }
    }
    return y;
  }

  /// y with M · y = b.
  [[nodiscard]] std::vector<Residue> solve_right(std::span<const Residue> b) const {
    std::vector<Residue> y(rank());
    for (std::size_t i = 0; i < rank(); ++i) {
      y[i] = field_.reduce(std::uint64_t{b[i]} + field_.negate(rows_[i].lower.dot(y, field_)));
    }
    std::vector<Residue> by_column(columns());
    back_substitute(y, by_column);
    for (std::size_t i = 0; i < rank(); ++i) {
      y[i] = by_column[pivot(i)];
    }
    return y;
  }

  /// A pseudo-random equation that all rows satisfy, by column.
  [[nodiscard]] std::vector<Residue> random_equation() const {
    std::vector<Residue> equation(columns());
    for (Column column = 0; column < columns(); ++column) {
      equation[column] = arbitrary_residue(column, field_);
    }
    back_substitute(std::vector<Residue>(rank()), equation);
    return equation;
  }

  /// For each row of the reduced echelon form, its terms in columns that are not pivots. Empty if
  /// that would take more than `budget` steps.
  [[nodiscard]] std::optional<std::vector<ModularRow>> reduced_rows(std::size_t budget) const {
    std::vector<ModularRow> reduced(rank());
    std::vector<std::uint64_t> sums(columns());
    std::vector<Column> touched;
    std::size_t steps = 0;
    for (Column column = 0; column < columns(); ++column) {
      if (!is_pivot(column)) {
        continue;
      }
      const Row& row = rows_[row_of_[column]];
      // A few terms are gathered from a list of them, and many by a sweep over all columns.
      bool sweep = false;
      touched.clear();
      row.upper.for_each([&](Column lower, Residue value) {
        if (!is_pivot(lower)) {
          sums[lower] = field_.accumulate(sums[lower], value, 1);
          touched.push_back(lower);
          return;
        }
        const ModularRow& other = reduced[row_of_[lower]];
        other.add_to(sums, field_.negate(value), field_);
        steps += other.size();
        sweep = sweep || touched.size() + other.size() > column / 4;
        if (!sweep) {
          other.for_each([&](Column free, Residue) { touched.push_back(free); });
        }
      });
      if (sweep) {
        touched.resize(column);
        std::iota(touched.begin(), touched.end(), 0);
      }
      reduced[row_of_[column]] = gather(sums, touched, row.inverse);
      steps += touched.size() + 64 * reduced[row_of_[column]].size();
      if (steps > budget) {
        return std::nullopt;
      }
    }
    return reduced;
  }

 private:
  struct Row {
    Column pivot;
    Residue inverse;   // of the value at the pivot
    ModularRow upper;  // the rest of the row of U, by column
    ModularRow lower;  // the row of L without its diagonal, by row
  };

  [[nodiscard]] ModularVector residues(const IntegerVector& vector) const {
    ModularVector terms;
    terms.reserve(vector.size());
    for (const auto& [column, value] : vector) {
      if (const Residue residue = field_.residue(value); residue != 0) {
        terms.push_back({column, residue});
      }
    }
    return terms;
  }

  static std::vector<std::uint64_t> spread(const ModularVector& terms) {
    std::vector<std::uint64_t> sums(terms.back().column + std::size_t{1});
    for (const auto [column, value] : terms) {
      sums[column] = value;
    }
    return sums;
  }

  /// Takes the listed sums, times the factor, and leaves zeros.
  [[nodiscard]] ModularRow gather(std::span<std::uint64_t> sums, std::span<const Column> listed,
                                  Residue factor) const {
    ModularVector terms;
    for (const Column column : listed) {
      if (const Residue value = field_.reduce(std::exchange(sums[column], 0)); value != 0) {
        terms.push_back({column, field_.multiply(value, factor)});
      }
    }
    return ModularRow(std::move(terms));
  }

  /// Drops the highest columns, subtracting rows of U, until one is neither zero nor a pivot.
  Column eliminate(std::vector<std::uint64_t>& sums, ModularVector& multipliers) const {
    for (; !sums.empty(); sums.pop_back()) {
      const auto column = static_cast<Column>(sums.size() - 1);
      const Residue value = sums.back() == 0 ? 0 : field_.reduce(sums.back());
      if (value == 0) {
        continue;
      }
      if (!is_pivot(column)) {
        return column;
      }
      const Row& row = rows_[row_of_[column]];
      const Residue multiplier = field_.multiply(value, row.inverse);
      multipliers.push_back({row_of_[column], multiplier});
      row.upper.add_to(sums, field_.negate(multiplier), field_);
    }
    return no_column;
  }

  /// Sets the pivot columns of x so that U · x = b.
  void back_substitute(std::span<const Residue> b, std::span<Residue> x) const {
    for (Column column = 0; column < columns(); ++column) {
      if (const Column i = row_of_[column]; i != no_column) {
        const std::uint64_t rest =
            std::uint64_t{b[i]} + field_.negate(rows_[i].upper.dot(x, field_));
        x[column] = field_.multiply(field_.reduce(rest), rows_[i].inverse);
      }
    }
  }

  PrimeField field_;
  std::vector<Row> rows_;
  std::vector<Column> row_of_;
  std::size_t size_ = 0;
};

}  // namespace langspan::algebra
