#pragma once

// Finds out whether the strings of a grammar are told apart by their symbol counts alone.

#include <cstdint>
#include <vector>

#include <langspan/grammar/detail/disjoint_sets.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// The terminals that a grammar uses. Those that are only ever alternatives to each other, as in
/// N -> cat | dog, count as one letter.
struct Letters {
  static constexpr std::uint32_t unused = UINT32_MAX;
  std::vector<std::uint32_t> of_symbol;
  std::uint32_t count = 0;
  /// The nonterminals that list such alternatives.
  std::vector<bool> is_list;

  explicit Letters(const Rules& grammar)
      : of_symbol(grammar.alphabet.size(), unused), is_list(grammar.nonterminals.size(), true) {
    std::vector<std::size_t> uses(of_symbol.size());
    for (const Rule& rule : grammar.rules) {
      for (const Item item : rule.body) {
        if (item.is_terminal()) {
          ++uses[item.symbol()];
        }
      }
    }
    for (const Rule& rule : grammar.rules) {
      if (rule.body.size() != 1 || !rule.body[0].is_terminal() || uses[rule.body[0].symbol()] > 1) {
        is_list[rule.head] = false;
      }
    }
    std::vector<std::uint32_t> of_list(is_list.size(), unused);
    for (const Rule& rule : grammar.rules) {
      if (is_list[rule.head]) {
        of_list[rule.head] = of_list[rule.head] == unused ? count++ : of_list[rule.head];
        of_symbol[rule.body[0].symbol()] = of_list[rule.head];
      }
    }
    for (Symbol symbol = 0; symbol < uses.size(); ++symbol) {
      if (uses[symbol] > 0 && of_symbol[symbol] == unused) {
        of_symbol[symbol] = count++;
      }
    }
  }
};

/// An automaton with one edge for each letter that accepts all of the grammar's strings: whatever
/// a rule puts side by side meets in one state. Letter i leads from state 2i to state 2i + 1.
inline DisjointSets letter_automaton(const Rules& grammar, const Letters& letters) {
  std::vector<std::uint32_t> first_state{2 * letters.count};
  for (const auto& nonterminal : grammar.nonterminals) {
    first_state.push_back(first_state.back() + 2 * nonterminal.dimension);
  }
  DisjointSets states(first_state.back());
  for (const Rule& rule : grammar.rules) {
    std::uint32_t component = first_state[rule.head];
    std::uint32_t here = component;
    for (const Item item : rule.body) {
      if (item.is_gap()) {
        states.unite(here, component + 1);
        here = component += 2;
        continue;
      }
      const std::uint32_t begin =
          item.is_terminal() ? 2 * letters.of_symbol[item.symbol()]
                             : first_state[rule.children[item.child()]] + 2 * item.component();
      states.unite(here, begin);
      here = begin + 1;
    }
    states.unite(here, component + 1);
  }
  return states;
}

/// Whether no state of that automaton lies on two cycles. Then the counts of a string's letters
/// fix its path, and so the string. For at most 64 letters.
inline bool counts_fix_order(const Rules& grammar, const Letters& letters) {
  DisjointSets states = letter_automaton(grammar, letters);
  std::vector<std::uint64_t> later(letters.count);
  for (std::uint32_t a = 0; a < letters.count; ++a) {
    for (std::uint32_t b = 0; b < letters.count; ++b) {
      later[a] |= states.find(2 * a + 1) == states.find(2 * b) ? std::uint64_t{1} << b : 0;
    }
  }
  for (std::uint32_t via = 0; via < letters.count; ++via) {
    for (std::uint64_t& reached : later) {
      reached |= ((reached >> via) & 1U) != 0 ? later[via] : 0;
    }
  }
  std::vector<bool> on_cycle(2 * std::size_t{letters.count});
  for (std::uint32_t letter = 0; letter < letters.count; ++letter) {
    if (((later[letter] >> letter) & 1U) != 0) {
      if (on_cycle[states.find(2 * letter)]) {
        return false;
      }
      on_cycle[states.find(2 * letter)] = true;
    }
  }
  return true;
}

}  // namespace langspan::detail
