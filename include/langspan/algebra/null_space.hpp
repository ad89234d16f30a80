#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <langspan/algebra/equation_set.hpp>
#include <langspan/algebra/probe.hpp>
#include <langspan/algebra/row_space.hpp>

namespace langspan::algebra {

/// The equations of a span, one for each column that is not a pivot, in two kinds.
struct LiftedEquations {
  /// Those with small coefficients, from the highest column down, checked over the integers.
  std::vector<IntegerVector> easy;
  /// The columns of the others. Until a plane has filled, theirs can have thousands of bits.
  std::vector<Column> hard;
};

namespace detail {

/// Guesses each equation from its residues modulo the one prime. A failed guess is empty.
inline std::vector<IntegerVector> guess_equations(const Echelon& echelon) {
  constexpr std::size_t budget = 2'000'000'000;
  std::vector<IntegerVector> guesses(echelon.columns());
  const auto reduced = echelon.reduced_rows(budget);
  if (!reduced) {
    return guesses;
  }
  std::vector<ModularVector> by_column(echelon.columns());
  for (Column pivot = 0; pivot < echelon.columns(); ++pivot) {
    if (echelon.is_pivot(pivot)) {
      (*reduced)[echelon.row_of(pivot)].for_each(
          [&](Column column, Residue value) { by_column[column].push_back({pivot, value}); });
    }
  }
  std::vector<Integer> residues;
  for (Column column = 0; column < echelon.columns(); ++column) {
    residues.clear();
    for (const auto term : by_column[column]) {
      residues.emplace_back(term.value);
    }
    const auto guess = reconstruct(residues, echelon.field().prime());
    if (guess && !echelon.is_pivot(column)) {
      guesses[column].push_back({column, guess->denominator});
      for (std::size_t i = 0; i < residues.size(); ++i) {
        guesses[column].push_back({by_column[column][i].column, -guess->numerators[i]});
      }
    }
  }
  return guesses;
}

/// Empties the guesses that some row breaks.
inline void discard_wrong(std::vector<IntegerVector>& guesses, const RowSpace& space) {
  std::vector<IntegerVector> made;
  std::ranges::copy_if(guesses, std::back_inserter(made), [](const auto& g) { return !g.empty(); });
  const EquationSet set(std::move(made));
  for (const IntegerVector& row : space.rows()) {
    set.for_each_broken(row, [&](std::size_t i) { guesses[set.equations()[i][0].column].clear(); });
  }
}

}  // namespace detail

inline LiftedEquations lift_easy_equations(const RowSpace& space) {
  const Echelon& echelon = space.echelon();
  std::vector<IntegerVector> guesses = detail::guess_equations(echelon);
  detail::discard_wrong(guesses, space);

  // Coefficients of up to about 120 bits get a second chance, while that is cheap and pays.
  const std::size_t digits = 248 / bit_length(echelon.field().prime());
  std::size_t affordable = 400'000'000 / (echelon.size() + 64 * echelon.rank() + 1);
  std::size_t failures = 0;
  LiftedEquations lifted;
  for (auto column = static_cast<Column>(echelon.columns()); column-- > 0;) {
    if (echelon.is_pivot(column)) {
      continue;
    }
    IntegerVector& equation = guesses[column];
    if (equation.empty() && failures < 4 && affordable >= digits) {
      Effort effort{.most = digits};
      equation = space.equation(column, effort).value_or(IntegerVector{});
      failures = equation.empty() ? failures + 1 : 0;
      affordable -= effort.spent;
    }
    if (equation.empty()) {
      lifted.hard.push_back(column);
    } else {
      lifted.easy.push_back(std::move(equation));
    }
  }
  return lifted;
}

/// Decides the hard equations of a span, exactly, lifting no more of them than pays. A vector that
/// passes the probe is certified by writing it as a sum of rows; once that has cost as much as
/// lifting the equations would have, they are lifted. Safe to call from several threads.
class HardEquations {
 public:
  /// Refers to the span.
  HardEquations(const RowSpace& space, std::vector<Column> columns)
      : space_(&space), columns_(std::move(columns)), next_attempt_(columns_.size()) {
    if (!columns_.empty()) {
      probe_ = Probe(space.echelon());
    }
  }

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

  /// For a vector that satisfies the easy equations, whether it is in the span.
  [[nodiscard]] bool hold_for(const IntegerVector& vector) const {
    if (columns_.empty()) {
      return true;
    }
    if (!probe_.passes(vector)) {
      return false;
    }
    if (const auto all = lifted_if_due()) {
      return all->hold_for(vector);
    }
    return certified_leftover(vector).empty();
  }

  /// The column of an equation that a vector outside the span breaks.
  [[nodiscard]] Column broken_column(const IntegerVector& vector) const {
    const Column leading = space_->echelon().leading_column(vector);
    return leading != no_column ? leading : certified_leftover(vector).back().column;
  }

  /// Lifts the equation on first use.
  [[nodiscard]] const IntegerVector& equation(Column column) const {
    const std::scoped_lock lock(mutex_);
    Effort effort;
    lift(column, effort);
    return lifted_.at(column);
  }

 private:
  [[nodiscard]] IntegerVector certified_leftover(const IntegerVector& vector) const {
    Effort effort;
    IntegerVector leftover = space_->leftover(vector, space_->weights_of(vector, effort));
    const std::scoped_lock lock(mutex_);
    spent_ += effort.spent - 1;  // one digit costs no more than testing the lifted equations
    return leftover;
  }

  bool lift(Column column, Effort& effort) const {
    if (lifted_.contains(column)) {
      return true;
    }
    auto equation = space_->equation(column, effort);
    return equation && lifted_.emplace(column, std::move(*equation)).second;
  }

  std::shared_ptr<const EquationSet> lifted_if_due() const {
    const std::scoped_lock lock(mutex_);
    if (!all_ && spent_ >= next_attempt_) {
      next_attempt_ = 2 * spent_;
      Effort effort{.most = spent_};
      if (std::ranges::all_of(columns_, [&](Column column) { return lift(column, effort); })) {
        std::vector<IntegerVector> equations;
        equations.reserve(columns_.size());
        for (const Column column : columns_) {
          equations.push_back(lifted_.at(column));
        }
        all_ = std::make_shared<const EquationSet>(std::move(equations));
      }
    }
    return all_;
  }

  const RowSpace* space_;
  std::vector<Column> columns_;
  Probe probe_;
  mutable std::mutex mutex_;
  mutable std::map<Column, IntegerVector> lifted_;
  mutable std::shared_ptr<const EquationSet> all_;
  mutable std::size_t spent_ = 0;
  mutable std::size_t next_attempt_;
};

}  // namespace langspan::algebra
