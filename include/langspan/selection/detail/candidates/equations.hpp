#pragma once

// The plane and the lattice of a table of features, as short equations and congruences.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/algebra/null_space.hpp>
#include <langspan/algebra/shorten.hpp>
#include <langspan/constraints/linear_rule.hpp>
#include <langspan/core/random.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

/// The row space of a table, whose last column is the constant, and the rows that it rests on.
class Equations {
 public:
  Equations(const Training& training, const FeatureTable& table)
      : training_(&training), table_(&table) {
    for (const Word& feature : table.features) {
      // Counts of longer patterns, and results of operations, are harder to read.
      levels_.push_back(feature.size() > key_header + 1 || feature[0] > 0 ? 2 : 1);
    }
    levels_.push_back(0);
    // A random mixture of the other rows needs every basis row but those that stand alone.
    std::vector<algebra::ProductSum> mixture(levels_.size());
    Random random(1);
    algebra::Echelon echelon;
    std::optional<algebra::EquationSet> settled;
    std::size_t idle = 0;
    algebra::IntegerVector vector;
    for (std::size_t i = 0; i < table.rows() && basis_.size() < levels_.size(); ++i) {
      if (!read_row(i, vector)) {
        continue;
      }
      // Elimination is slower than testing equations, which are worth finding once it idles.
      const bool fresh = !(settled && settled->hold_for(vector)) && echelon.insert(vector);
      if (fresh) {
        space_.insert(vector);
        basis_.push_back(i);
        settled.reset();
        idle = 0;
      } else if (++idle == 4 * levels_.size()) {
        settled.emplace(algebra::lift_easy_equations(space_).easy);
      }
      if (!fresh || training.draws[i] > 1) {
        const Integer weight = 1 + random.below(1U << 20U);
        for (const auto& [column, value] : vector) {
          mixture[column].add(weight, value);
        }
      }
    }
    if (!basis_.empty() && basis_.size() < levels_.size()) {
      equations_ = shortened(space_);
      find_lone_rows(mixture);
    }
  }

  /// Simplest first, but for those that only say that a feature is absent.
  [[nodiscard]] std::vector<Condition> conditions(double least_evidence = 0) const {
    std::vector<Condition> found;
    for (const algebra::IntegerVector& terms : equations_) {
      if (const auto condition = as_condition(terms);
          condition && evidence(terms) > least_evidence) {
        found.push_back(*condition);
      }
    }
    return found;
  }

  /// `keep` picks the equations that are worth saying.
  [[nodiscard]] Proposals propose(const std::function<bool(const Condition&)>& keep) const {
    const Calibration calibration{.chance = chance_level(0), .near_misses = near_misses()};
    return calibration.propose(*training_, [&](double level) {
      Rules rules;
      for (const Condition& condition : conditions(level)) {
        if (keep(condition)) {
          rules.push_back(LinearRule::make(table_->map, condition));
        }
      }
      return rules;
    });
  }

  /// The congruences that are no accident.
  [[nodiscard]] Rules congruences() const {
    constexpr int largest_modulus = 256;
    Rules rules;
    for (const auto& [terms, modulus] : all_congruences()) {
      auto condition = as_condition(terms);
      if (!condition || modulus > largest_modulus) {
        continue;
      }
      const auto m = modulus.convert_to<std::int64_t>();
      *condition = {condition->terms, Test::congruent, (condition->constant % m + m) % m, m};
      // An example obeys by chance once in m times.
      const double tests = std::min(rarest(terms), spare(basis_.size()));
      if (tests * std::log(m) > chance_level(3 * std::pow(table_->used().size(), 2))) {
        rules.push_back(LinearRule::make(table_->map, *condition));
      }
    }
    return rules;
  }

 private:
  bool read_row(std::size_t index, algebra::IntegerVector& vector) const {
    const auto row = table_->row(index);
    vector.resize(row.size() + 1);
    for (std::size_t j = 0; j < row.size(); ++j) {
      vector[j] = {row[j].column, row[j].value};
    }
    vector.back() = {static_cast<algebra::Column>(table_->columns()), table_->scales[index]};
    return table_->scales[index] != 0;
  }

  [[nodiscard]] double spare(std::size_t fitted) const {
    return static_cast<double>(training_->total) - static_cast<double>(fitted);
  }

