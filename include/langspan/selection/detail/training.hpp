#pragma once

// What a family of constraints is given, and what it gives back.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/selection/detail/count_rule.hpp>

namespace langspan::choice {

/// Sorts indices by a key, and equal keys by index, so that every platform gives one order.
template <std::invocable<std::size_t> Key>
void sort_by(std::vector<std::size_t>& indices, Key key) {
  std::ranges::sort(indices, [&](std::size_t a, std::size_t b) {
    return std::pair(key(a), a) < std::pair(key(b), b);
  });
}

struct Occurrences {
  Symbol symbol;
  std::uint32_t count;
};

/// The examples under one view. Words are distinct before the view is taken.
struct Training {
  View view;
  const Alphabet* alphabet = nullptr;
  /// The size of the view's alphabet.
  std::size_t symbols = 0;
  Corpus words;
  std::vector<std::uint64_t> draws;
  std::uint64_t total = 0;
  /// For each symbol, the draws that hold it.
  std::vector<std::uint64_t> support;
  /// How many examples the constraints may rest on alone.
  std::size_t budget = 0;

  Training(View seen_as, const Alphabet& names, const Corpus& strings,
           std::vector<std::uint64_t> times, std::size_t lone_allowed)
      : view(std::move(seen_as)),
        alphabet(&names),
        symbols(names.size() * view.parts),
        draws(std::move(times)),
        support(symbols),
        budget(lone_allowed) {
    Word buffer;
    Word present;
    std::vector<std::uint32_t> tally(symbols);
    for (std::size_t i = 0; i < strings.size(); ++i) {
      words.add(view.of(strings[i], buffer));
      total += draws[i];
      present.clear();
      for (const Symbol symbol : words[i]) {
        if (tally[symbol]++ == 0) {
          present.push_back(symbol);
        }
      }
      std::ranges::sort(present);
      for (const Symbol symbol : present) {
        counts_.push_back({.symbol = symbol, .count = std::exchange(tally[symbol], 0)});
        support[symbol] += draws[i];
      }
      count_ends_.push_back(counts_.size());
    }
  }

  [[nodiscard]] std::size_t size() const { return words.size(); }

  /// The symbols of word i, in increasing order.
  [[nodiscard]] std::span<const Occurrences> counts(std::size_t i) const {
    return {counts_.data() + count_ends_[i], count_ends_[i + 1] - count_ends_[i]};
  }

  /// The symbols that occur.
  [[nodiscard]] Word used() const {
    Word found;
    for (Symbol symbol = 0; symbol < symbols; ++symbol) {
      if (support[symbol] > 0) {
        found.push_back(symbol);
      }
    }
    return found;
  }

  /// The length that this share of the words do not exceed.
  [[nodiscard]] std::size_t length_at(double share) const {
    std::vector<std::size_t> lengths;
    for (const WordView word : words) {
      lengths.push_back(word.size());
    }
    return quantile(std::move(lengths), share);
  }

  static std::size_t quantile(std::vector<std::size_t> values, double share) {
    if (values.empty()) {
      return 0;
    }
    const auto at = values.begin() +
                    static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
  }

  [[nodiscard]] bool all_obey(const Rule& rule) const {
    return std::ranges::all_of(words, [&](WordView w) { return rule.holds(w); });
  }

 private:
  std::vector<Occurrences> counts_;
  std::vector<std::size_t> count_ends_{0};
};

/// Counts the draws in which something happens, given examples in order.
struct Tally {
  static constexpr std::uint32_t nobody = UINT32_MAX;

  std::uint64_t draws = 0;
  std::uint32_t last = nobody;

  void add(const Training& training, std::size_t example) {
    if (last != example) {
      last = static_cast<std::uint32_t>(example);
      draws += training.draws[example];
    }
  }
};

/// Rules that hold on every example, best first.
struct Offer {
  Rules rules{};
  /// The examples that such rules would reject if they were left out of training.
  std::vector<std::size_t> lone{};
  /// Beyond reasonable doubt, so that it need not show its worth on corrupted examples.
  bool firm = false;
  /// The risk that no lone example shows, as a number of such examples.
  double doubt = 1;
  /// A whole hull. No threshold was fitted to it, so its lone examples tell its risk exactly.
  bool is_hull = false;
};

/// Offers of which at most one is taken; each says all that the one before it does, and more.
using Ladder = std::vector<Offer>;

inline Ladder firm_offer(Rules rules) { return {{.rules = std::move(rules), .firm = true}}; }

/// A rule that fails on one example only, and how well the others support it. Had that example
/// been left out, the rule would have been believed.
struct Slip {
  double evidence;
  std::size_t example;
};

/// For a family of many small rules, each with its evidence: roughly, the number of examples that
/// could have broken it. The slips show how much evidence can still mislead, and each rung of the
/// ladder trusts less evidence at the price of more slips.
struct Grading {
  std::vector<Slip> slips{};
  /// Less than this may be chance, whatever the slips say.
  double floor = 0;
  /// Whether a last rung takes every rule, which makes it the support hull.
  bool to_the_hull = false;

  /// `above(level)` gives the rules with more evidence than that.
  Ladder ladder(const Training& training, const std::function<Rules(double)>& above) && {
    constexpr double margin = 2;
    std::vector<double> worst(training.size(), -1);
    for (const Slip& slip : slips) {
      worst[slip.example] = std::max(worst[slip.example], slip.evidence);
    }
    std::vector<std::size_t> lone;
    for (std::size_t example = 0; example < worst.size(); ++example) {
      if (worst[example] >= 0) {
        lone.push_back(example);
      }
    }
    sort_by(lone, [&](std::size_t example) { return -worst[example]; });
    const auto evidence_of = [&](std::size_t k) { return k < lone.size() ? worst[lone[k]] : 0; };

    double level = std::max(floor, margin * evidence_of(0));
    Ladder rungs = firm_offer(above(level));
    // A tier is itself a guess.
    rungs[0].firm = training.view.kind != View::Kind::tier;
    for (std::size_t k = 0; k <= training.budget;
         k = std::max(k + 1, std::min(k + k / 2, training.budget))) {
      // Below the floor, only the slips can vouch for a level.
      const double lower =
          to_the_hull && k < lone.size() ? evidence_of(k) : std::max(floor, evidence_of(k));
      if (lower < level) {
        level = lower;
        rungs.push_back({.rules = above(level), .lone = lone});
        rungs.back().lone.resize(std::min(k, lone.size()));
      }
    }
    if (to_the_hull && lone.size() <= training.budget) {
      rungs.push_back({.rules = above(-1), .lone = lone, .is_hull = true});
    }
    return rungs;
  }
};

/// Rules with their evidence.
class Graded {
 public:
  void add(RulePtr rule, double evidence) { rules_.emplace_back(evidence, std::move(rule)); }

  /// Best first.
  [[nodiscard]] Rules above(double level) const {
    constexpr std::size_t most = 8192;
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (rules_[i].first > level) {
        order.push_back(i);
      }
    }
    sort_by(order, [&](std::size_t i) { return -rules_[i].first; });
    order.resize(std::min(order.size(), most));
    Rules found;
    for (const std::size_t i : order) {
      found.push_back(rules_[i].second);
    }
    return found;
  }

  [[nodiscard]] Ladder ladder(const Training& training, Grading grading) const {
    return std::move(grading).ladder(training, [&](double level) { return above(level); });
  }

 private:
  std::vector<std::pair<double, RulePtr>> rules_;
};

}  // namespace langspan::choice
