#pragma once

// A rule becomes two when the rules that two of its children take depend on each other, as a verb's
// class and its number of objects do.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/split.hpp>

namespace langspan::detail::mdl {

/// A table for each rule and ordered pair of its children. It has a row for each rule of the first,
/// which counts the rules of the second.
inline ChoiceTables choices_by_sibling(std::span<const std::vector<Use>> derivations) {
  Tally pairs;
  std::vector<std::vector<const Use*>> children;
  for (const auto& derivation : derivations) {
    children.resize(std::max(children.size(), derivation.size()));
    for (const Use& use : derivation) {
      if (use.parent == Use::none) {
        continue;
      }
      for (const Use* other : children[use.parent]) {
        pairs.add(std::array{derivation[use.parent].rule, use.position, other->position, use.rule,
                             other->rule});
      }
      children[use.parent].push_back(&use);
    }
    std::ranges::for_each(std::span(children).first(derivation.size()),
                          [](auto& list) { list.clear(); });
  }
  ChoiceTables tables;
  for (std::size_t id = 0; id < pairs.counts.size(); ++id) {
    const FormView pair = pairs.tuples[id];
    const std::array mirrored{pair[0], pair[2], pair[1], pair[4], pair[3]};
    for (const FormView tuple : {pair, FormView(mirrored)}) {
      tables.add(tuple.first(3), tuple.first(4), tuple[4], pairs.counts[id]);
    }
  }
  return tables;
}

/// Gives each side of a divided table its own rule, over copies of the two children.
inline void divide_rule(CountedGrammar& grammar, const ChoiceTables& tables, std::size_t table) {
  const FormView group = tables.groups[table];
  const RuleId parent = group[0];
  const Form body = grammar.copy_of_body(parent);
  const std::size_t first = body.size() - 1 - group[1];
  const std::size_t second = body.size() - 1 - group[2];
  const std::vector<RuleId> rules = grammar.rules_of(body[first]);
  const auto move = [&](RuleId rule, Code head, FormView its_body, double count) {
    grammar.add(head, its_body, count);
    grammar.add(rule, -std::min(count, grammar.count(rule)));
  };
  for (const std::size_t side : {0U, 1U}) {
    Form copy = body;
    copy[first] = grammar.add_nonterminal(grammar.is_class(body[first]));
    copy[second] = grammar.add_nonterminal(grammar.is_class(body[second]));
    for (const RuleId rule : rules) {
      const Choices* row = tables.find(std::array{parent, group[1], group[2], rule});
      if (row == nullptr || row->side != side) {
        continue;
      }
      move(parent, grammar.head(parent), copy, row->total);
      move(rule, copy[first], grammar.copy_of_body(rule), row->total);
      for (const auto& [other, count] : row->choices) {
        move(other, copy[second], grammar.copy_of_body(other), count);
      }
    }
  }
}

/// Makes the best such splits that share no nonterminal. The copies that turn out alike are left
/// for `Restructurer` to merge again. Returns whether there were any.
inline bool split_by_sibling(CountedGrammar& grammar,
                             std::span<const std::vector<Use>> derivations) {
  ChoiceTables tables = choices_by_sibling(derivations);
  Bipartition bipartition(grammar);
  std::vector<double> gains;
  for (std::size_t table = 0; table < tables.rows.size(); ++table) {
    const std::size_t size = grammar.body(tables.groups[table][0]).size();
    // Parting many rows at will fits chance too, by about a nat each.
    const double price =
        grammar.rule_cost(size, 0) + static_cast<double>(tables.rows[table].size());
    gains.push_back(tables.rows[table].size() < 2 ? 0
                                                  : bipartition.divide(tables.rows[table]) - price);
  }
  std::vector<bool> touched(grammar.nonterminal_count());
  for (const std::uint32_t table :
       sorted_indices(gains.size(), [&](auto a, auto b) { return gains[a] > gains[b]; })) {
    const FormView group = tables.groups[table];
    const FormView body = grammar.body(group[0]);
    const std::array codes{grammar.head(group[0]), body[body.size() - 1 - group[1]],
                           body[body.size() - 1 - group[2]]};
    if (gains[table] > 0 && std::ranges::none_of(codes, [&](Code code) { return touched[code]; })) {
      std::ranges::for_each(codes, [&](Code code) { touched[code] = true; });
      divide_rule(grammar, tables, table);
    }
  }
  return std::ranges::count(touched, true) > 0;
}

}  // namespace langspan::detail::mdl
