#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// What is wrong with the rule, or nothing. `used` is scratch space.
inline std::string_view fault_of(const Rule& rule, const Rules& grammar,
                                 std::vector<std::uint64_t>& used) {
  const auto undeclared = [&](Nonterminal one) { return one >= grammar.nonterminals.size(); };
  if (undeclared(rule.head) || std::ranges::any_of(rule.children, undeclared)) {
    return "it names a nonterminal that does not exist";
  }
  rule_length_limit.require(rule.body.size());
  constexpr std::string_view not_linear = "it must use each component of each child exactly once";
  used.assign(rule.children.size(), 0);
  std::size_t variables = 0;
  std::size_t components = 1;
  for (const Item item : rule.body) {
    if (item.is_gap()) {
      ++components;
    } else if (item.is_terminal()) {
      if (item.symbol() >= grammar.alphabet.size()) {
        return "it holds a symbol that is not in the alphabet";
      }
    } else if (item.child() >= rule.children.size() ||
               item.component() >= grammar.dimension(rule.children[item.child()]) ||
               ((used[item.child()] >> item.component()) & 1U) != 0) {
      return not_linear;
    } else {
      used[item.child()] |= std::uint64_t{1} << item.component();
      ++variables;
    }
  }
  for (const Nonterminal child : rule.children) {
    variables -= grammar.dimension(child);
  }
  if (variables != 0) {
    return not_linear;
  }
  return components == grammar.dimension(rule.head)
             ? ""
             : "its number of components is not the dimension of its head";
}

/// As in NLTK, probabilities may be rounded so that they miss a sum of 1 by this much.
inline constexpr double probability_slack = 0.01;

inline void validate_probabilities(const Rules& grammar) {
  std::vector<double> sums(grammar.nonterminals.size());
  for (const Rule& rule : grammar.rules) {
    if (std::isnan(rule.probability) || rule.probability < 0 || rule.probability > 1) {
      throw InputError("a rule's probability must be from 0 to 1");
    }
    sums[rule.head] += rule.probability;
  }
  for (const Rule& rule : grammar.rules) {
    if (std::abs(sums[rule.head] - 1) > probability_slack + 1e-9) {
      throw InputError("the probabilities of the rules of " + quote(grammar.name(rule.head)) +
                       " sum to " + std::to_string(sums[rule.head]) + ", not to 1");
    }
  }
}

/// Scales the probabilities of each nonterminal's rules, which may be counts, to a sum of 1.
inline void normalize_probabilities(Rules& grammar) {
  std::vector<double> sums(grammar.nonterminals.size());
  for (const Rule& rule : grammar.rules) {
    sums[rule.head] += rule.probability;
  }
  for (Rule& rule : grammar.rules) {
    rule.probability /= sums[rule.head];
  }
  grammar.weighted = true;
}

/// Letters, digits and _, and after the first also the - / ^ of treebanks' labels.
inline bool is_nonterminal_name(std::string name) {
  if (name.size() > 1) {
    std::replace_if(
        name.begin() + 1, name.end(), [](char c) { return c == '-' || c == '/' || c == '^'; }, '_');
  }
  return display_name(name) == name && name != "ε";
}

/// Throws unless every index is in range and every rule is well formed.
inline void validate(const Rules& grammar) {
  rule_count_limit.require(grammar.rules.size());
  if (grammar.start >= grammar.nonterminals.size() || grammar.dimension(grammar.start) != 1) {
    throw InputError("a grammar needs a start symbol with one component");
  }
  for (const auto& nonterminal : grammar.nonterminals) {
    dimension_limit.require(nonterminal.dimension);
    if (nonterminal.dimension == 0) {
      throw InputError("the nonterminal " + quote(nonterminal.name) + " has no components");
    }
  }
  std::vector<std::uint64_t> used;
  for (std::size_t i = 0; i < grammar.rules.size(); ++i) {
    if (const auto fault = fault_of(grammar.rules[i], grammar, used); !fault.empty()) {
      throw InputError("rule " + std::to_string(i + 1) + ": " + std::string(fault));
    }
  }
  if (grammar.weighted) {
    validate_probabilities(grammar);
  }
}

/// Calls the start symbol S and the others A, B, … A1, B1, …, avoiding names that are taken.
/// Throws if a name that was given is used twice, or could not be read back.
inline void name_nonterminals(Rules& grammar) {
  Interner<char> taken;
  for (const auto& [name, dimension] : grammar.nonterminals) {
    if (!name.empty() && !is_nonterminal_name(name)) {
      throw InputError("the nonterminal " + quote(name) + " needs a name of letters, digits and _");
    }
    if (!name.empty() && taken.find(name) != Interner<char>::absent) {
      throw InputError("two nonterminals are called " + name);
    }
    taken.intern(name);
  }
  const auto is_taken = [&](std::string_view name) {
    return taken.find(name) != Interner<char>::absent || grammar.alphabet.find(name) != no_symbol;
  };
  if (grammar.name(grammar.start).empty() && !is_taken("S")) {
    grammar.nonterminals[grammar.start].name = "S";
  }
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRTUVWXYZ";
  std::size_t next = 0;
  for (auto& [name, dimension] : grammar.nonterminals) {
    for (; name.empty(); ++next) {
      const std::size_t round = next / letters.size();
      std::string candidate(1, letters[next % letters.size()]);
      candidate += round == 0 ? std::string() : std::to_string(round);
      name = is_taken(candidate) ? std::string() : candidate;
    }
  }
}

}  // namespace langspan::detail
