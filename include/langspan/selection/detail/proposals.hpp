#pragma once

#include <string>
#include <vector>

#include <langspan/selection/detail/evidence.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan::selection {

struct ProposalsOnView {
  ViewPtr view;
  Proposals proposals{};

  [[nodiscard]] Constraints constraints(std::size_t level) const {
    Constraints found;
    for (const RulePtr& rule : proposals[level].rules) {
      found.push_back({.view = view, .rule = rule});
    }
    return found;
  }
};

struct AllProposals {
  /// In order of preference. Words that are left out are numbered as the examples are.
  std::vector<ProposalsOnView> all;
  /// The candidates that a large alphabet is too large for.
  std::vector<std::string> skipped;
};

/// Runs every candidate on every view, or only the `quick` ones. `budget` is as in `Training`.
AllProposals propose(const Draws& examples, const Alphabet& alphabet, const LearnOptions& options,
                     std::size_t budget, bool quick = false);

}  // namespace langspan::selection
