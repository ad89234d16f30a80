#pragma once

// The least change that makes constraints admit a string.

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <langspan/selection/detail/verdicts.hpp>

namespace langspan::selection {

/// An equation between counts in the whole string, and by how much a text misses it.
struct MissedEquation {
  Condition equation;
  std::int64_t excess;

  static std::optional<MissedEquation> of(const Constraint& constraint, const Text& text) {
    const auto* rule = dynamic_cast<const LinearRule*>(constraint.rule.get());
    if (constraint.view || rule == nullptr || !rule->counts_symbols() ||
        rule->condition().test != Test::equals) {
      return std::nullopt;
    }
    const Integer excess =
        rule->map()->sum(text, rule->condition().terms).top - rule->condition().constant;
    const bool small = !excess.is_zero() && abs(excess) <= Condition::heaviest &&
                       std::abs(rule->condition().constant) <= INT32_MAX;
    return small
               ? std::optional(MissedEquation{rule->condition(), excess.convert_to<std::int64_t>()})
               : std::nullopt;
  }

  /// The combination of the two that the text meets, unless its weights are too large to read.
  [[nodiscard]] RulePtr eliminated(const MissedEquation& pivot) const {
    constexpr std::int64_t heaviest = 8;
    const std::int64_t common = std::gcd(excess, pivot.excess);
    std::map<Word, std::int64_t> weights;
    Condition sum;
    for (const auto& [from, factor] :
         {std::pair(this, pivot.excess / common), std::pair(&pivot, -excess / common)}) {
      for (const auto& [feature, weight] : from->equation.terms) {
        weights[feature] += factor * weight;
      }
      sum.constant += factor * from->equation.constant;
    }
    std::erase_if(weights, [](const auto& entry) { return entry.second == 0; });
    if (weights.empty() || std::ranges::any_of(weights, [](const auto& entry) {
          return std::abs(entry.second) > heaviest;
        })) {
      return nullptr;
    }
    const std::int64_t sign = weights.begin()->second > 0 ? 1 : -1;
    for (const auto& [feature, weight] : weights) {
      sum.terms.push_back({feature, sign * weight});
    }
    sum.constant *= sign;
    return LinearRule::make(Patterns::map(), std::move(sum));
  }
};

/// Widens the lists with these indices. A plane needs only one more dimension, so of several broken
/// equations, all but one live on in combination with that one.
inline void widen_lists(std::span<Constraints> lists, std::span<const std::size_t> indices,
                        const Text& text) {
  std::optional<std::pair<MissedEquation, std::size_t>> pivot;
  for (const std::size_t index : indices) {
    Constraints wider;
    for (const Constraint& constraint : lists[index]) {
      const auto missed = MissedEquation::of(constraint, text);
      if (missed && (!pivot || pivot->second != constraint.mode)) {
        pivot = {*missed, constraint.mode};
      } else if (const RulePtr combined =
                     missed && pivot ? missed->eliminated(pivot->first) : nullptr) {
        wider.push_back({nullptr, combined, constraint.mode});
      }
      std::ranges::move(constraint.widened(text), std::back_inserter(wider));
    }
    lists[index] = std::move(wider);
  }
}

/// One list for each constraint, to hold what becomes of it.
inline std::vector<Constraints> as_lists(const Constraints& constraints) {
  std::vector<Constraints> lists;
  lists.reserve(constraints.size());
  for (const Constraint& constraint : constraints) {
    lists.push_back({constraint});
  }
  return lists;
}

/// Follows what becomes of each constraint as strings are admitted.
class Widening {
 public:
  Widening(const Constraints& constraints, std::size_t modes, std::size_t alphabet_size)
      : checker_(constraints, modes, alphabet_size), lists_(as_lists(constraints)) {}

  /// Of the constraints as they were.
  [[nodiscard]] const ModeChecker& checker() const { return checker_; }
  [[nodiscard]] const std::vector<Constraints>& successors() const { return lists_; }

  /// In its nearest mode.
  void admit(const Text& text, bool drop = false) {
    std::vector<std::size_t> due = checker_.broken(text);
    for (const std::size_t index : due) {
      lists_[index].resize(drop ? 0 : lists_[index].size());
      if (std::ranges::any_of(lists_[index], [&](const Constraint& c) {
            return MissedEquation::of(c, text).has_value();
          })) {
        equations_.insert(index);
      }
    }
    // A combination of equations can fail where the one that it succeeds holds.
    std::ranges::copy(equations_, std::back_inserter(due));
    std::ranges::sort(due);
    due.erase(std::ranges::unique(due).begin(), due.end());
    widen_lists(lists_, due, text);
  }

 private:
  ModeChecker checker_;
  std::vector<Constraints> lists_;
  std::set<std::size_t> equations_;
};

/// Widens the constraints, or drops them, until they accept the words, each in its nearest mode.
inline void widen(Constraints& constraints, std::size_t modes, const Alphabet& alphabet,
                  const Corpus& words, bool drop = false) {
  Widening widening(constraints, modes, alphabet.size());
  for (const std::size_t i : rejected_by(widening.checker(), alphabet, words)) {
    widening.admit({words[i], alphabet}, drop);
  }
  constraints.clear();
  for (const Constraints& wider : widening.successors()) {
    std::ranges::copy(wider, std::back_inserter(constraints));
  }
}

}  // namespace langspan::selection
