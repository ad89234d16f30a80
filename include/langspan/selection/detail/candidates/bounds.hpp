#pragma once

// Bounds on one feature or on the difference of two: "#retry <= 3". Counts of symbols are bounded
// in every prefix too: "close never outnumbers open in a prefix".

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <langspan/constraints/linear_rule.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

/// A limit above this is taken for the edge of the sample, unless the examples crowd against it.
inline constexpr std::int64_t largest_small_limit = 3;

/// The two largest values that a quantity takes, and how many draws attain each.
class Maximum {
 public:
  struct Witness {
    std::size_t example;
    std::uint64_t draws;
    bool is_short;
    /// A bit that tells words apart by their count; all bits, if the quantity is that count.
    std::uint64_t size;
    /// The user chose the quantity, so that any limit on it may be meant.
    bool chosen;
  };

  void add(std::int64_t value, const Witness& witness) {
    if (value < second_.value) {
      return;
    }
    if (value > best_.value) {
      second_ = std::exchange(best_, {.value = value});
      example_ = witness.example;
    } else if (value < best_.value && value > second_.value) {
      second_ = {.value = value};
    }
    Level& level = value == best_.value ? best_ : second_;
    level.draws += witness.draws;
    level.short_draws += witness.is_short ? witness.draws : 0;
    level.sizes |= witness.size;
    level.chosen = witness.chosen;
  }

  [[nodiscard]] std::int64_t value() const { return best_.value; }

  /// `tested` is the number of draws that were added. Where the draws thin out towards a bound
  /// above 1, only as many count as would have gone past it at the same rate.
  [[nodiscard]] double evidence(std::uint64_t tested) const {
    const bool thinning =
        best_.value > 1 && second_.value == best_.value - 1 && second_.draws > best_.draws;
    return best_.evidence(tested) *
           (thinning ? static_cast<double>(best_.draws) / static_cast<double>(second_.draws) : 1);
  }

  /// `useless` is a bound that other rules give anyway.
  void add_near_miss(std::uint64_t tested, std::int64_t useless,
                     std::vector<NearMiss>& misses) const {
    if (best_.draws == 1 && second_.value < useless && second_.evidence(tested) > 0) {
      misses.push_back({second_.evidence(tested), example_});
    }
  }

 private:
  struct Level {
    std::int64_t value = INT64_MIN / 2;
    std::uint64_t draws = 0;
    std::uint64_t short_draws = 0;
    std::uint64_t sizes = 0;
    bool chosen = false;

    /// A bound that only long examples attain is the edge of the sample, not of the language. So
    /// is a large one, or slack between two counts that holds at few sizes, unless the examples
    /// crowd against it.
    [[nodiscard]] double evidence(std::uint64_t tested) const {
      const bool small =
          (std::abs(value) <= largest_small_limit && (value < 2 || std::popcount(sizes) > 2)) ||
          2 * draws > tested;
      const bool early =
          value <= 0 || (short_draws >= 2 && (value == 1 || 10 * short_draws >= draws));
      return chosen || (small && early) ? static_cast<double>(draws) : 0;
    }
  };

  Level best_;
  Level second_;
  std::size_t example_ = 0;
};

class BoundFinder {
 public:
  BoundFinder(const Training& training, const FeatureTable& table)
      : training_(&training),
        table_(&table),
        holders_(table.holders()),
        least_(table.columns(), INT64_MAX),
        values_(table.columns()) {
    for (std::size_t i = 0; i < table.rows(); ++i) {
      for (const auto [column, value] : table.row(i)) {
        least_[column] = std::min(least_[column], value);
      }
    }
    for (std::size_t column = 0; column < table.columns(); ++column) {
      const bool everywhere = table.support[column] == training.total;
      least_[column] = everywhere ? least_[column] : std::min<std::int64_t>(least_[column], 0);
    }
  }

  Proposals run() && {
    used_ = table_->used();
    const auto features = static_cast<double>(used_.size());
    calibration_.chance = chance_level(features * std::min(features, double{few_features}));
    calibration_.to_the_hull = is_chosen();
    for (const Symbol column : used_) {
      if (static_cast<double>(table_->support[column]) > calibration_.chance) {
        bound_above(column);
      }
    }
    return found_.propose(*training_, calibration_);
  }

 private:
  static constexpr std::size_t few_features = 128;

  /// If not, the features are the counts of symbols.
  [[nodiscard]] bool is_chosen() const { return table_->map->is_chosen(); }

