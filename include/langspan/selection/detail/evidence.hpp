#pragma once

// The one measure that all candidates use. A rule's *evidence* is the number of examples that
// would be expected to break it by chance, which is also −ln of the chance that none does.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::selection {

/// The evidence that none of so many false rules is likely to reach (Bonferroni's bound).
inline double chance_level(double hypotheses) { return 2 + std::log(hypotheses + 1); }

/// The same for rules that name so many of the view's symbols.
inline double chance_level(const Training& training, double named) {
  return chance_level(std::pow(static_cast<double>(training.used.size() + 1), named));
}

/// Rules that hold on every example, best first.
struct Proposal {
  Rules rules{};
  /// The words that such rules would reject if they were left out of training.
  std::vector<std::size_t> left_out{};
  /// Beyond reasonable doubt, so that it need not show its worth on corrupted examples.
  bool certain = false;
  /// The risk that leaving one out cannot show, as a number of examples.
  double doubt = 1;
};

/// At most one is taken; each says all that the one before it does, and more.
using Proposals = std::vector<Proposal>;

inline Proposals certainly(Rules rules) { return {{.rules = std::move(rules), .certain = true}}; }

/// The same proposals, none of them beyond doubt.
inline Proposals doubted(Proposals proposals, double doubt = 1) {
  for (Proposal& proposal : proposals) {
    proposal.certain = false;
    proposal.doubt = doubt;
  }
  return proposals;
}

/// A rule that fails on one example only. Had that been left out, it would have been believed.
struct NearMiss {
  double evidence;
  std::size_t word;
};

/// Near misses show how much evidence can still mislead. This proposes rules at falling levels of
/// evidence, each at the price of the near misses above it.
struct Calibration {
  /// Less evidence than this may be chance, whatever the near misses say.
  double chance = 0;
  /// Whether levels go below that, down to the whole hull.
  bool to_the_hull = false;
  std::vector<NearMiss> near_misses{};

  /// `above(level)` gives the rules with more evidence than that.
  [[nodiscard]] Proposals propose(const Training& training,
                                  const std::function<Rules(double)>& above) const {
    constexpr double margin = 2;
    std::vector<std::size_t> words;
    std::vector<double> levels;
    std::vector<bool> listed(training.size());
    for (const std::size_t i :
         order_by(near_misses.size(), [&](std::size_t k) { return -near_misses[k].evidence; })) {
      if (const auto [evidence, word] = near_misses[i]; evidence >= 0 && !listed[word]) {
        listed[word] = true;
        words.push_back(word);
        levels.push_back(evidence);
      }
    }
    levels.push_back(to_the_hull ? -0.5 : 0);

    double level = std::max(chance, margin * levels[0]);
    Proposals all = certainly(above(level));
    const std::size_t most = std::min(training.budget, words.size());
    for (std::size_t k = 0; k <= most; k = std::max(k + 1, std::min(k + k / 2, most))) {
      if (const double lower = to_the_hull ? levels[k] : std::max(chance, levels[k]);
          lower < level) {
        level = lower;
        all.push_back({.rules = above(level), .left_out = words});
        all.back().left_out.resize(k);
      }
    }
    return all;
  }
};

/// Rules with their evidence.
class Findings {
 public:
  void add(RulePtr rule, double evidence) { rules_.emplace_back(evidence, std::move(rule)); }
  void add(const Rules& rules, double evidence) {
    for (const RulePtr& rule : rules) {
      add(rule, evidence);
    }
  }

  /// Best first.
  [[nodiscard]] Rules above(double level) const {
    Rules found;
    for (const std::size_t i :
         order_by(rules_.size(), [&](std::size_t k) { return -rules_[k].first; })) {
      if (rules_[i].first > level) {
        found.push_back(rules_[i].second);
      }
    }
    return found;
  }

  [[nodiscard]] Proposals propose(const Training& training, const Calibration& calibration) const {
    return calibration.propose(training, [&](double level) { return above(level); });
  }

 private:
  std::vector<std::pair<double, RulePtr>> rules_;
};

/// Which outcomes (columns) occur in which contexts (rows), for banning those that do not.
class BanTable {
 public:
  /// For each row, its banned columns, and the sum of their evidence.
  struct Bans {
    Word columns;
    double evidence = 0;
  };

  BanTable(std::size_t rows, std::size_t columns)
      : columns_(columns), seen_(rows * columns), groups_(rows) {}

  Tally& seen(std::size_t row, std::size_t column) { return seen_[row * columns_ + column]; }

  /// Only rows of one group lend each other evidence.
  void set_group(std::size_t row, std::size_t group) { groups_[row] = group; }

  /// `expected` gives the draws that would have a cell by chance, or less than zero if it is not to
  /// be banned.
  Proposals propose(const Training& training,
                    const std::function<double(std::size_t, std::size_t)>& expected,
                    const std::function<Rules(const std::vector<Bans>&)>& make_rules) {
    std::vector<float> evidence(seen_.size(), -1);
    double eligible = 0;
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      const double own = expected(cell / columns_, cell % columns_);
      evidence[cell] = seen_[cell].draws <= 1 ? static_cast<float>(own) : -1;
      eligible += own >= 0 ? 1 : 0;
    }
    pool(evidence);
    Calibration calibration{.chance = chance_level(eligible), .to_the_hull = true};
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (seen_[cell].draws == 1) {
        calibration.near_misses.push_back({std::exchange(evidence[cell], -1), seen_[cell].last});
      }
    }
    return calibration.propose(training, [&](double level) {
      std::vector<Bans> bans(groups_.size());
      for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
        if (evidence[cell] > level) {
          bans[cell / columns_].columns.push_back(static_cast<Symbol>(cell % columns_));
          bans[cell / columns_].evidence += evidence[cell];
        }
      }
      return make_rules(bans);
    });
  }

 private:
  /// A row or a column.
  struct Line {
    double unseen = 0;
    double seen_once = 0;

    /// A cell that was seen once is judged as if it had not been.
    [[nodiscard]] double evidence(double own, bool once) const {
      return once ? (unseen + own) / seen_once : unseen / (1 + seen_once);
    }
  };

  /// Two rare symbols may never meet by chance. But if much is missing from both the row and the
  /// column, and little there is seen just once, the cell draws on the evidence of them all.
  void pool(std::vector<float>& evidence) const {
    std::vector<Line> rows(groups_.size());
    std::vector<Line> columns(groups_.empty() ? 0 : (std::ranges::max(groups_) + 1) * columns_);
    const auto column_of = [&](std::size_t cell) {
      return &columns[groups_[cell / columns_] * columns_ + cell % columns_];
    };
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      for (Line* line : {&rows[cell / columns_], column_of(cell)}) {
        line->seen_once += seen_[cell].draws == 1 ? 1 : 0;
        line->unseen += seen_[cell].draws == 0 ? std::max(evidence[cell], 0.0F) : 0;
      }
    }
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (const double own = evidence[cell]; own >= 0) {
        const bool once = seen_[cell].draws == 1;
        evidence[cell] =
            static_cast<float>(std::max(own, std::min(rows[cell / columns_].evidence(own, once),
                                                      column_of(cell)->evidence(own, once))));
      }
    }
  }

  std::size_t columns_;
  std::vector<Tally> seen_;
  std::vector<std::size_t> groups_;
};

}  // namespace langspan::selection
