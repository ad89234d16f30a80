#pragma once

// Bounds on one count or on the difference of two, for the whole string and for every prefix:
// "#retry <= 3", "close never outnumbers open in a prefix".

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// The two largest values that a quantity takes, and how many draws attain each.
class Peak {
 public:
  struct Witness {
    std::size_t example;
    std::uint64_t draws;
    bool is_short;
    /// A bit that tells words apart by their count; all bits, if the quantity is that count.
    std::uint64_t size;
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
  void add_slip(std::uint64_t tested, std::int64_t useless, std::vector<Slip>& slips) const {
    if (best_.draws == 1 && second_.value < useless && second_.evidence(tested) > 0) {
      slips.push_back({.evidence = second_.evidence(tested), .example = example_});
    }
  }

 private:
  struct Level {
    std::int64_t value = INT64_MIN / 2;
    std::uint64_t draws = 0;
    std::uint64_t short_draws = 0;
    std::uint64_t sizes = 0;

    /// A bound that only long examples attain is the edge of the sample, not of the language. So
    /// is a large one, or slack between two counts that holds at few sizes, unless the examples
    /// crowd against it.
    [[nodiscard]] double evidence(std::uint64_t tested) const {
      const bool small =
          (std::abs(value) <= 3 && (value < 2 || std::popcount(sizes) > 2)) || 2 * draws > tested;
      const bool early =
          value <= 0 || (short_draws >= 2 && (value == 1 || 10 * short_draws >= draws));
      return small && early ? static_cast<double>(draws) : 0;
    }
  };

  Level best_;
  Level second_;
  std::size_t example_ = 0;
};

class BoundFinder {
 public:
  explicit BoundFinder(const Training& training)
      : training_(&training), holders_(training.symbols), least_(training.symbols) {
    for (std::size_t i = 0; i < training.size(); ++i) {
      for (const auto [symbol, count] : training.counts(i)) {
        least_[symbol] = holders_[symbol].empty() ? count : std::min(least_[symbol], count);
        holders_[symbol].push_back(i);
      }
    }
    for (Symbol symbol = 0; symbol < training.symbols; ++symbol) {
      least_[symbol] = training.support[symbol] == training.total ? least_[symbol] : 0;
    }
  }

  Ladder run() && {
    grading_.floor = 2 + 2 * std::log(training_->used().size() + 1);
    for (const Symbol symbol : training_->used()) {
      bound_above(symbol);
    }
    return found_.ladder(*training_, std::move(grading_));
  }

 private:
  /// Finds the bounds on #a, and on #a - #b for every b. Only words that hold a can attain them.
  void bound_above(Symbol a) {
    const std::size_t n = training_->symbols;
    std::vector<std::size_t> lengths;
    for (const std::size_t i : holders_[a]) {
      lengths.push_back(training_->words[i].size());
    }
    const std::size_t short_length = Training::quantile(std::move(lengths), 1.0 / 3);
    Peak most;
    Peak fewest;
    std::vector<Peak> whole(n);
    std::vector<Peak> prefix(n);
    std::vector<std::int32_t> count(n);
    std::vector<std::int32_t> lead(n);
    for (const std::size_t i : holders_[a]) {
      std::ranges::fill(count, 0);
      std::ranges::fill(lead, 0);
      for (const Symbol symbol : training_->words[i]) {
        const std::int32_t now = ++count[symbol];
        for (std::size_t b = 0; symbol == a && b < n; ++b) {
          lead[b] = std::max(lead[b], now - count[b]);
        }
      }
      Peak::Witness witness{.example = i,
                            .draws = training_->draws[i],
                            .is_short = training_->words[i].size() <= short_length,
                            .size = UINT64_MAX};
      most.add(count[a], witness);
      fewest.add(-count[a], witness);
      witness.size = std::uint64_t{1} << count[a] % 64;
      for (std::size_t b = 0; b < n; ++b) {
        whole[b].add(count[a] - count[b], witness);
        prefix[b].add(lead[b], witness);
      }
    }
    keep(most, a, {.form = {{a}, {1}}, .test = Test::at_most}, INT64_MAX);
    if (least_[a] > 0) {
      keep(fewest, a, {.form = {{a}, {-1}}, .test = Test::at_most}, 0);
    }
    for (Symbol b = 0; b < n; ++b) {
      if (b != a && !holders_[b].empty()) {
        keep_pair(a, b, most.value(), whole[b], prefix[b]);
      }
    }
  }

  void keep_pair(Symbol a, Symbol b, std::int64_t most, const Peak& whole, const Peak& prefix) {
    const Form form = a < b ? Form{{a, b}, {1, -1}} : Form{{b, a}, {-1, 1}};
    // If a never comes twice, a bound on prefixes is a plain precedence, which another family has.
    keep(prefix, a, {.form = form, .test = Test::always_at_most}, most > 1 ? most : INT64_MIN);
    // Words without a give at most -least_[b].
    if (least_[a] > 0 || whole.value() >= -std::int64_t{least_[b]}) {
      keep(whole, a, {.form = form, .test = Test::at_most},
           std::min(prefix.value(), most - least_[b]));
    }
  }

  void keep(const Peak& peak, Symbol a, Count count, std::int64_t useless) {
    const std::uint64_t tested = training_->support[a];
    peak.add_slip(tested, useless, grading_.slips);
    if (peak.value() < useless && peak.evidence(tested) > grading_.floor) {
      count.constant = peak.value();
      found_.add(CountRule::make(std::move(count)), peak.evidence(tested));
    }
  }

  const Training* training_;
  std::vector<std::vector<std::size_t>> holders_;
  std::vector<std::uint32_t> least_;
  Grading grading_;
  Graded found_;
};

inline Family bounds_family() {
  return {.name = "bounds on counts",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 1024,
          .propose = [](const Evidence& evidence) { return BoundFinder(evidence).run(); }};
}

}  // namespace langspan::choice