  /// Among many features, only those that come with a in its first few rows can bound it.
  [[nodiscard]] Word partners(Symbol a) const {
    constexpr std::size_t first_rows = 3;
    if (used_.size() <= few_features) {
      return used_;
    }
    Word found;
    for (std::size_t k = 0; k < std::min(first_rows, holders_[a].size()); ++k) {
      for (const auto& entry : table_->row(holders_[a][k])) {
        found.push_back(entry.column);
      }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

  /// Sets `values_` to the row's, and for counts of symbols, `leads` to a's greatest over each
  /// other.
  void read_row(std::size_t row, Symbol a, const Word& others, std::vector<std::int64_t>& leads) {
    if (is_chosen()) {
      for (const auto [column, value] : table_->row(row)) {
        values_[column] = value;
      }
      return;
    }
    std::ranges::fill(leads, 0);
    for (const Symbol symbol : training_->words[row]) {
      const std::int64_t now = ++values_[symbol];
      for (std::size_t k = 0; symbol == a && k < others.size(); ++k) {
        leads[k] = std::max(leads[k], now - values_[others[k]]);
      }
    }
  }

  /// Finds the bounds on a, and on a - b for every b. Only rows that hold a can attain them.
  void bound_above(Symbol a) {
    std::vector<std::size_t> lengths;
    for (const std::size_t i : holders_[a]) {
      lengths.push_back(training_->words[i].size());
    }
    const std::size_t short_length = quantile(std::move(lengths), 1.0 / 3);
    const Word others = partners(a);
    Maximum most;
    Maximum fewest;
    std::vector<Maximum> whole(others.size());
    std::vector<Maximum> prefix(others.size());
    std::vector<std::int64_t> leads(others.size());
    for (const std::size_t i : holders_[a]) {
      read_row(i, a, others, leads);
      Maximum::Witness witness{.example = i,
                               .draws = training_->draws[i],
                               .is_short = training_->words[i].size() <= short_length,
                               .size = UINT64_MAX,
                               .chosen = is_chosen()};
      most.add(values_[a], witness);
      fewest.add(-values_[a], witness);
      witness.size = std::uint64_t{1} << (static_cast<std::uint64_t>(values_[a]) % 64);
      for (std::size_t k = 0; k < others.size(); ++k) {
        whole[k].add(values_[a] - values_[others[k]], witness);
        prefix[k].add(leads[k], witness);
      }
      for (const auto& entry : table_->row(i)) {
        values_[entry.column] = 0;
      }
    }
    keep(most, a, {{a, 1}}, Test::at_most, INT64_MAX);
    if (least_[a] != 0) {
      keep(fewest, a, {{a, -1}}, Test::at_most, least_[a] > 0 ? 0 : INT64_MAX);
    }
    for (std::size_t k = 0; k < others.size(); ++k) {
      if (others[k] != a) {
        keep_pair(a, others[k], most.value(), whole[k], prefix[k]);
      }
    }
  }

  void keep_pair(Symbol a, Symbol b, std::int64_t most, const Maximum& whole,
                 const Maximum& prefix) {
    const bool counts = !is_chosen();
    // If a never comes twice, a bound on prefixes is a plain precedence, which is an order rule.
    if (counts && most > 1) {
      keep(prefix, a, {{a, 1}, {b, -1}}, Test::always_at_most, most);
    }
    // Rows without a give at most -least_[b]. A bound below 0 is tested on every string, which is
    // too slow for one on each of many features.
    const std::int64_t lowest = counts && used_.size() > few_features ? 0 : -least_[b];
    if (least_[a] > 0 || whole.value() >= lowest) {
      keep(whole, a, {{a, 1}, {b, -1}}, Test::at_most,
           std::min(counts ? prefix.value() : INT64_MAX, most - least_[b]));
    }
  }

  void keep(const Maximum& maximum, Symbol a, std::initializer_list<FeatureTable::Entry> weights,
            Test test, std::int64_t useless) {
    const std::uint64_t tested = table_->support[a];
    maximum.add_near_miss(tested, useless, calibration_.near_misses);
    if (maximum.value() < useless &&
        maximum.evidence(tested) > (is_chosen() ? 0 : calibration_.chance)) {
      Condition condition{.test = test, .constant = maximum.value()};
      for (const auto [column, weight] : weights) {
        condition.terms.push_back({table_->features[column], weight});
      }
      found_.add(LinearRule::make(table_->map, std::move(condition)), maximum.evidence(tested));
    }
  }

  const Training* training_;
  const FeatureTable* table_;
  std::vector<std::vector<std::size_t>> holders_;
  std::vector<std::int64_t> least_;
  std::vector<std::int64_t> values_;
  Word used_;
  Calibration calibration_;
  Findings found_;
};

}  // namespace langspan::selection
