#pragma once

// Choices, as in a Petri net: "each ship needs a new card or cash before it", "after order, accept
// or decline must come before the end".

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/family.hpp>
#include <langspan/selection/detail/gap_rule.hpp>

namespace langspan::choice {

/// Finds sets of symbols of which exactly one lies in each stretch that leads up to an anchor.
/// Read backwards, the same search finds what follows it.
class AlternativeFinder {
 public:
  AlternativeFinder(const Training& training, Grading& grading, Graded& found)
      : training_(&training), grading_(&grading), found_(&found), holders_(training.symbols) {
    for (std::size_t i = 0; i < training.size(); ++i) {
      for (const Occurrences entry : training.counts(i)) {
        holders_[entry.symbol].push_back(i);
      }
    }
  }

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
    Gap gap{.from_start = !backwards_,
            .triggers = {anchor_},
            .releases = members_,
            .bans_end = backwards_,
            .banned = {anchor_}};
    std::ranges::sort(gap.releases);
    const RulePtr rule = GapRule::make(std::move(gap));
    const bool sampled = stretches_.size() == most_stretches;
    if (sampled && !std::ranges::all_of(holders_[anchor_], [&](std::size_t i) {
          return rule->holds(training_->words[i]);
        })) {
      return;
    }
    ++kept_;
    const auto evidence = static_cast<double>(training_->support[anchor_]);
    for (const Symbol member : members_) {
      if (!sampled && holds_[member].count() == 1) {
        std::size_t only = 0;
        while (!holds_[member][only]) {
          ++only;
        }
        // A member that covers one stray stretch is a patch: without it, the rule is a slip.
        if (members_.size() > 2 && training_->draws[examples_[only]] == 1) {
          grading_->slips.push_back({.evidence = evidence, .example = examples_[only]});
        }
        if (training_->draws[examples_[only]] == 1) {
          return;
        }
      }
    }
    found_->add(rule, evidence);
  }

  const Training* training_;
  Grading* grading_;
  Graded* found_;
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

inline Ladder propose_alternatives(const Evidence& evidence) {
  Grading grading{.floor = 8 + 4 * std::log(evidence.used().size() + 1)};
  Graded found;
  AlternativeFinder finder(evidence, grading, found);
  for (const Symbol anchor : evidence.used()) {
    if (static_cast<double>(evidence.support[anchor]) > grading.floor) {
      finder.search(anchor, false);
      finder.search(anchor, true);
    }
  }
  return found.ladder(evidence, std::move(grading));
}

inline Family alternatives_family() {
  return {.name = "alternatives",
          .views = {View::Kind::whole},
          .most_symbols = 1024,
          .propose = propose_alternatives};
}

}  // namespace langspan::choice
