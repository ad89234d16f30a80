#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/algebra/echelon.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/core/random.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/detail/feature_index.hpp>

namespace langspan::detail {

inline constexpr Limit noisy_terms_limit{
    .what = "features of the distinct examples of a plane with noise, counted once for each",
    .most = 40'000'000,
    .advice = "learn from a sample of the examples, or use a kernel with fewer features"};

/// Looks for a few examples whose removal lowers the rank. To find the fewest is NP-hard. But in a
/// basis with no more wrong examples than it must have, the right ones span the true plane, and so
/// only wrong examples have a coordinate along a wrong one. Random bases are tried until none has a
/// coordinate that few enough examples use. All this is modulo a prime, and only chooses examples.
class OutlierSearch {
 public:
  OutlierSearch(const Sample& examples, const AnyFeatureMap& map, Shape shape,
                const Progress& progress)
      : progress_(&progress) {
    Interner<Symbol> distinct;
    FeatureVector vector;
    std::size_t terms = 0;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      row_of_.push_back(distinct.intern(examples.strings[i]));
      if (row_of_.back() == rows_.size()) {
        map.features(examples[i], vector);
        rows_.push_back(residues_of(index_.intern_row(vector, shape)));
        weights_.push_back(0);
        noisy_terms_limit.require(terms += rows_.back().size());
      }
      ++weights_[row_of_.back()];
    }
  }

  /// For each example, whether it is among the at most `budget` that are left out.
  std::vector<bool> run(std::size_t budget) {
    constexpr std::size_t most_failures = 300;
    constexpr std::size_t most_wasted_steps = 1'000'000'000;
    budget_ = budget;
    for (std::size_t failures = 0; budget_ > 0;) {
      progress_->step("examples left out", budget - budget_);
      if (try_random_basis()) {
        failures = steps_ = 0;
      } else if (++failures == most_failures || steps_ > most_wasted_steps) {
        if (!try_rare_features()) {
          break;
        }
        failures = steps_ = 0;
      }
    }
    std::vector<bool> left_out;
    left_out.reserve(row_of_.size());
    for (const std::uint32_t row : row_of_) {
      left_out.push_back(weights_[row] == 0);
    }
    return left_out;
  }

 private:
  /// Rows without which the rank is lower.
  using Group = std::vector<std::uint32_t>;

  [[nodiscard]] algebra::ModularVector residues_of(const algebra::IntegerVector& row) const {
    algebra::ModularVector residues;
    residues.reserve(row.size());
    for (const auto& [column, value] : row) {
      residues.push_back({column, field_.residue(value)});
    }
    return residues;
  }

  static algebra::IntegerVector integers_of(const algebra::ModularVector& row) {
    algebra::IntegerVector integers;
    for (const auto& [column, residue] : row) {
      if (residue != 0) {
        integers.push_back({column, residue});
      }
    }
    return integers;
  }

  /// The dot product of the row with an equation that has a residue for every column.
  [[nodiscard]] algebra::Residue value(std::uint32_t row,
                                       std::span<const algebra::Residue> equation) const {
    boost::uint128_type sum = 0;
    for (const auto& [column, residue] : rows_[row]) {
      sum += static_cast<boost::uint128_type>(std::uint64_t{residue} * equation[column]);
    }
    return static_cast<algebra::Residue>(sum % field_.prime());
  }

  /// A vector that fails it is outside the span; one that passes is very probably inside.
  [[nodiscard]] std::vector<algebra::Residue> random_equation(const algebra::Echelon& basis) const {
    std::vector<algebra::Residue> equation = basis.random_equation();
    while (equation.size() < index_.size()) {
      equation.push_back(
          algebra::arbitrary_residue(static_cast<algebra::Column>(equation.size()), field_));
    }
    return equation;
  }

