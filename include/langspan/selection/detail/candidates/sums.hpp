#pragma once

// Bounds on longer sums of features: "#b <= 2 #a", "#take + #drop <= #put in every prefix".

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <langspan/selection/detail/candidates/equations.hpp>

namespace langspan::selection {

class SumFinder {
 public:
  using Weights = std::vector<FeatureTable::Entry>;

  SumFinder(const Training& training, const FeatureTable& table)
      : training_(&training), table_(&table), weights_(table.columns()) {}

  /// Two features with weights up to 3, three with weights up to 2, or four with weights of 1.
  void try_small_sums() {
    std::vector<Weights> sums{{}};
    for (const Symbol column : table_->used()) {
      for (std::size_t i = 0, before = sums.size(); i < before; ++i) {
        for (const std::int64_t weight : {1, -1, 2, -2, 3, -3}) {
          Weights longer = sums[i];
          longer.push_back({column, weight});
          if (is_small(longer)) {
            sums.push_back(std::move(longer));
          }
        }
      }
    }
    for (const Weights& sum : sums) {
      const auto positive = std::ranges::count_if(sum, [](auto term) { return term.value > 0; });
      const bool doubled =
          sum.size() == 2 && sum[0].value == -sum[1].value && sum[0].value % 2 == 0;
      if (positive > 0 && positive < std::ssize(sum) && !doubled) {
        try_bound(sum, Test::at_most);
        try_bound(sum, Test::always_at_most);
      }
    }
  }

  /// Whether one side of an equation between counts of symbols always leads the other.
  void try_sides(const Condition& equation) {
    for (const std::int64_t sign : {1, -1}) {
      Weights sum;
      for (const auto& [feature, weight] : equation.terms) {
        sum.push_back({feature.back(), sign * weight});
      }
      try_bound(sum, Test::always_at_most);
      // As in Polish notation, the balance may be reached only at the end.
      const RulePtr inside = rule_of(sum, Test::inside_at_most, sign * equation.constant - 1);
      if (sum.size() > 1 && training_->all_obey(*inside)) {
        found_.add(inside, static_cast<double>(training_->size()));
      }
    }
  }

  [[nodiscard]] Rules rules() const { return found_.above(chance_level(std::pow(6.0, 5))); }

 private:
  [[nodiscard]] bool is_small(const Weights& sum) const {
    std::int64_t heaviest = 0;
    std::int64_t total = 0;
    for (const auto& term : sum) {
      heaviest = std::max(heaviest, std::abs(term.value));
      total += std::abs(term.value);
    }
    return sum.size() <= 2 || (total <= 4 && heaviest <= (table_ == &training_->counts ? 1 : 2));
  }

  [[nodiscard]] RulePtr rule_of(const Weights& sum, Test test, std::int64_t constant) const {
    Condition condition{.test = test, .constant = constant};
    for (const auto [column, weight] : sum) {
      condition.terms.push_back({table_->features[column], weight});
    }
    return LinearRule::make(table_->map, std::move(condition));
  }

  /// The sum, or its greatest value on a prefix; and its positive part there.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> measure(std::size_t row, Test test) const {
    std::int64_t sum = 0;
    std::int64_t gained = 0;
    const auto add = [&](std::int64_t step) {
      sum += step;
      gained += std::max<std::int64_t>(step, 0);
    };
    if (test == Test::at_most) {
      for (const auto [column, value] : table_->row(row)) {
        add(weights_[column] * value);
      }
      return {sum, gained};
    }
    std::pair<std::int64_t, std::int64_t> peak{INT64_MIN, 0};
    for (const Symbol symbol : training_->words[row]) {
      add(weights_[symbol]);
      peak = std::max(peak, {sum, gained});
    }
    return peak;
  }

  /// A true bound is a face of the language: rows of many sizes touch it. The edge of a sample is
  /// touched by a few.
  void try_bound(const Weights& sum, Test test) {
    constexpr std::int64_t largest = 2;
    constexpr std::size_t fewest_sizes = 5;
    if (test != Test::at_most && table_ != &training_->counts) {
      return;
    }
    std::ranges::fill(weights_, 0);
    for (const auto [column, weight] : sum) {
      weights_[column] = weight;
    }
    std::int64_t best = INT64_MIN;
    double draws = 0;
    std::set<std::int64_t> sizes;
    for (std::size_t i = 0; i < table_->rows() && best <= largest; ++i) {
      const auto [value, size] =
          table_->scales[i] == 1 ? measure(i, test) : std::pair{INT64_MIN, INT64_MIN};
      if (value > best) {
        best = value;
        draws = 0;
        sizes.clear();
      }
      if (value == best) {
        draws += training_->weight(i);
        sizes.insert(sizes.size() < fewest_sizes ? size : *sizes.begin());
      }
    }
    if (sizes.size() >= fewest_sizes && best >= -largest && best <= largest) {
      found_.add(rule_of(sum, test, best), draws);
    }
  }

  const Training* training_;
  const FeatureTable* table_;
  std::vector<std::int64_t> weights_;
  Findings found_;
};

}  // namespace langspan::selection
