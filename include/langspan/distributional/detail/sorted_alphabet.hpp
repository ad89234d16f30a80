#pragma once

#include <algorithm>
#include <vector>

#include <langspan/core/sample.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// The same strings, with their symbols numbered in the order of their names. Symbols that no
/// string has are left out.
inline Sample with_sorted_alphabet(const Sample& sample) {
  const Alphabet& names = sample.alphabet;
  std::vector<bool> used(names.size());
  for (const Symbol symbol : sample.strings.symbols()) {
    used[symbol] = true;
  }
  Sample sorted(Alphabet(names.tokens()), sample.strings);
  Word numbers(names.size());
  for (const Symbol symbol : sorted_indices(
           names.size(), [&](Symbol a, Symbol b) { return names.name(a) < names.name(b); })) {
    numbers[symbol] = used[symbol] ? sorted.alphabet.intern(names.name(symbol)) : no_symbol;
  }
  sorted.strings.renumber(numbers);
  return sorted;
}

/// The same grammar over another numbering of its symbols, which may have more.
inline Rules over_alphabet(Rules grammar, const Alphabet& alphabet) {
  const Word numbers = Alphabet(alphabet).absorb(grammar.alphabet);
  for (Rule& rule : grammar.rules) {
    for (Item& item : rule.body) {
      item = item.is_terminal() ? Item::terminal(numbers[item.symbol()]) : item;
    }
  }
  grammar.alphabet = alphabet;
  return grammar;
}

}  // namespace langspan::detail
