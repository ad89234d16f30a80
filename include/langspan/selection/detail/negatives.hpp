#pragma once

// What the user's negatives add to the choice.

#include <algorithm>
#include <utility>
#include <vector>

#include <langspan/selection/detail/policy.hpp>
#include <langspan/selection/detail/proposals.hpp>
#include <langspan/selection/detail/verdicts.hpp>

namespace langspan::selection {

/// In the examples' alphabet. Those with other symbols are rejected anyway.
inline Corpus spelled_in(const Alphabet& alphabet, const Sample& negatives) {
  Corpus words;
  Word word;
  for (const WordView negative : negatives.strings) {
    word.clear();
    for (const Symbol symbol : negative) {
      word.push_back(alphabet.find(negatives.alphabet.name(symbol)));
    }
    if (std::ranges::count(word, no_symbol) == 0) {
      words.add(word);
    }
  }
  return words;
}

/// A proposal may be too risky as a whole, and yet have a rule that several negatives break. This
/// adds at most `budget` such rules, those that reject most first.
inline void add_rules_against(const Corpus& negatives, const std::vector<ProposalsOnView>& all,
                              const Alphabet& alphabet, std::size_t budget, Constraints& chosen) {
  Constraints spare;
  for (const ProposalsOnView& entry : all) {
    if (!entry.proposals.empty()) {
      std::ranges::move(entry.constraints(entry.proposals.size() - 1), std::back_inserter(spare));
    }
  }
  const Checker taken(chosen, alphabet.size());
  const Checker others(spare, alphabet.size());
  const auto broken = for_each_word(negatives, alphabet, [&](const Text& text) {
    return taken.accepts(text) ? others.all_broken(text) : std::vector<std::size_t>();
  });
  auto catches = catches_of(broken, spare.size());
  const auto enough = std::max<std::size_t>(
      2, static_cast<std::size_t>(policy::enough_gain * static_cast<double>(negatives.size())));
  for (; budget > 0 && !spare.empty(); --budget) {
    const auto best = std::ranges::max_element(catches, {}, &std::vector<std::size_t>::size);
    if (best->size() < enough) {
      return;
    }
    chosen.push_back(spare[static_cast<std::size_t>(best - catches.begin())]);
    const std::vector<std::size_t> caught = std::exchange(*best, {});
    for (std::vector<std::size_t>& own : catches) {
      std::erase_if(own, [&](std::size_t i) { return std::ranges::binary_search(caught, i); });
    }
  }
}

}  // namespace langspan::selection
