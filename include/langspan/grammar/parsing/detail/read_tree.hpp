#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/grammar/parsing/detail/agenda_parser.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan::detail {

/// The terminals and nonterminals that an item's rule joined, by where they begin.
inline std::vector<std::uint32_t> children_of(std::uint32_t item, const BinaryForm& form,
                                              std::span<const Agenda::Origin> origins,
                                              const Agenda& agenda) {
  std::vector<std::uint32_t> children;
  for (bool more = true; more;) {
    const auto& [step, operands] = origins[item];
    if (form.steps[step].operands[1] != BinaryForm::none) {
      children.push_back(operands[1]);
    }
    item = operands[0];
    const BinaryForm::Node node = agenda.key(item)[0];
    more = node > form.empty && form.nodes[node].nonterminal == BinaryForm::none;
  }
  children.push_back(item);
  std::ranges::reverse(children);
  std::vector<std::uint32_t> sorted;
  for (const std::uint32_t index : sorted_indices(children.size(), [&](auto a, auto b) {
         return agenda.key(children[a])[1] < agenda.key(children[b])[1];
       })) {
    if (agenda.key(children[index])[0] != form.empty) {
      sorted.push_back(children[index]);
    }
  }
  return sorted;
}

/// The derivation of the goal that follows the given origins.
inline Derivation read_tree(const BinaryForm& form, const Agenda& agenda,
                            std::span<const Agenda::Origin> origins, const Rules& grammar) {
  Derivation tree;
  std::vector<std::uint32_t> items{agenda.goal_item()};
  for (std::size_t next = 0; next < items.size(); ++next) {
    const auto key = agenda.key(items[next]);
    Derivation::Node node{.terminal = key[0] < form.empty};
    for (std::size_t at = 1; at < key.size(); at += 2) {
      node.spans.push_back({key[at], key[at + 1]});
    }
    if (node.terminal) {
      node.label = grammar.alphabet.name(key[0]);
    } else {
      node.label = grammar.name(form.nodes[key[0]].nonterminal);
      node.rule = form.steps[origins[items[next]].step].rule;
      for (const std::uint32_t child : children_of(items[next], form, origins, agenda)) {
        node.children.push_back(items.size());
        items.push_back(child);
      }
    }
    derivation_limit.require(items.size());
    tree.nodes.push_back(std::move(node));
  }
  return tree;
}

/// The derivation of a string of that length by context-free rules, each listed after its children.
inline Derivation tree_from_postorder(const Rules& grammar, std::span<const std::uint32_t> rules,
                                      std::size_t length) {
  derivation_limit.require(rules.size() + length);
  Derivation tree;
  // Read backwards, the rules are a rightmost derivation. Each open node has some items left.
  std::vector<std::pair<std::size_t, std::size_t>> open;
  std::size_t at = length;
  auto next = rules.rbegin();
  const auto open_node = [&] {
    const Rule& rule = grammar.rules[*next];
    open.emplace_back(tree.nodes.size(), rule.body.size());
    tree.nodes.push_back({.label = grammar.name(rule.head),
                          .rule = *next++,
                          .spans = {{at, at}},
                          .children = std::vector<std::size_t>(rule.body.size())});
  };
  for (open_node(); !open.empty();) {
    auto& [parent, left] = open.back();
    if (left == 0) {
      tree.nodes[parent].spans[0].begin = at;
      open.pop_back();
      continue;
    }
    tree.nodes[parent].children[--left] = tree.nodes.size();
    if (const Item item = grammar.rules[tree.nodes[parent].rule].body[left]; item.is_terminal()) {
      --at;
      tree.nodes.push_back({.label = std::string(grammar.alphabet.name(item.symbol())),
                            .terminal = true,
                            .spans = {{at, at + 1}}});
    } else {
      open_node();
    }
  }
  return tree;
}

}  // namespace langspan::detail
