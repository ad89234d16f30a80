#pragma once

// Choices, as in a Petri net: "each ship needs a new card or cash before it", "after order, accept
// or decline must come before the end".

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <vector>

#include <langspan/constraints/order_rule.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

/// Finds sets of symbols of which exactly one lies in each stretch that leads up to an anchor.
/// Read backwards, the same search finds what follows it.
class AlternativeFinder {
 public:
  AlternativeFinder(const Training& training, Calibration& calibration, Findings& found)
      : training_(&training),
        calibration_(&calibration),
        found_(&found),
        holders_(training.counts.holders()) {}

  void search(Symbol anchor, bool backwards) {
    anchor_ = anchor;
    backwards_ = backwards;
    cut_stretches();
    Stretches all;
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
      all[i] = true;
    }
    steps_ = 0;
    kept_ = 0;
    extend(all);
  }

 private:
  static constexpr std::size_t most_stretches = 1024;
  static constexpr std::size_t most_members = 6;
  static constexpr std::size_t most_steps = 2000;
  static constexpr std::size_t most_kept = 8;
  using Stretches = std::bitset<most_stretches>;

  void cut_stretches() {
    stretches_.clear();
    examples_.clear();
    holds_.assign(training_->symbols, {});
    Word open;
    for (const std::size_t i : holders_[anchor_]) {
      const WordView word = training_->words[i];
      open.clear();
      for (std::size_t at = 0; at < word.size() && stretches_.size() < most_stretches; ++at) {
        const Symbol symbol = word[backwards_ ? word.size() - 1 - at : at];
        if (symbol != anchor_) {
          open.push_back(symbol);
          continue;
        }
        // Nearest to the anchor first: those make the rules that say most.
        for (; !open.empty(); open.pop_back()) {
          if (!holds_[open.back()][stretches_.size()]) {
            holds_[open.back()][stretches_.size()] = true;
            stretches_.add_symbol(open.back());
          }
        }
        stretches_.end_word();
        examples_.push_back(i);
      }
    }
  }

  /// Exact cover, branching on the first stretch that is still open.
  void extend(const Stretches& open) {
    if (open.none()) {
      keep();
      return;
    }
    std::size_t first = 0;
    while (!open[first]) {
      ++first;
    }
    for (const Symbol symbol : stretches_[first]) {
      if (members_.size() < most_members && ++steps_ < most_steps && kept_ < most_kept &&
          (holds_[symbol] & ~open).none()) {
        members_.push_back(symbol);
        extend(open & ~holds_[symbol]);
        members_.pop_back();
      }
    }
  }

  void keep() {
    if (members_.size() < 2) {
      return;
    }
    Order order{.from_start = !backwards_,
                .triggers = {anchor_},
                .releases = members_,
                .bans_end = backwards_,
                .banned = {anchor_}};
    std::ranges::sort(order.releases);
    const RulePtr rule = OrderRule::make(std::move(order))[0];
    const bool sampled = stretches_.size() == most_stretches;
    if (sampled && !std::ranges::all_of(holders_[anchor_], [&](std::size_t i) {
          return rule->holds(training_->text(i));
        })) {
      return;
    }
    ++kept_;
    const auto evidence = training_->support(anchor_);
    for (const Symbol member : members_) {
      if (!sampled && holds_[member].count() == 1) {
        std::size_t only = 0;
        while (!holds_[member][only]) {
          ++only;
        }
        // A member that covers one stray stretch is a patch: without it, the rule is a near miss.
        if (members_.size() > 2 && training_->draws[examples_[only]] == 1) {
          calibration_->near_misses.push_back({.evidence = evidence, .word = examples_[only]});
        }
        if (training_->draws[examples_[only]] == 1) {
          return;
        }
      }
    }
    found_->add(rule, evidence);
  }

  const Training* training_;
  Calibration* calibration_;
  Findings* found_;
  std::vector<std::vector<std::size_t>> holders_;
  Symbol anchor_ = 0;
  bool backwards_ = false;
  Corpus stretches_;
  std::vector<std::size_t> examples_;
  /// For each symbol, the stretches that hold it.
  std::vector<Stretches> holds_;
  Word members_;
  std::size_t steps_ = 0;
  std::size_t kept_ = 0;
};

inline Proposals propose_alternatives(const Training& training) {
  Calibration calibration{.chance = chance_level(training, 5)};
  Findings found;
  AlternativeFinder finder(training, calibration, found);
  for (const Symbol anchor : training.used) {
    if (training.support(anchor) > calibration.chance) {
      finder.search(anchor, false);
      finder.search(anchor, true);
    }
  }
  return found.propose(training, calibration);
}

}  // namespace langspan::selection
