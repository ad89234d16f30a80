#pragma once

// Finds odd examples by random sample consensus. A small part of the examples is likely to be
// clean; what is learned from it rejects the odd ones, few others, and many corrupted ones.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/corruptions.hpp>
#include <langspan/selection/detail/policy.hpp>
#include <langspan/selection/detail/proposals.hpp>
#include <langspan/selection/detail/pruning.hpp>

namespace langspan::selection {

class OutlierFinder {
 public:
  /// It finds at most `budget` draws.
  OutlierFinder(const Draws& examples, const Alphabet& alphabet, const LearnOptions& options,
                std::uint64_t budget)
      : examples_(&examples),
        alphabet_(&alphabet),
        options_(&options),
        budget_(budget),
        left_(budget),
        odd_(examples.size()),
        corrupted_(Corrupter(examples.strings, alphabet.size()).run(4000)),
        caught_(corrupted_.size()) {}

  /// For each distinct example, whether it is odd. The parts grow as the rest gets cleaner.
  std::vector<bool> run() && {
    take_rare_symbols();
    constexpr double largest_part = 400;
    constexpr double growth = 4;
    const auto total = static_cast<double>(examples_->total);
    const double last = std::min(largest_part, total / 2);
    double size = std::min(last, std::max(16.0, total / static_cast<double>(2 * budget_)));
    for (bool more = left_ > 0; more; size = std::min(last, size * growth)) {
      options_->progress.step("looking for odd examples", static_cast<std::uint64_t>(size),
                              static_cast<std::uint64_t>(last));
      const std::vector<Draws> parts = disjoint_parts(size < last ? 6 : 2, size / total);
      std::vector<std::vector<Suspicion>> found(parts.size());
      parallel_for(parts.size(), [&](std::size_t i) { found[i] = suspicions_of(parts[i]); });
      std::vector<Suspicion> suspicions;
      for (std::vector<Suspicion>& some : found) {
        std::ranges::move(some, std::back_inserter(suspicions));
      }
      settle(suspicions);
      more = left_ > 0 && size < last;
    }
    return odd_;
  }

  /// Wrong examples are all different. One string that takes much of the budget is simply common.
  static bool is_common(std::uint64_t draws, std::uint64_t budget) {
    return draws > 2 && 10 * draws > budget;
  }

 private:
  /// One rule, by the examples and the corrupted ones that break it.
  struct Suspicion {
    std::vector<std::size_t> examples{};
    std::vector<std::size_t> corrupted{};
    /// For a major rule, all that it catches. Other candidates build on such rules, as views do on
    /// the counts of markers, so they matter even where others catch the same. With noise every
    /// rule counts so, since a wrong example that stays does more harm than a needless suspect.
    std::size_t own_catches = 0;
  };

  /// A symbol is odd if very few examples have it, and far fewer than have any other.
  void take_rare_symbols() {
    const Training whole({}, *alphabet_, *examples_, 0);
    constexpr std::uint64_t gap = 3;
    std::vector<std::uint64_t> supports = whole.counts.support;
    std::ranges::sort(supports);
    std::uint64_t most = 0;
    for (std::size_t k = 0; k + 1 < supports.size() && supports[k] <= budget_; ++k) {
      most = supports[k + 1] >= gap * supports[k] ? supports[k] : most;
    }
    Suspicion rare;
    for (std::size_t i = 0; i < whole.size(); ++i) {
      if (std::ranges::any_of(whole.words[i],
                              [&](Symbol s) { return whole.counts.support[s] <= most; })) {
        rare.examples.push_back(i);
      }
    }
    if (cost(rare) <= left_) {
      believe(rare);
    }
  }

  void believe(const Suspicion& suspicion) {
    left_ -= cost(suspicion);
    for (const std::size_t i : suspicion.examples) {
      odd_[i] = true;
    }
    for (const std::size_t i : suspicion.corrupted) {
      caught_[i] = true;
    }
  }

