#pragma once

// Strings of terminals and nonterminals, for code that edits context-free rules as it edits words.

#include <cstdint>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// In a `Word` that is a sentential form, the symbols from this one up are nonterminals.
inline constexpr Symbol first_nonterminal = 1U << 31U;

constexpr bool is_nonterminal(Symbol symbol) { return symbol >= first_nonterminal; }
constexpr Symbol symbol_of(Nonterminal nonterminal) { return first_nonterminal + nonterminal; }
constexpr Nonterminal nonterminal_of(Symbol symbol) { return symbol - first_nonterminal; }

/// The body of a context-free rule.
inline Word form_of(const Rule& rule) {
  Word form;
  form.reserve(rule.body.size());
  for (const Item item : rule.body) {
    form.push_back(item.is_terminal() ? item.symbol() : symbol_of(rule.children[item.child()]));
  }
  return form;
}

inline Rule rule_of(Nonterminal head, WordView form) {
  Rule rule{.head = head};
  rule.body.reserve(form.size());
  for (const Symbol symbol : form) {
    if (is_nonterminal(symbol)) {
      rule.add_child(nonterminal_of(symbol));
    } else {
      rule.add_terminal(symbol);
    }
  }
  return rule;
}

inline void append(Word& form, WordView more) { form.insert(form.end(), more.begin(), more.end()); }

inline Word slice(WordView form, std::size_t begin, std::size_t end) {
  const WordView part = form.subspan(begin, end - begin);
  return {part.begin(), part.end()};
}

/// The form with `filler` in place of the symbols from `begin` up to `end`.
inline Word splice(WordView form, std::size_t begin, std::size_t end, WordView filler) {
  Word result;
  result.reserve(form.size() + filler.size());
  append(result, form.first(begin));
  append(result, filler);
  append(result, form.subspan(end));
  return result;
}

}  // namespace langspan::detail
