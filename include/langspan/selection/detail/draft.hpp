#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/detail/outliers.hpp>
#include <langspan/selection/detail/widening.hpp>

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
              std::uint64_t budget, bool is_noise)
      : alphabet_(&alphabet),
        corrupted_(&corrupted),
        examples_(examples),
        budget_(budget),
        is_noise_(is_noise) {}

  [[nodiscard]] const Draws& apart() const { return apart_; }
  [[nodiscard]] bool holds(WordView word) const { return known_.find(word) < known_.size(); }
  [[nodiscard]] std::uint64_t room() const {
    return budget_ - std::min(budget_, apart_.total + unlisted_);
  }
  [[nodiscard]] std::uint64_t unlisted() const { return unlisted_; }

  /// A new symbol is the commonest anomaly, unless so many are missing that the alphabet is open.
  void note_missing_symbols(std::size_t count) { open_alphabet_ = count > budget_ + few_missing; }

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
    const double worth = is_noise_
                             ? policy::least_worth
                             : std::min(policy::exception_worth,
                                        policy::exception_gain * static_cast<double>(examples_));
    Corpus widening;
    for (const std::size_t i :
         order_by(rejected.size(), [&](std::size_t k) { return -yields[k]; })) {
      const std::uint64_t draws = rejected.counts[i];
      const bool worth_it =
          yields[i] > worth && draws <= room() && !OutlierFinder::is_common(draws, budget_);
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
  static constexpr std::size_t few_missing = 8;

  static bool bans_a_symbol(const Constraint& constraint) {
    const auto* rule = dynamic_cast<const OrderRule*>(constraint.rule.get());
    return rule != nullptr && constraint.mode == 0 && rule->order().triggers.empty() &&
           rule->order().releases.empty();
  }

  /// For each example, the share of corrupted ones that its rules would miss once widened, over its
  /// own share of the examples. Those that only a combination of equations still catches count for
  /// a little, since such a rule is harder to believe.
  [[nodiscard]] std::vector<double> yields_of(const Draft& draft, const ModeChecker& checker,
                                              const Draws& rejected) const {
    constexpr double partly = 0.125;
    // To break a strong rule speaks against an example even if little widening would admit it.
    const double unharmed = is_noise_ ? partly : 0;
    const std::size_t most_tried = std::clamp<std::size_t>(10'000 / rejected.size(), 4, 200);
    const auto catches = first_catches(checker, draft.constraints.size());
    std::vector<double> yields = for_each_word(rejected.strings, *alphabet_, [&](const Text& text) {
      const std::vector<std::size_t> broken = checker.broken(text);
      std::vector<Constraints> together;
      together.reserve(broken.size());
      for (const std::size_t index : broken) {
        together.push_back({draft.constraints[index]});
      }
      widen_lists(together, order_by(broken.size(), std::identity()), text);
      double share = 0;
      for (const std::size_t index : broken) {
        if (bans_a_symbol(draft.constraints[index])) {
          if (open_alphabet_) {
            continue;
          }
          share += 1;  // corruptions seldom bring in any one symbol
        }
        const Constraints alone = draft.constraints[index].widened(text);
        const std::size_t tried = std::min(most_tried, catches[index].size());
        for (std::size_t k = 0; k < tried; ++k) {
          const auto passes = [&, other = Text((*corrupted_)[catches[index][k]], *alphabet_)](
                                  const Constraints& list) {
            return std::ranges::all_of(list, [&](const Constraint& c) { return c.holds(other); });
          };
          const double missed =
              !passes(alone) ? unharmed : (std::ranges::all_of(together, passes) ? 1 : partly);
          share += missed * static_cast<double>(catches[index].size()) /
                   static_cast<double>(tried * corrupted_->size());
        }
      }
      return share;
    });
    for (std::size_t i = 0; i < yields.size(); ++i) {
      yields[i] *= static_cast<double>(examples_) / static_cast<double>(rejected.counts[i]);
    }
    return yields;
  }

  /// For each constraint, the corrupted examples that break it before any other.
  [[nodiscard]] std::vector<std::vector<std::size_t>> first_catches(const ModeChecker& checker,
                                                                    std::size_t constraints) const {
    const auto broken = for_each_word(*corrupted_, *alphabet_, [&](const Text& text) {
      std::vector<std::size_t> first = checker.broken(text);
      first.resize(std::min<std::size_t>(first.size(), 1));
      return first;
    });
    return catches_of(broken, constraints);
  }

  const Alphabet* alphabet_;
  const Corpus* corrupted_;
  std::uint64_t examples_;
  std::uint64_t budget_;
  bool is_noise_;
  bool open_alphabet_ = false;
  Draws apart_;
  Interner<Symbol> known_;
  std::uint64_t unlisted_ = 0;
};

}  // namespace langspan::selection
