#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/detail/outliers.hpp>

namespace langspan::selection {

/// Constraints that have been chosen. From now on they are only widened or dropped, so that their
/// failures on other examples bound the finished model's.
struct Draft {
  Constraints constraints{};
  /// The examples of each mode; none unless there are several.
  std::vector<Draws> modes{};

  [[nodiscard]] ModeChecker checker(const Alphabet& alphabet) const {
    return {constraints, modes.size(), alphabet.size()};
  }

  /// The constraints of the mode, after the common ones.
  [[nodiscard]] Constraints in_mode(std::size_t mode) const {
    Constraints found;
    std::ranges::copy_if(constraints, std::back_inserter(found),
                         [&](const Constraint& c) { return c.mode == 0 || c.mode == mode; });
    return found;
  }

  /// Keeps the constraints that `thin` does, mode by mode.
  template <std::invocable<const Constraints&> Thin>
  void thin_out(const Thin& thin) {
    constraints = [&] {
      Constraints kept = thin(in_mode(0));
      const Constraints common = kept;
      for (std::size_t mode = 1; mode <= modes.size(); ++mode) {
        Constraints list = common;
        std::ranges::copy_if(constraints, std::back_inserter(list),
                             [&](const Constraint& c) { return c.mode == mode; });
        std::ranges::copy_if(thin(list), std::back_inserter(kept),
                             [&](const Constraint& c) { return c.mode == mode; });
      }
      return kept;
    }();
  }
};

/// Examples that a draft rejects. For each, the rules are widened; or if that would blind them, the
/// example is kept apart, within a budget.
class OddExamples {
 public:
  OddExamples(const Alphabet& alphabet, const Corpus& corrupted, std::uint64_t examples,
              std::uint64_t budget)
      : alphabet_(&alphabet), corrupted_(&corrupted), examples_(examples), budget_(budget) {}

  [[nodiscard]] const Draws& apart() const { return apart_; }
  [[nodiscard]] bool holds(WordView word) const { return known_.find(word) < known_.size(); }
  [[nodiscard]] std::uint64_t room() const {
    return budget_ - std::min(budget_, apart_.total + unlisted_);
  }
  [[nodiscard]] std::uint64_t unlisted() const { return unlisted_; }

  /// For more than a sample can list.
  void keep_apart_unlisted(std::uint64_t draws) { unlisted_ += draws; }

  void admit(Draft& draft, const Draws& examples) {
    const ModeChecker checker = draft.checker(*alphabet_);
    Draws rejected;
    for (const std::size_t i : rejected_by(checker, *alphabet_, examples.strings)) {
      rejected.add(examples.strings[i], examples.counts[i]);
    }
    const std::vector<double> yields = room() > 0 && rejected.size() > 0
                                           ? yields_of(draft, checker, rejected)
                                           : std::vector<double>(rejected.size());
    Corpus widening;
    for (const std::size_t i :
         order_by(rejected.size(), [&](std::size_t k) { return -yields[k]; })) {
      const std::uint64_t draws = rejected.counts[i];
      if (std::getenv("TRACE")) {
        std::fprintf(stderr, "odd %lu yield %.1f %s\n", draws, yields[i],
                     alphabet_->spell(rejected.strings[i]).substr(0, 150).c_str());
      }
      const bool worth_it =
          yields[i] > P("X", 30) && draws <= room() && !OutlierFinder::is_common(draws, budget_);
      if (worth_it || holds(rejected.strings[i])) {
        apart_.add(rejected.strings[i], draws);
        known_.intern(rejected.strings[i]);
      } else {
        widening.add(rejected.strings[i]);
      }
    }
    widen(draft.constraints, draft.modes.size(), *alphabet_, widening);
  }

 private:
  static bool bans_a_symbol(const Constraint& constraint) {
    const auto* rule = dynamic_cast<const OrderRule*>(constraint.rule.get());
    return rule != nullptr && constraint.mode == 0 && rule->order().triggers.empty() &&
           rule->order().releases.empty();
  }

  /// For each example, the share of corrupted ones that its rules would miss once widened, over its
  /// own share of the examples.
  [[nodiscard]] std::vector<double> yields_of(const Draft& draft, const ModeChecker& checker,
                                              const Draws& rejected) const {
    const std::size_t most_tried = std::clamp<std::size_t>(20'000 / rejected.size(), 4, 200);
    const auto broken = for_each_word(*corrupted_, *alphabet_, [&](const Text& text) {
      const std::vector<std::size_t> all = checker.broken(text);
      return all.empty() ? Checker::none : all[0];
    });
    std::vector<std::vector<std::size_t>> catches(draft.constraints.size());
    for (std::size_t i = 0; i < broken.size(); ++i) {
      if (broken[i] != Checker::none) {
        catches[broken[i]].push_back(i);
      }
    }
    std::vector<double> yields = for_each_word(rejected.strings, *alphabet_, [&](const Text& text) {
      double missed = 0;
      for (const std::size_t index : checker.broken(text)) {
        // Corruptions seldom bring in any one symbol, but a new symbol is the commonest anomaly.
        missed +=
            bans_a_symbol(draft.constraints[index])
                ? static_cast<double>(corrupted_->size()) / static_cast<double>(alphabet_->size())
                : 0;
        const std::size_t tried = std::min(most_tried, catches[index].size());
        const Constraints wider =
            tried > 0 ? draft.constraints[index].widened(text) : Constraints{};
        for (std::size_t k = 0; k < tried; ++k) {
          const Text other((*corrupted_)[catches[index][k]], *alphabet_);
          const bool passes =
              std::ranges::all_of(wider, [&](const Constraint& c) { return c.holds(other); });
          missed +=
              passes ? static_cast<double>(catches[index].size()) / static_cast<double>(tried) : 0;
        }
      }
      return missed / static_cast<double>(corrupted_->size());
    });
    for (std::size_t i = 0; i < yields.size(); ++i) {
      yields[i] *= static_cast<double>(examples_) / static_cast<double>(rejected.counts[i]);
    }
    return yields;
  }

  const Alphabet* alphabet_;
  const Corpus* corrupted_;
  std::uint64_t examples_;
  std::uint64_t budget_;
  Draws apart_;
  Interner<Symbol> known_;
  std::uint64_t unlisted_ = 0;
};

}  // namespace langspan::selection
