#pragma once

// Chooses among the families' offers, and drops the constraints that add nothing.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/planar/choice/checker.hpp>
#include <langspan/planar/choice/propose.hpp>

namespace langspan::choice {

/// For each word, the first constraint that it breaks, or `Checker::none`.
inline std::vector<std::size_t> first_broken(const Checker& checker, const Corpus& words) {
  constexpr std::size_t batch = 1024;
  std::vector<std::size_t> found(words.size());
  parallel_for((words.size() + batch - 1) / batch, [&](std::size_t part) {
    for (std::size_t i = part * batch; i < std::min(words.size(), (part + 1) * batch); ++i) {
      found[i] = checker.first_broken(words[i]);
    }
  });
  return found;
}

/// The indices of the words that the constraints reject.
inline std::vector<std::size_t> rejected_by(Constraints constraints, std::size_t alphabet_size,
                                            const Corpus& words) {
  std::vector<std::size_t> rejected;
  if (!constraints.empty()) {
    const auto broken = first_broken(Checker(std::move(constraints), alphabet_size), words);
    for (std::size_t i = 0; i < words.size(); ++i) {
      rejected.insert(rejected.end(), broken[i] == Checker::none ? 0 : 1, i);
    }
  }
  return rejected;
}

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

/// Whether each constraint is needed: some mutant breaks it and none before it.
inline std::vector<bool> first_catchers(const Constraints& constraints, std::size_t alphabet_size,
                                        const Corpus& mutants) {
  std::vector<bool> needed(constraints.size());
  for (const std::size_t index : first_broken(Checker(constraints, alphabet_size), mutants)) {
    if (index != Checker::none) {
      needed[index] = true;
    }
  }
  return needed;
}

/// An equation on a view often only restates one on the whole string.
inline bool is_minor(const Constraint& constraint) {
  return constraint.rule->standing() == Standing::minor ||
         (constraint.view.parts > 1 &&
          dynamic_cast<const CountRule*>(constraint.rule.get()) != nullptr);
}

/// Of the needed constraints, also lets go of each minor one whose mutants are all caught by plain
/// ones that stay, the least preferred first.
inline void drop_covered(const Constraints& constraints, std::size_t alphabet_size,
                         const Corpus& mutants, std::vector<bool>& needed) {
  Constraints plain;
  std::vector<std::size_t> index_of;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (needed[i] && constraints[i].rule->standing() != Standing::opaque) {
      plain.push_back(constraints[i]);
      index_of.push_back(i);
    }
  }
  const Checker checker(plain, alphabet_size);
  std::vector<std::vector<std::uint32_t>> catches(plain.size());
  std::vector<std::size_t> catchers(mutants.size());
  for (std::uint32_t i = 0; i < mutants.size(); ++i) {
    for (const std::size_t index : checker.all_broken(mutants[i])) {
      catches[index].push_back(i);
      ++catchers[i];
    }
  }
  for (std::size_t index = plain.size(); index-- > 0;) {
    if (is_minor(plain[index]) &&
        std::ranges::all_of(catches[index], [&](std::uint32_t i) { return catchers[i] > 1; })) {
      needed[index_of[index]] = false;
      for (const std::uint32_t i : catches[index]) {
        --catchers[i];
      }
    }
  }
}

/// Whether the rule takes one lane of a vector.
inline bool is_small(const Rule& rule) {
  return dynamic_cast<const GapRule*>(&rule) != nullptr ||
         dynamic_cast<const CountRule*>(&rule) != nullptr;
}

/// The needed constraints, and as many of the others as can be checked at little extra cost. Those
/// step in if a needed one falls, and let a merge choose differently.
inline Constraints with_spares(const Constraints& constraints, const std::vector<bool>& needed) {
  std::size_t gaps = 1024;
  std::size_t counts = 96;
  Constraints kept;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const bool is_gap = dynamic_cast<const GapRule*>(constraints[i].rule.get()) != nullptr;

    std::size_t& room = is_gap ? gaps : counts;
    const bool spare = !needed[i] && is_small(*constraints[i].rule) && room > 0 &&
                       constraints[i].view.kind == View::Kind::whole;
    room -= spare ? 1 : 0;
    if (needed[i] || spare) {
      kept.push_back(constraints[i]);
    }
  }
  return kept;
}

/// Widens or drops constraints until they accept all the words. Returns the words that broke one.
inline std::vector<std::size_t> widen(Constraints& constraints, std::size_t alphabet_size,
                                      const Corpus& words, bool drop = false) {
  const Checker checker(constraints, alphabet_size);
  const auto first = first_broken(checker, words);
  std::vector<std::size_t> rejected;
  Word buffer;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (first[i] == Checker::none) {
      continue;
    }
    rejected.push_back(i);
    for (const std::size_t index : checker.all_broken(words[i])) {
      auto& [view, rule] = constraints[index];
      const WordView seen = view.of(words[i], buffer);
      while (rule && !rule->holds(seen)) {
        rule = drop ? nullptr : rule->widened(seen);
      }
    }
  }
  std::erase_if(constraints, [](const Constraint& constraint) { return !constraint.rule; });
  return rejected;
}

}  // namespace langspan::choice
