#pragma once

// Finds modes: groups of examples that follow different Markov chains over the same symbols.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <langspan/core/detail/log_gamma.hpp>
#include <langspan/core/hash.hpp>
#include <langspan/selection/detail/example_sample.hpp>

namespace langspan::selection {

/// Assigns each example in turn to the group that predicts it best, or to a new one, and then joins
/// groups until each that is left earns its keep.
class ModeFinder {
 public:
  static constexpr std::size_t most_symbols = 256;

  ModeFinder(const Draws& examples, std::size_t symbols)
      : examples_(&examples), contexts_(symbols + 1) {
    Interner<Symbol> pairs;
    for (const WordView word : examples.strings) {
      auto before = static_cast<Symbol>(symbols);
      for (std::size_t at = 0; at <= word.size(); ++at) {
        const Symbol next = at < word.size() ? word[at] : static_cast<Symbol>(symbols);
        const std::uint32_t id = pairs.intern(std::array{before, next});
        context_of_.resize(pairs.size(), before);
        steps_.add_symbol(id);
        before = next;
      }
      steps_.end_word();
    }
  }

  /// None, or two and more.
  std::vector<Draws> run() && {
    constexpr std::size_t most_clustered = 600;
    homes_.assign(std::min(examples_->size(), most_clustered), none);
    for (int round = 0; round < 3; ++round) {
      for (std::size_t i = 0; i < homes_.size(); ++i) {
        reassign(i, /*may_found=*/round == 0);
      }
      while (join_closest(/*thorough=*/round > 0)) {
      }
      if (groups_.size() < 2) {
        return {};
      }
    }
    std::vector<Draws> modes(groups_.size());
    for (std::size_t i = 0; i < examples_->size(); ++i) {
      modes[i < homes_.size() ? homes_[i] : best_group(i, false)].add(examples_->strings[i],
                                                                      examples_->counts[i]);
    }
    return modes;
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;
  static constexpr std::size_t most_groups = 24;
  static constexpr std::size_t most_modes = 6;
  /// The weight of the prior on each context's next symbol.
  static constexpr double concentration = 1;

  struct Group {
    std::vector<double> pairs;
    std::vector<double> contexts;
    double members = 0;
  };

  [[nodiscard]] Group empty_group() const {
    return {std::vector<double>(context_of_.size()), std::vector<double>(contexts_)};
  }

  [[nodiscard]] double prior() const { return concentration / static_cast<double>(contexts_); }

  void count(std::size_t example, Group& group, double sign) const {
    for (const Symbol pair : steps_[example]) {
      group.pairs[pair] += sign;
      group.contexts[context_of_[pair]] += sign;
    }
    group.members += sign;
  }

  /// One past the last group stands for a new one.
  [[nodiscard]] std::size_t best_group(std::size_t example, bool may_found) const {
    std::size_t best = groups_.size();
    double least = may_found
                       ? std::log(contexts_) * static_cast<double>(steps_[example].size()) * 0.75
                       : HUGE_VAL;
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      double nats = 0;
      double chance = 1;
      for (const Symbol pair : steps_[example]) {
        chance *= (groups_[g].pairs[pair] + prior()) /
                  (groups_[g].contexts[context_of_[pair]] + concentration);
        nats -= chance < 1e-200 ? std::log(std::exchange(chance, 1)) : 0;
      }
      if (nats -= std::log(chance); nats < least) {
        least = nats;
        best = g;
      }
    }
    return best;
  }

  void reassign(std::size_t example, bool may_found) {
    if (homes_[example] != none) {
      count(example, groups_[homes_[example]], -1);
    }
    homes_[example] = best_group(example, may_found && groups_.size() < most_groups);
    if (homes_[example] == groups_.size()) {
      groups_.push_back(empty_group());
    }
    count(example, groups_[homes_[example]], 1);
  }

  /// The nats that two groups save by being apart, less those that it takes to say which is meant.
  [[nodiscard]] double saving(const Group& a, const Group& b) const {
    const auto apart = [](double x, double y, double weight) {
      return x > 0 && y > 0 ? detail::log_gamma(x + weight) + detail::log_gamma(y + weight) -
                                  detail::log_gamma(x + y + weight) - detail::log_gamma(weight)
                            : 0;
    };
    double nats = apart(a.members, b.members, 1);
    for (std::size_t pair = 0; pair < context_of_.size(); ++pair) {
      nats += apart(a.pairs[pair], b.pairs[pair], prior());
    }
    for (std::size_t context = 0; context < contexts_; ++context) {
      nats -= apart(a.contexts[context], b.contexts[context], concentration);
    }
    return nats;
  }

  /// Joins the two groups that save least for each of their members, unless all save enough.
  bool join_closest(bool thorough) {
    // In nats.
    const double enough = thorough ? 1 : 0;
    const double fewest = thorough ? std::max(8.0, static_cast<double>(homes_.size()) / 30) : 1;
    double least = HUGE_VAL;
    std::pair<std::size_t, std::size_t> closest;
    const auto smallest = std::ranges::min_element(groups_, {}, &Group::members);
    const bool too_small = smallest != groups_.end() && smallest->members < fewest;
    for (std::size_t b = 1; b < groups_.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        if (too_small && &groups_[a] != &*smallest && &groups_[b] != &*smallest) {
          continue;
        }
        const double each = saving(groups_[a], groups_[b]) /
                            std::max(1.0, 2 * std::min(groups_[a].members, groups_[b].members));
        closest = each < least ? std::pair(a, b) : closest;
        least = std::min(least, each);
      }
    }
    if (groups_.size() < 2 ||
        !(least < enough || too_small || (thorough && groups_.size() > most_modes))) {
      return false;
    }
    const auto [kept, gone] = closest;
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      if (homes_[i] == gone) {
        count(i, groups_[kept], 1);
      }
      homes_[i] = homes_[i] == gone ? kept : homes_[i] - (homes_[i] > gone ? 1 : 0);
    }
    groups_.erase(groups_.begin() + static_cast<std::ptrdiff_t>(gone));
    return true;
  }

  const Draws* examples_;
  std::size_t contexts_;
  /// Each example as the numbers of its pairs of neighbours.
  Corpus steps_;
  Word context_of_;
  std::vector<Group> groups_;
  std::vector<std::size_t> homes_;
};

}  // namespace langspan::selection
