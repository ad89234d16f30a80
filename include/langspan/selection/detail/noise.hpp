#pragma once

// Finds wrong examples by random sample consensus. A small part of the examples is likely to be
// clean; what is learned from it rejects the wrong ones, few others, and many mutants.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include <langspan/selection/detail/mutants.hpp>
#include <langspan/selection/detail/select.hpp>

namespace langspan::choice {

class NoiseFinder {
 public:
  NoiseFinder(const Draws& examples, const Alphabet& alphabet, double noise)
      : examples_(&examples),
        alphabet_(&alphabet),
        left_(static_cast<std::uint64_t>(noise * static_cast<double>(examples.total))),
        wrong_(examples.strings.size()),
        noise_(noise) {
    const Corpus all = Mutator(examples.strings, alphabet.size()).run();
    for (std::size_t i = 0; i < std::min<std::size_t>(all.size(), 6000); ++i) {
      mutants_.add(all[i]);
    }
    caught_.resize(mutants_.size());
  }

  /// For each distinct example, whether to set it aside. The parts grow as the data gets cleaner.
  std::vector<bool> run(const Progress& progress) && {
    constexpr int tries = 6;
    const auto total = static_cast<double>(examples_->total);
    for (double size = std::max(16.0, 0.5 / noise_); left_ > 0 && size < 2 * total; size *= 2) {
      progress.step("looking for wrong examples", static_cast<std::uint64_t>(std::min(size, total)),
                    examples_->total);
      std::vector<Suspicion> suspicions;
      for (int attempt = 0; attempt < (size < 1000 ? tries : tries / 2); ++attempt) {
        add_suspicions(part_of_examples(std::min(size / total, 0.7)), progress, suspicions);
      }
      settle(suspicions);
    }
    return wrong_;
  }

 private:
  /// One rule, by the examples and the mutants that break it.
  struct Suspicion {
    std::vector<std::size_t> examples;
    std::vector<std::size_t> mutants;
    /// For a major rule, all the mutants that it catches. Other families build on such rules, as
    /// views do on the counts of markers, so they matter even where others catch the same.
    std::size_t own_catches = 0;
  };

  Draws part_of_examples(double share) {
    Draws part;
    for (std::size_t i = 0; i < wrong_.size(); ++i) {
      const double expected = share * static_cast<double>(examples_->counts[i]);
      part.add(examples_->strings[i],
               wrong_[i] ? 0 : static_cast<std::uint64_t>(expected + random_.unit()));
    }
    return part;
  }

  void add_suspicions(const Draws& part, const Progress& progress, std::vector<Suspicion>& found) {
    if (part.total == 0) {
      return;
    }
    Constraints constraints;
    for (const Proposal& proposal : propose(part, *alphabet_, 0, progress).all) {
      if (!proposal.ladder.empty() && proposal.ladder[0].lone.empty()) {
        const Constraints rung = proposal.rung(0);
        constraints.insert(constraints.end(), rung.begin(), rung.end());
      }
    }
    std::vector<Suspicion> fresh(constraints.size());
    const Checker all(constraints, alphabet_->size());
    for (std::size_t i = 0; i < wrong_.size(); ++i) {
      for (const std::size_t index : all.all_broken(examples_->strings[i])) {
        fresh[index].examples.push_back(i);
      }
    }
    Constraints near;
    const std::size_t first = found.size();
    for (std::size_t index = 0; index < fresh.size(); ++index) {
      const std::uint64_t cost = price(fresh[index]);
      // A slow rule that no example breaks has nothing to tell.
      if (cost <= left_ && (cost > 0 || is_small(*constraints[index].rule))) {
        near.push_back(constraints[index]);
        found.push_back(std::move(fresh[index]));
      }
    }
    const Checker checker(near, alphabet_->size());
    for (std::size_t i = 0; i < mutants_.size(); ++i) {
      for (const std::size_t index : checker.all_broken(mutants_[i])) {
        found[first + index].mutants.push_back(i);
        found[first + index].own_catches += near[index].rule->standing() == Standing::major ? 1 : 0;
      }
    }
  }

  [[nodiscard]] std::uint64_t price(const Suspicion& suspicion) const {
    std::uint64_t draws = 0;
    for (const std::size_t i : suspicion.examples) {
      draws += wrong_[i] ? 0 : examples_->counts[i];
    }
    return draws;
  }

  /// Believes rules, best first, while each rejects a far larger share of the mutants that are
  /// left than of the examples.
  void settle(std::vector<Suspicion>& suspicions) {
    constexpr double worth = 4;
    const double unit =
        static_cast<double>(mutants_.size()) / static_cast<double>(examples_->total);
    for (;;) {
      const Suspicion* best = nullptr;
      double best_yield = 0;
      for (Suspicion& suspicion : suspicions) {
        std::erase_if(suspicion.mutants, [&](std::size_t i) { return caught_[i]; });
        const std::uint64_t cost = price(suspicion);
        const auto gain = static_cast<double>(
            std::max(suspicion.mutants.size(), cost > 0 ? suspicion.own_catches / 4 : 0));
        const double yield = gain / (static_cast<double>(cost) + 1e-3);
        if (cost <= left_ && yield > best_yield && (cost == 0 || yield > worth * unit)) {
          best = &suspicion;
          best_yield = yield;
        }
      }
      if (best == nullptr) {
        return;
      }
      left_ -= price(*best);
      for (const std::size_t i : best->examples) {
        wrong_[i] = true;
      }
      for (const std::size_t i : best->mutants) {
        caught_[i] = true;
      }
    }
  }

  const Draws* examples_;
  const Alphabet* alphabet_;
  std::uint64_t left_;
  std::vector<bool> wrong_;
  double noise_;
  Corpus mutants_;
  std::vector<bool> caught_;
  Random random_{0};
};

}  // namespace langspan::choice
