#pragma once

// Fits a list of constraints to words: drops those that catch nothing new, and widens those that
// reject too much.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/threads.hpp>
#include <langspan/selection/detail/checker.hpp>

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