  [[nodiscard]] double rarest(const algebra::IntegerVector& terms) const {
    std::uint64_t least = training_->total;
    for (const auto& term : terms) {
      least =
          term.column < table_->columns() ? std::min(least, table_->support[term.column]) : least;
    }
    return static_cast<double>(least);
  }

  /// An equation is known as well as its rarest feature is, and each term can fit one example.
  [[nodiscard]] double evidence(const algebra::IntegerVector& terms) const {
    return terms.size() < 2 ? 0 : std::clamp(spare(terms.size()), 0.0, rarest(terms));
  }

  /// With the constant on the right and the first weight positive. Empty if a number is too large
  /// to be anything but chance.
  [[nodiscard]] std::optional<Condition> as_condition(const algebra::IntegerVector& terms) const {
    Condition condition;
    const int sign = terms.empty() ? 1 : terms.front().value.sign();
    for (const auto& [column, value] : terms) {
      const bool constant = column == table_->columns();
      if (abs(value) > (constant ? INT32_MAX : Condition::heaviest)) {
        return std::nullopt;
      }
      if (const auto weight = sign * value.convert_to<std::int64_t>(); constant) {
        condition.constant = -weight;
      } else {
        condition.terms.push_back({table_->features[column], weight});
      }
    }
    return condition.terms.empty() ? std::nullopt : std::optional(condition);
  }

  [[nodiscard]] std::vector<algebra::IntegerVector> shortened(
      const algebra::RowSpace& space) const {
    return algebra::Shortener(algebra::lift_easy_equations(space).easy, levels_).run();
  }

  void find_lone_rows(const std::vector<algebra::ProductSum>& mixture) {
    const algebra::Echelon& echelon = space_.echelon();
    std::vector<algebra::Residue> pivots(basis_.size());
    for (algebra::Column column = 0; column < mixture.size(); ++column) {
      if (!mixture[column].is_zero() && echelon.is_pivot(column)) {
        pivots[echelon.row_of(column)] = echelon.field().residue(mixture[column].value());
      }
    }
    const auto weights = echelon.solve_left(pivots);
    for (std::size_t row = 0; row < weights.size(); ++row) {
      if (weights[row] == 0) {
        lone_rows_.push_back(row);
      }
    }
  }

  /// The equations that the lone rows break.
  [[nodiscard]] std::vector<NearMiss> near_misses() const {
    std::vector<NearMiss> found;
    if (lone_rows_.empty()) {
      return found;
    }
    algebra::RowSpace core;
    for (std::size_t row = 0; row < basis_.size(); ++row) {
      if (!std::ranges::binary_search(lone_rows_, row)) {
        core.insert(space_.rows()[row]);
      }
    }
    const algebra::EquationSet narrow(shortened(core));
    for (const std::size_t row : lone_rows_) {
      narrow.for_each_broken(space_.rows()[row], [&](std::size_t i) {
        found.push_back({evidence(narrow.equations()[i]), basis_[row]});
      });
    }
    return found;
  }

  /// Few rows are needed to fix a lattice, so only those that break a congruence are inserted.
  [[nodiscard]] std::vector<algebra::Congruence> all_congruences() const {
    if (std::ranges::any_of(table_->scales, [](std::int64_t scale) { return scale > 1; })) {
      return {};
    }
    algebra::IntegerLattice lattice;
    for (const algebra::IntegerVector& row : space_.rows()) {
      lattice.insert(row);
    }
    std::vector<algebra::Congruence> found = lattice.congruences();
    algebra::IntegerVector vector;
    for (std::size_t i = 0; i < table_->rows() && !found.empty(); ++i) {
      if (read_row(i, vector) &&
          !std::ranges::all_of(found, [&](const auto& c) { return c.holds_for(vector); })) {
        lattice.insert(vector);
        found = lattice.congruences();
      }
    }
    return found;
  }

  const Training* training_;
  const FeatureTable* table_;
  std::vector<std::uint32_t> levels_;
  algebra::RowSpace space_;
  std::vector<std::size_t> basis_;
  std::vector<std::size_t> lone_rows_;
  std::vector<algebra::IntegerVector> equations_;
};

}  // namespace langspan::selection