  /// The rows that are left, in the order in which random draws of examples would meet them.
  std::vector<std::uint32_t> draw_order() {
    std::vector<std::pair<double, std::uint32_t>> times;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      if (weights_[row] > 0) {
        times.emplace_back(-std::log1p(-random_.unit()) / static_cast<double>(weights_[row]), row);
      }
    }
    std::ranges::sort(times);
    steps_ += 100 * times.size();
    std::vector<std::uint32_t> order(times.size());
    std::ranges::transform(times, order.begin(), [](const auto& time) { return time.second; });
    return order;
  }

  algebra::Echelon random_basis() {
    algebra::Echelon basis(field_);
    std::vector<algebra::Residue> probe = random_equation(basis);
    for (const std::uint32_t row : draw_order()) {
      if (basis.rank() == rank_) {
        break;
      }
      steps_ += 4 * rows_[row].size();
      if (value(row, probe) != 0) {
        steps_ += basis.size();
        if (!basis.insert(integers_of(rows_[row]))) {
          probe = random_equation(basis);
        }
      }
    }
    rank_ = basis.rank();
    return basis;
  }

  /// The coordinates that few of a sample of the rows use, rarest first.
  std::vector<std::size_t> rare_coordinates(const algebra::Echelon& basis) {
    constexpr std::size_t draws = 48;
    std::vector<std::size_t> uses(basis.rank());
    for (std::size_t draw = 0; draw < draws; ++draw) {
      const std::uint32_t row = row_of_[random_.below(row_of_.size())];
      if (weights_[row] == 0) {
        continue;
      }
      std::vector<algebra::Residue> at_pivots(basis.rank());
      for (const auto& [column, residue] : rows_[row]) {
        if (basis.is_pivot(column)) {
          at_pivots[basis.row_of(column)] = residue;
        }
      }
      std::ranges::transform(
          uses, basis.solve_left(at_pivots), uses.begin(),
          [](std::size_t count, algebra::Residue times) { return count + (times != 0 ? 1 : 0); });
    }
    steps_ += draws * (basis.size() + 50 * basis.rank());

    const std::size_t expected = draws * budget_ / row_of_.size();
    std::vector<std::size_t> rare(basis.rank());
    std::iota(rare.begin(), rare.end(), 0);
    std::erase_if(rare, [&](std::size_t i) { return uses[i] > 2 * expected + 3; });
    std::ranges::stable_sort(rare, {}, [&](std::size_t i) { return uses[i]; });
    rare.resize(std::min(rare.size(), budget_ + 20));
    return rare;
  }

  /// The rows that use a coordinate; none if they are more than the budget.
  Group users_of(const algebra::Echelon& basis, std::size_t coordinate) {
    std::vector<algebra::Residue> unit(basis.rank());
    unit[coordinate] = 1;
    const std::vector<algebra::Residue> at_pivots = basis.solve_right(unit);
    std::vector<algebra::Residue> by_column(index_.size());
    for (std::size_t i = 0; i < basis.rank(); ++i) {
      by_column[basis.pivot(i)] = at_pivots[i];
    }

    Group users;
    std::size_t weight = 0;
    steps_ += basis.size();
    for (std::uint32_t row = 0; row < rows_.size() && weight <= budget_; ++row) {
      steps_ += 4 * rows_[row].size();
      if (weights_[row] > 0 && value(row, by_column) != 0) {
        users.push_back(row);
        weight += weights_[row];
      }
    }
    return weight <= budget_ ? users : Group{};
  }

  bool try_random_basis() {
    const algebra::Echelon basis = random_basis();
    std::vector<Group> groups;
    for (const std::size_t coordinate : rare_coordinates(basis)) {
      groups.push_back(users_of(basis, coordinate));
    }
    return leave_out(std::move(groups));
  }

  /// For planes of so high a rank that every random basis has too many wrong examples.
  bool try_rare_features() {
    std::vector<Group> holders(index_.size());
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      for (const auto& term : rows_[row]) {
        if (weights_[row] > 0 && holders[term.column].size() <= budget_) {
          holders[term.column].push_back(row);
        }
      }
    }
    return leave_out(std::move(holders));
  }

  [[nodiscard]] std::size_t weight_of(const Group& group) const {
    return std::accumulate(group.begin(), group.end(), std::size_t{0},
                           [&](std::size_t sum, std::uint32_t row) { return sum + weights_[row]; });
  }

  /// Takes the lightest groups first, while the budget lasts. Returns whether it took any.
  bool leave_out(std::vector<Group> groups) {
    const std::size_t before = budget_;
    std::ranges::stable_sort(groups, {}, [&](const Group& group) { return weight_of(group); });
    for (const Group& group : groups) {
      if (const std::size_t weight = weight_of(group); weight > 0 && weight <= budget_) {
        budget_ -= weight;
        rank_ = SIZE_MAX;
        for (const std::uint32_t row : group) {
          weights_[row] = 0;
        }
      }
    }
    return budget_ < before;
  }

  const Progress* progress_;
  FeatureIndex index_;
  algebra::PrimeField field_;
  std::vector<algebra::ModularVector> rows_;  // one for each distinct example
  std::vector<std::size_t> weights_;          // by row: its examples, or 0 once it is left out
  std::vector<std::uint32_t> row_of_;         // by example
  Random random_{0};
  std::size_t budget_ = 0;
  std::size_t rank_ = SIZE_MAX;  // of the rows that are left, once it is known
  std::size_t steps_ = 0;
};

}  // namespace langspan::detail
