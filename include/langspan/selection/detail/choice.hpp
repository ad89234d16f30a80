#pragma once

// Chooses among the candidates' proposals.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/selection/detail/proposals.hpp>
#include <langspan/selection/detail/pruning.hpp>

namespace langspan::selection {

inline double P(const char* name, double value) {
  const char* s = std::getenv(name);
  return s ? std::atof(s) : value;
}

/// How many examples the constraints may reject if they are left out. One odd example would silence
/// every candidate if a small sample could afford none.
inline std::size_t left_out_budget(double false_reject, std::uint64_t examples) {
  const auto share = static_cast<std::size_t>(false_reject * static_cast<double>(examples));
  return false_reject > 0 ? std::max<std::size_t>(
                                share, std::min<std::size_t>(P("B", 6), examples / P("BD", 25)))
                          : 0;
}

/// Takes every certain proposal. Then, within the budget, it takes the one that catches most
/// further corrupted examples for each true one that it puts at risk.
class Chooser {
 public:
  Chooser(const std::vector<ProposalsOnView>& all, const Draws& examples, const Alphabet& alphabet,
          const Corpus& corrupted)
      : all_(&all),
        levels_(all.size()),
        left_out_(examples.size()),
        examples_(static_cast<double>(examples.total)),
        corrupted_(static_cast<double>(corrupted.size())) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t level = 0; level < all[i].proposals.size(); ++level) {
        if (all[i].proposals[level].certain) {
          levels_[i] = level;
        } else if (!all[i].proposals[level].rules.empty()) {
          options_.push_back({.candidate = i, .level = level});
        }
      }
    }
    const Checker certain(taken(), alphabet.size());
    const auto passes = for_each_word(
        corrupted, alphabet, [&](const Text& text) { return certain.accepts(text) ? 1 : 0; });
    Corpus survivors;
    for (std::size_t i = 0; i < corrupted.size(); ++i) {
      if (passes[i] == 1) {
        survivors.add(corrupted[i]);
      }
    }
    caught_.resize(survivors.size());
    parallel_for(options_.size(), [&](std::size_t i) {
      const Checker checker(all[options_[i].candidate].constraints(options_[i].level),
                            alphabet.size());
      options_[i].catches = rejected_by(checker, alphabet, survivors);
    });
  }

  /// In order of preference.
  Constraints choose(std::size_t budget) && {
    while (const Option* const best = best_option(budget)) {
      if (std::getenv("TRACE")) {
        std::fprintf(
            stderr, "take %zu.%zu cost %zu gain %ld of %.0f, %zu rules\n", best->candidate,
            best->level, cost(*best),
            std::ranges::count_if(best->catches, [&](std::size_t i) { return !caught_[i]; }),
            corrupted_, proposal(*best).rules.size());
      }
      budget -= cost(*best);
      levels_[best->candidate] = best->level;
      for (const std::size_t example : proposal(*best).left_out) {
        left_out_[example] = true;
      }
      for (const std::size_t word : best->catches) {
        caught_[word] = true;
      }
    }
    return taken();
  }

 private:
  struct Option {
    std::size_t candidate;
    std::size_t level;
    std::vector<std::size_t> catches{};
  };

  [[nodiscard]] const Proposal& proposal(const Option& option) const {
    return (*all_)[option.candidate].proposals[option.level];
  }

  [[nodiscard]] std::size_t cost(const Option& option) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        proposal(option).left_out, [&](std::size_t i) { return !left_out_[i]; }));
  }

  /// Some corrupted examples are members, so a constraint that holds by accident catches about as
  /// large a share of them as it would reject of new examples. One worth having catches many times
  /// more. In a small sample no share could be that large, and a fixed one must do.
  [[nodiscard]] const Option* best_option(std::size_t budget) const {
    static const double worth = P("W", 16);
    static const double least_worth = P("LW", 4);
    const double known = corrupted_ - static_cast<double>(std::ranges::count(caught_, false));
    static const double enough = P("E", 0.01);
    const Option* best = nullptr;
    double best_yield = std::min(least_worth / examples_, enough);
    for (const Option& option : options_) {
      const auto gain =
          std::ranges::count_if(option.catches, [&](std::size_t i) { return !caught_[i]; });
      const double yield = static_cast<double>(gain) / corrupted_ /
                           (static_cast<double>(cost(option)) + proposal(option).doubt);
      const bool matters = yield * corrupted_ / (known + static_cast<double>(gain)) >
                           std::min(worth / examples_, enough);
      if (levels_[option.candidate] < option.level && cost(option) <= budget && matters &&
          yield > best_yield) {
        best = &option;
        best_yield = yield;
      }
    }
    return best;
  }

  [[nodiscard]] Constraints taken() const {
    Constraints all;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      if (const auto level = levels_[i]) {
        std::ranges::move((*all_)[i].constraints(*level), std::back_inserter(all));
      }
    }
    return all;
  }

  const std::vector<ProposalsOnView>* all_;
  std::vector<std::optional<std::size_t>> levels_;
  std::vector<Option> options_;
  std::vector<bool> left_out_;
  std::vector<bool> caught_;
  double examples_;
  double corrupted_;
};

}  // namespace langspan::selection
