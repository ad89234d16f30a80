#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>
#include <langspan/grammar/reduction/detail/pumps.hpp>
#include <langspan/grammar/reduction/reduce.hpp>

namespace langspan {
namespace detail {

/// Roughly how much there is to read.
inline std::size_t grammar_size(const Rules& grammar) {
  std::size_t size = 0;
  for (const Rule& rule : grammar.rules) {
    size += rule.body.size() + 2;
  }
  return size;
}

/// Appends the rule with each use of `gone` expanded in every way. Returns false past `most` rules.
inline bool expand_uses(const Rule& rule, Nonterminal gone, const std::vector<const Rule*>& choices,
                        std::size_t most, std::vector<Rule>& expanded) {
  std::vector<const Rule*> inner(rule.children.size());
  for (std::size_t number = 0; expanded.size() < most; ++number) {
    std::size_t digits = number;
    for (std::size_t child = 0; child < inner.size(); ++child) {
      if (rule.children[child] == gone) {
        inner[child] = choices[digits % choices.size()];
        digits /= choices.size();
      }
    }
    if (digits > 0) {
      return true;
    }
    expanded.push_back(substitute(rule, inner));
    if (expanded.back().body.size() > rule_length_limit.most) {
      return false;
    }
  }
  return false;
}

/// Writes out a nonterminal wherever it is used, if the grammar is smaller once the new rules that
/// are derivable have gone.
inline bool try_without(Rules& grammar, Nonterminal gone, Effort& effort) {
  const auto mentions = [&](const Rule& rule) {
    return std::ranges::find(rule.children, gone) != rule.children.end();
  };
  effort.spend(grammar.rules.size());
  std::vector<const Rule*> choices;
  for (const Rule& rule : grammar.rules) {
    if (rule.head == gone) {
      if (mentions(rule)) {
        return false;
      }
      choices.push_back(&rule);
    }
  }
  std::vector<Rule> expanded;
  std::size_t most = 4 * choices.size() + 32;
  for (const Rule& rule : grammar.rules) {
    most += mentions(rule) ? 4 : 0;
    if (mentions(rule) && (choices.empty() || !expand_uses(rule, gone, choices, most, expanded))) {
      return false;
    }
  }
  if (expanded.empty()) {
    return false;
  }
  Rules candidate{std::move(grammar.alphabet), grammar.nonterminals, {}, grammar.start};
  for (const Rule& rule : grammar.rules) {
    if (rule.head != gone && !mentions(rule)) {
      candidate.rules.push_back(rule);
    }
  }
  const std::size_t first_new = candidate.rules.size();
  candidate.rules.insert(candidate.rules.end(), expanded.begin(), expanded.end());
  drop_derivable(candidate, effort, Proofs::direct, first_new);
  const bool smaller = grammar_size(candidate) < grammar_size(grammar);
  grammar.alphabet = std::move(candidate.alphabet);
  if (smaller) {
    grammar.rules = std::move(candidate.rules);
  }
  return smaller;
}

/// Puts long rules before short ones, and numbers the nonterminals in reading order.
inline void sort_rules(Rules& grammar) {
  const auto item_before = [&](Item a, Item b) {
    return a.is_terminal() && b.is_terminal()
               ? grammar.alphabet.name(a.symbol()) < grammar.alphabet.name(b.symbol())
               : a < b;
  };
  const auto sort_with = [&](auto before) {
    std::vector<Rule> sorted;
    for (const std::uint32_t index : sorted_indices(grammar.rules.size(), [&](auto a, auto b) {
           return before(grammar.rules[a], grammar.rules[b]);
         })) {
      sorted.push_back(std::move(grammar.rules[index]));
    }
    grammar.rules = std::move(sorted);
  };
  sort_with([&](const Rule& a, const Rule& b) {
    return a.body.size() != b.body.size()
               ? a.body.size() > b.body.size()
               : std::ranges::lexicographical_compare(a.body, b.body, item_before);
  });
  trim(grammar);
  sort_with([](const Rule& a, const Rule& b) { return a.head < b.head; });
}

/// The steps that search, for a grammar that is already simplified.
inline void shrink(Rules& grammar, const ReduceOptions& options) {
  Effort effort{options.effort};
  // One pass costs about this much a rule; a pass that cannot finish is not worth starting.
  if (grammar.rules.size() > effort.left / 1000) {
    return;
  }
  for (std::size_t before = SIZE_MAX; effort.left > 0 && grammar_size(grammar) < before;) {
    before = grammar_size(grammar);
    options.progress.step("reducing the grammar", options.effort - effort.left, options.effort);
    drop_derivable(grammar, effort, Proofs::direct);
    merge_equivalent(grammar, 20);
    simplify(grammar);
    effort.spend(100 * grammar.rules.size());
    if (grammar_size(grammar) < before - before / 8) {
      continue;  // the cheap steps still pay
    }
    drop_derivable(grammar, effort, Proofs::by_cases);
    simplify(grammar);
    for (auto gone = static_cast<Nonterminal>(grammar.nonterminals.size());
         --gone > 0 && effort.left > 0;) {
      try_without(grammar, gone, effort);
    }
    simplify(grammar);
  }
  sort_rules(grammar);
}

}  // namespace detail

LANGSPAN_INLINE Rules reduce(Rules grammar, const ReduceOptions& options) {
  detail::validate(grammar);
  grammar.weighted = false;
  detail::simplify(grammar);
  detail::keep_only_pumps(grammar);
  detail::shrink(grammar, options);
  return grammar;
}

}  // namespace langspan
