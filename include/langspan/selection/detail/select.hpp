#pragma once

// Chooses among the families' offers.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/selection/detail/propose.hpp>
#include <langspan/selection/detail/prune.hpp>

namespace langspan::choice {

/// How many examples the constraints may rest on alone.
struct Budget {
  std::size_t hulls;
  std::size_t all;
  /// Each offer that is not firm also risks about one example that no slip shows. This bounds
  /// those and the lone ones together.
  std::size_t risk;

  /// A rule that was picked for its evidence rests on no example. Its slips are a stricter measure,
  /// and one odd example would silence every family if a small sample could afford none.
  static Budget of(double false_reject, std::uint64_t examples) {
    const auto share = static_cast<std::size_t>(false_reject * static_cast<double>(examples));
    const std::size_t least = false_reject > 0 ? std::min<std::size_t>(3, (examples + 30) / 50) : 0;
    return {.hulls = share, .all = std::max(share, least), .risk = std::max<std::size_t>(share, 6)};
  }
};

/// Takes every firm offer. Then, while the examples that would be rejected if left out stay within
/// the budget, takes the offer that catches most further mutants for each such example.
class Buyer {
 public:
  Buyer(const std::vector<Proposal>& proposals, const Draws& examples, std::size_t alphabet_size,
        const Corpus& mutants)
      : proposals_(&proposals),
        rungs_(proposals.size()),
        lone_(examples.strings.size()),
        mutants_per_example_(static_cast<double>(mutants.size()) /
                             static_cast<double>(examples.total)),
        mutants_(static_cast<double>(mutants.size())) {
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      for (std::size_t rung = 0; rung < proposals[i].ladder.size(); ++rung) {
        if (proposals[i].ladder[rung].firm) {
          rungs_[i] = rung;
        } else {
          options_.push_back({.proposal = i, .rung = rung});
        }
      }
    }
    const auto broken = first_broken(Checker(taken(), alphabet_size), mutants);
    Corpus survivors;
    for (std::size_t i = 0; i < mutants.size(); ++i) {
      if (broken[i] == Checker::none) {
        survivors.add(mutants[i]);
      }
    }
    caught_.resize(survivors.size());
    parallel_for(options_.size(), [&](std::size_t i) {
      Option& option = options_[i];
      option.catches =
          rejected_by(proposals[option.proposal].rung(option.rung), alphabet_size, survivors);
    });
  }

  /// In order of preference.
  Constraints buy(Budget allowed) && {
    std::size_t budget = allowed.hulls;
    risk_left_ = allowed.risk;
    for (const bool hulls_only : {true, false}) {
      budget += hulls_only ? 0 : allowed.all - allowed.hulls;
      while (const Option* const best = best_option(budget, hulls_only)) {
        budget -= price(*best);
        risk_left_ -= risk(*best);
        rungs_[best->proposal] = best->rung;
        for (const std::size_t example : offer(*best).lone) {
          lone_[example] = true;
        }
        for (const std::size_t mutant : best->catches) {
          caught_[mutant] = true;
        }
      }
    }
    return taken();
  }

 private:
  struct Option {
    std::size_t proposal;
    std::size_t rung;
    std::vector<std::size_t> catches{};
  };

  [[nodiscard]] const Offer& offer(const Option& option) const {
    return (*proposals_)[option.proposal].ladder[option.rung];
  }

  [[nodiscard]] std::size_t price(const Option& option) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(offer(option).lone, [&](std::size_t i) { return !lone_[i]; }));
  }

  [[nodiscard]] std::size_t risk(const Option& option) const {
    const std::optional<std::size_t> rung = rungs_[option.proposal];
    const bool charged = rung && !(*proposals_)[option.proposal].ladder[*rung].firm;
    return price(option) + (charged ? 0 : 1);
  }

  /// Some mutants are members, so a constraint that holds by accident catches about as large a
  /// share of them as it would reject of new examples. One worth having catches many times more.
  /// In a small sample no share could be that large, and a few percent must do.
  [[nodiscard]] const Option* best_option(std::size_t budget, bool hulls_only) const {
    const double worth = hulls_only ? 4 : 16;
    const Option* best = nullptr;
    double best_yield = 0;
    for (const Option& option : options_) {
      const std::size_t cost = price(option);
      const auto gain = static_cast<double>(
          std::ranges::count_if(option.catches, [&](std::size_t i) { return !caught_[i]; }));
      const double yield = gain / (static_cast<double>(cost) + offer(option).doubt);
      const bool pays =
          yield > std::min(worth * mutants_per_example_, mutants_ / (cost == 0 ? 100 : 40));
      const bool open =
          rungs_[option.proposal] < option.rung && offer(option).is_hull == hulls_only;
      if (open && pays && cost <= budget && risk(option) <= risk_left_ && yield > best_yield) {
        best = &option;
        best_yield = yield;
      }
    }
    return best;
  }

  [[nodiscard]] Constraints taken() const {
    Constraints all;
    for (std::size_t i = 0; i < rungs_.size(); ++i) {
      if (const auto rung = rungs_[i]) {
        const Constraints more = (*proposals_)[i].rung(*rung);
        all.insert(all.end(), more.begin(), more.end());
      }
    }
    return all;
  }

  const std::vector<Proposal>* proposals_;
  std::vector<std::optional<std::size_t>> rungs_;
  std::vector<Option> options_;
  std::vector<bool> lone_;
  std::vector<bool> caught_;
  double mutants_per_example_;
  double mutants_;
  std::size_t risk_left_ = 0;
};

}  // namespace langspan::choice