  std::vector<Draws> disjoint_parts(std::size_t count, double share) {
    const NameHasher hash(*alphabet_);
    ++round_;
    std::vector<Draws> parts(count);
    share = std::min(share, 1 / static_cast<double>(count));
    for (std::size_t i = 0; i < odd_.size(); ++i) {
      // Systematic sampling: the string's draws are laid on a line, at a random offset.
      const double offset = Random(hash(examples_->strings[i]) + round_).unit();
      const auto up_to = [&](std::size_t part) {
        return static_cast<std::uint64_t>(offset +
                                          share * static_cast<double>(part * examples_->counts[i]));
      };
      for (std::size_t part = 0; part < count && !odd_[i]; ++part) {
        parts[part].add(examples_->strings[i], up_to(part + 1) - up_to(part));
      }
    }
    return parts;
  }

  [[nodiscard]] std::vector<Suspicion> suspicions_of(const Draws& part) const {
    if (part.total == 0) {
      return {};
    }
    Constraints constraints;
    for (const ProposalsOnView& entry :
         propose(part, *alphabet_, *options_, 0, /*quick=*/true).all) {
      if (!entry.proposals.empty() && entry.proposals[0].certain) {
        std::ranges::move(entry.constraints(0), std::back_inserter(constraints));
      }
    }
    auto breakers = catches_of(constraints, *alphabet_, examples_->strings);
    Constraints plausible;
    std::vector<Suspicion> found;
    for (std::size_t index = 0; index < constraints.size(); ++index) {
      Suspicion suspicion{.examples = std::move(breakers[index])};
      // A rule that no example breaks has nothing to tell.
      if (const std::uint64_t draws = cost(suspicion); draws > 0 && draws <= left_) {
        plausible.push_back(constraints[index]);
        found.push_back(std::move(suspicion));
      }
    }
    auto catches = catches_of(plausible, *alphabet_, corrupted_);
    for (std::size_t index = 0; index < found.size(); ++index) {
      const bool counts = options_->noise > 0 || standing_of(plausible[index]) == Standing::major;
      found[index].own_catches = counts ? catches[index].size() : 0;
      found[index].corrupted = std::move(catches[index]);
    }
    return found;
  }

  [[nodiscard]] std::uint64_t cost(const Suspicion& suspicion) const {
    std::uint64_t draws = 0;
    for (const std::size_t i : suspicion.examples) {
      const std::uint64_t count = examples_->counts[i];
      draws += odd_[i] ? 0 : count + (is_common(count, budget_) ? budget_ : 0);
    }
    return draws;
  }

  /// Believes rules, best first, while each rejects a far larger share of the corrupted examples
  /// that are left than of the true ones.
  void settle(std::vector<Suspicion>& suspicions) {
    const double unit =
        static_cast<double>(corrupted_.size()) / static_cast<double>(examples_->total);
    for (;;) {
      const Suspicion* best = nullptr;
      double best_yield = 0;
      for (Suspicion& suspicion : suspicions) {
        std::erase_if(suspicion.corrupted, [&](std::size_t i) { return caught_[i]; });
        const std::uint64_t draws = cost(suspicion);
        const auto gain = static_cast<double>(
            std::max(suspicion.corrupted.size(), draws > 0 ? suspicion.own_catches / 4 : 0));
        const double yield = gain / (static_cast<double>(draws) + 1e-3);
        if (draws <= left_ && yield > best_yield &&
            (draws == 0 || yield > policy::least_worth * unit)) {
          best = &suspicion;
          best_yield = yield;
        }
      }
      if (best == nullptr) {
        return;
      }
      believe(*best);
    }
  }

  const Draws* examples_;
  const Alphabet* alphabet_;
  const LearnOptions* options_;
  std::uint64_t budget_;
  std::uint64_t left_;
  std::vector<bool> odd_;
  Corpus corrupted_;
  std::vector<bool> caught_;
  std::uint64_t round_ = 0;
};

}  // namespace langspan::selection
