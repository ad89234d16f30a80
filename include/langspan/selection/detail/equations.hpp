#pragma once

// The plane of the examples under a small feature map, as short equations.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/algebra/null_space.hpp>
#include <langspan/algebra/shorten.hpp>
#include <langspan/core/random.hpp>
#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

/// The plane of vectors that fit in machine integers. The last column is the constant 1.
class SmallPlane {
 public:
  using Terms = std::vector<algebra::Term<std::int64_t>>;
  /// Appends the terms of example i, by rising column, but for the constant.
  using Features = std::function<void(std::size_t, Terms&)>;

  /// `levels` says how hard each feature is to read.
  SmallPlane(const Training& training, std::vector<std::uint32_t> levels, const Features& features)
      : levels_(std::move(levels)) {
    levels_.push_back(0);
    // A random mixture of the other examples needs every basis row but those that stand alone.
    std::vector<algebra::ProductSum> mixture(levels_.size());
    Random random(1);
    algebra::Echelon echelon;
    std::optional<algebra::EquationSet> settled;
    std::size_t idle = 0;
    Terms terms;
    algebra::IntegerVector vector;
    for (std::size_t i = 0; i < training.size() && basis_.size() < levels_.size(); ++i) {
      read_vector(features, i, terms, vector);
      // Elimination is slower than testing equations, which are worth finding once it idles.
      const bool fresh = !(settled && settled->hold_for(vector)) && echelon.insert(vector);
      if (fresh) {
        space_.insert(vector);
        basis_.push_back(i);
        settled.reset();
        idle = 0;
      } else if (++idle == 4 * levels_.size()) {
        settled.emplace(equations_of(space_));
      }
      if (!fresh || training.draws[i] > 1) {
        const Integer weight = 1 + random.below(1U << 20U);
        for (const auto& [column, value] : vector) {
          mixture[column].add(weight, value);
        }
      }
    }
    if (basis_.size() < levels_.size()) {
      equations_ = shortened(space_);
      find_lone(mixture);
    }
  }

  /// Sets `vector` to that of example i, with the constant. `terms` is scratch space.
  void read_vector(const Features& features, std::size_t i, Terms& terms,
                   algebra::IntegerVector& vector) const {
    terms.clear();
    features(i, terms);
    terms.push_back({static_cast<algebra::Column>(levels_.size() - 1), 1});
    vector.resize(terms.size());
    for (std::size_t j = 0; j < terms.size(); ++j) {
      vector[j] = {terms[j].column, terms[j].value};
    }
  }

  /// Those with small coefficients, simplest first.
  [[nodiscard]] const std::vector<algebra::IntegerVector>& equations() const { return equations_; }
  [[nodiscard]] const std::vector<algebra::IntegerVector>& basis() const { return space_.rows(); }

  /// The examples on which a dimension rests alone.
  [[nodiscard]] std::vector<std::size_t> lone() const {
    std::vector<std::size_t> examples;
    examples.reserve(lone_rows_.size());
    for (const std::size_t row : lone_rows_) {
      examples.push_back(basis_[row]);
    }
    return examples;
  }

  /// The equations that the lone examples break, as slips.
  [[nodiscard]] std::vector<Slip> slips(
      const std::function<double(const algebra::IntegerVector&)>& evidence) const {
    std::vector<Slip> found;
    if (lone_rows_.empty()) {
      return found;
    }
    algebra::RowSpace core;
    for (std::size_t row = 0; row < basis_.size(); ++row) {
      if (!std::ranges::binary_search(lone_rows_, row)) {
        core.insert(basis()[row]);
      }
    }
    const algebra::EquationSet narrow(shortened(core));
    for (const std::size_t row : lone_rows_) {
      narrow.for_each_broken(basis()[row], [&](std::size_t i) {
        found.push_back({.evidence = evidence(narrow.equations()[i]), .example = basis_[row]});
      });
    }
    return found;
  }

 private:
  static std::vector<algebra::IntegerVector> equations_of(const algebra::RowSpace& space) {
    return algebra::lift_easy_equations(space).easy;
  }

  [[nodiscard]] std::vector<algebra::IntegerVector> shortened(
      const algebra::RowSpace& space) const {
    return algebra::Shortener(equations_of(space), levels_).run();
  }

  void find_lone(const std::vector<algebra::ProductSum>& mixture) {
    algebra::IntegerVector vector;
    for (algebra::Column column = 0; column < mixture.size(); ++column) {
      if (!mixture[column].is_zero()) {
        vector.push_back({column, mixture[column].value()});
      }
    }
    const algebra::PrimeField& field = space_.echelon().field();
    std::vector<algebra::Residue> pivots(basis_.size());
    for (const auto& [column, value] : vector) {
      if (space_.echelon().is_pivot(column)) {
        pivots[space_.echelon().row_of(column)] = field.residue(value);
      }
    }
    const auto weights = space_.echelon().solve_left(pivots);
    for (std::size_t row = 0; row < weights.size(); ++row) {
      if (weights[row] == 0) {
        lone_rows_.push_back(row);
      }
    }
  }

  std::vector<std::uint32_t> levels_;
  algebra::RowSpace space_;
  std::vector<std::size_t> basis_;
  std::vector<std::size_t> lone_rows_;
  std::vector<algebra::IntegerVector> equations_;
};

inline SmallPlane::Features symbol_counts(const Training& training) {
  return [&training](std::size_t i, SmallPlane::Terms& terms) {
    for (const auto [symbol, count] : training.counts(i)) {
      terms.push_back({symbol, count});
    }
  };
}

inline SmallPlane count_plane(const Training& training) {
  return {training, std::vector<std::uint32_t>(training.symbols, 1), symbol_counts(training)};
}

/// "terms = 0" with the constant, which is in column `constant`, moved to the right and the first
/// weight positive. Empty if a number is too large to be anything but chance.
inline std::optional<Count> as_count(const algebra::IntegerVector& terms, std::size_t constant) {
  Count count;
  const int sign = terms.empty() ? 1 : terms.front().value.sign();
  for (const auto& [column, value] : terms) {
    if (abs(value) > (column == constant ? INT32_MAX : Form::heaviest)) {
      return std::nullopt;
    }
    if (const auto weight = sign * value.convert_to<std::int64_t>(); column == constant) {
      count.constant = -weight;
    } else {
      count.form.add(column, weight);
    }
  }
  return count.form.symbols.empty() ? std::nullopt : std::optional(count);
}

}  // namespace langspan::choice
