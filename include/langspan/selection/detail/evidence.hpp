#pragma once

// The one measure that all candidates use. A rule's *evidence* is the number of examples that
// would be expected to break it by chance, which is also −ln of the chance that none does.

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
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
  /// That of a hull in which nothing was seen just once, so that the sample seems to have filled
  /// it.
  static constexpr double least_doubt = 0.25;

  Rules rules{};
  /// The words that such rules would reject if they were left out of training.
  std::vector<std::size_t> left_out{};
  /// Beyond reasonable doubt, so that it need not show its worth on corrupted examples.
  bool certain = false;
  /// The risk that leaving one out cannot show, as a number of examples.
  double doubt = 1;
  /// Its evidence holds only where the other rules allow most strings.
  bool needs_freedom = false;
  /// No level was fitted to it, so the words that are left out tell its risk exactly.
  bool whole_hull = false;
};

/// At most one is taken; each says all that the one before it does, and more.
using Proposals = std::vector<Proposal>;

inline Proposals certainly(Rules rules) { return {{.rules = std::move(rules), .certain = true}}; }

/// The same proposals, none of them beyond doubt.
inline Proposals doubted(Proposals proposals, std::optional<double> doubt = {}) {
  for (Proposal& proposal : proposals) {
    proposal.certain = false;
    proposal.doubt = doubt.value_or(proposal.doubt);
  }
  return proposals;
}

/// The same, for use only where the other rules leave most strings allowed.
inline Proposals in_free_languages(Proposals proposals) {
  for (Proposal& proposal : proposals) {
    proposal.needs_freedom = true;
  }
  return doubted(std::move(proposals));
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
        all.back().whole_hull = to_the_hull && k == words.size();
        all.back().doubt = words.empty() && to_the_hull ? Proposal::least_doubt : 1;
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

}  // namespace langspan::selection
