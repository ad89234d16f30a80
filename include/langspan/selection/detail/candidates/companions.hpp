#pragma once

// Order between two symbols, for alphabets too large for a table of all pairs. A symbol is compared
// only with those that stand near it in its first words.

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>
#include <vector>

#include <langspan/selection/detail/candidates/order.hpp>

namespace langspan::selection {

class CompanionFinder {
 public:
  explicit CompanionFinder(const Training& training)
      : training_(&training), holders_(training.counts.holders()), extents_(training.symbols) {}

  Proposals run() && {
    calibration_.chance = chance_level(*training_, 1);
    for (const Symbol a : training_->used) {
      if (training_->support(a) > calibration_.chance) {
        std::vector<Guess> guesses = first_guesses(a);
        test(a, guesses);
        keep(a, guesses);
      }
    }
    return found_.propose(*training_, calibration_);
  }

 private:
  enum class Relation : std::uint8_t { comes_before, comes_after, never_after };

  /// How b stands to the symbol in hand.
  struct Guess {
    Symbol b;
    Relation relation;
    double evidence = 0;
    std::uint64_t failures = 0;
    std::size_t failed_on = 0;
  };

  /// The nearest first. What always comes with a is in its first word, but what merely never
  /// follows it may be missing there.
  [[nodiscard]] std::vector<Guess> first_guesses(Symbol a) {
    constexpr std::size_t first_words = 8;
    constexpr std::size_t reach = 32;
    std::vector<Guess> guesses;
    const auto add = [&](Symbol b, Relation relation) {
      if (std::ranges::none_of(guesses, [&](const Guess& guess) {
            return guess.b == b && guess.relation == relation;
          })) {
        guesses.push_back({b, relation});
      }
    };
    for (std::size_t k = 0; k < std::min(first_words, holders_[a].size()); ++k) {
      const WordView word = training_->words[holders_[a][k]];
      extents_.read(word);
      for (std::size_t step = 1; step <= reach && guesses.size() < 3 * reach; ++step) {
        if (step <= extents_.first[a]) {
          add(word[extents_.first[a] - step], Relation::never_after);
        }
        if (k == 0 && step <= extents_.first[a]) {
          add(word[extents_.first[a] - step], Relation::comes_before);
        }
        if (k == 0 && extents_.last[a] + step < word.size()) {
          add(word[extents_.last[a] + step], Relation::comes_after);
        }
      }
    }
    return guesses;
  }

  /// Drops the guesses that fail twice, and those that are too seldom put to the test.
  void test(Symbol a, std::vector<Guess>& guesses) {
    constexpr double seldom = 32;
    double read = 0;
    for (auto i = holders_[a].begin(); i != holders_[a].end() && !guesses.empty(); ++i) {
      const WordView word = training_->words[*i];
      extents_.read(word);
      for (Guess& guess : guesses) {
        const Symbol b = guess.b;
        const bool present = extents_.last[b] < word.size() && word[extents_.last[b]] == b;
        if (!holds(guess.relation, a, b, present)) {
          guess.failures += training_->draws[*i];
          guess.failed_on = *i;
        } else if (present) {
          // Where both occur, either order would be as likely as the other.
          guess.evidence += training_->weight(*i) *
                            (guess.relation == Relation::never_after ? std::numbers::ln2 : 1);
        }
      }
      ++read;
      std::erase_if(guesses, [&](const Guess& guess) {
        return guess.failures > 1 || seldom * (guess.evidence + 1) < read;
      });
    }
  }

  [[nodiscard]] bool holds(Relation relation, Symbol a, Symbol b, bool present) const {
    if (relation == Relation::never_after) {
      return !present || extents_.last[b] < extents_.first[a];
    }
    return present && (relation == Relation::comes_before ? extents_.first[b] < extents_.first[a]
                                                          : extents_.last[b] > extents_.last[a]);
  }

  void keep(Symbol a, const std::vector<Guess>& guesses) {
    constexpr std::size_t most_of_a_kind = 2;
    std::array<std::size_t, 3> kept{};
    for (const auto& [b, relation, evidence, failures, failed_on] : guesses) {
      if (evidence <= calibration_.chance ||
          kept[static_cast<std::size_t>(relation)]++ >= most_of_a_kind) {
        continue;
      }
      if (failures > 0) {
        calibration_.near_misses.push_back({evidence, failed_on});
      } else if (relation == Relation::comes_before) {
        found_.add(OrderRule::make({.from_start = true, .releases = {b}, .banned = {a}}), evidence);
      } else if (relation == Relation::comes_after) {
        found_.add(OrderRule::make({.triggers = {a}, .releases = {b}, .bans_end = true}), evidence);
      } else {
        found_.add(OrderRule::make({.triggers = {a}, .banned = {b}}), evidence);
      }
    }
  }

  const Training* training_;
  std::vector<std::vector<std::size_t>> holders_;
  Extents extents_;
  Calibration calibration_;
  Findings found_;
};

}  // namespace langspan::selection
