#pragma once

// Changes that keep a grammar's language and need no parsing.

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

/// Numbers the children in the order in which the body first uses them.
inline void order_children(Rule& rule) {
  std::uint32_t seen = 0;
  if (std::ranges::all_of(rule.body, [&](Item item) {
        seen += item.is_variable() && item.child() == seen ? 1 : 0;
        return !item.is_variable() || item.child() < seen;
      })) {
    return;
  }
  std::vector<std::uint32_t> renumbered(rule.children.size(), UINT32_MAX);
  std::vector<Nonterminal> children;
  for (Item& item : rule.body) {
    if (item.is_variable()) {
      if (renumbered[item.child()] == UINT32_MAX) {
        renumbered[item.child()] = static_cast<std::uint32_t>(children.size());
        children.push_back(rule.children[item.child()]);
      }
      item = Item::variable(renumbered[item.child()], item.component());
    }
  }
  rule.children = std::move(children);
}

/// The rule with each child expanded by its rule in `inner`, where that is not null.
inline Rule substitute(const Rule& outer, std::span<const Rule* const> inner) {
  Rule rule{.head = outer.head};
  std::vector<std::size_t> first_child;
  for (std::size_t child = 0; child < inner.size(); ++child) {
    first_child.push_back(rule.children.size());
    const auto added = inner[child] == nullptr ? std::span(outer.children).subspan(child, 1)
                                               : inner[child]->children;
    rule.children.insert(rule.children.end(), added.begin(), added.end());
  }
  for (const Item item : outer.body) {
    if (!item.is_variable()) {
      rule.body.push_back(item);
    } else if (inner[item.child()] == nullptr) {
      rule.body.push_back(Item::variable(first_child[item.child()], item.component()));
    } else {
      std::size_t component = 0;
      for (const Item part : inner[item.child()]->body) {
        component += part.is_gap() ? 1 : 0;
        if (component == item.component() && !part.is_gap()) {
          rule.body.push_back(
              part.is_terminal()
                  ? part
                  : Item::variable(first_child[item.child()] + part.child(), part.component()));
        }
      }
    }
  }
  order_children(rule);
  return rule;
}

/// Whether the rule hands on its one child unchanged.
inline bool is_unit(const Rule& rule) {
  for (std::size_t at = 0; at < rule.body.size(); ++at) {
    if (rule.body[at] != (at % 2 == 0 ? Item::variable(0, at / 2) : Item::gap())) {
      return false;
    }
  }
  return rule.body.size() % 2 == 1;
}

/// Appends what tells the rule from others with its head, with the children renamed.
template <std::invocable<Nonterminal> Rename>
void append_key(std::vector<std::uint32_t>& key, const Rule& rule, Rename rename) {
  for (const Item item : rule.body) {
    key.push_back(item.code());
    if (item.is_variable()) {
      key.push_back(rename(rule.children[item.child()]));
    }
  }
}

inline void keep_rules(Rules& grammar, const std::vector<bool>& kept) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < kept.size(); ++index) {
    if (kept[index]) {
      std::swap(grammar.rules[count++], grammar.rules[index]);
    }
  }
  grammar.rules.resize(count);
}

/// Drops what takes part in no derivation of a string, and numbers the nonterminals in the order
/// in which the start symbol reaches them.
inline void trim(Rules& grammar) {
  const Shortest shortest(grammar);
  const auto by_head = rules_by_head(grammar);
  std::vector<bool> useful(grammar.rules.size());
  std::vector<Nonterminal> renumbered(grammar.nonterminals.size(), UINT32_MAX);
  std::vector<Nonterminal> reached{grammar.start};
  renumbered[grammar.start] = 0;
  std::vector<Rules::Declaration> nonterminals;
  for (Nonterminal next = 0; next < reached.size(); ++next) {
    nonterminals.push_back(std::move(grammar.nonterminals[reached[next]]));
    for (const std::uint32_t index : by_head[reached[next]]) {
      if (shortest.rule_length[index] == Shortest::never) {
        continue;
      }
      useful[index] = true;
      grammar.rules[index].head = next;
      for (Nonterminal& child : grammar.rules[index].children) {
        if (renumbered[child] == UINT32_MAX) {
          renumbered[child] = static_cast<Nonterminal>(reached.size());
          reached.push_back(child);
        }
        child = renumbered[child];
      }
    }
  }
  keep_rules(grammar, useful);
  grammar.nonterminals = std::move(nonterminals);
  grammar.start = 0;
}

/// Drops repeated rules, and those like A -> A.
inline void drop_duplicates(Rules& grammar) {
  Interner<std::uint32_t> seen;
  std::vector<std::uint32_t> key;
  std::vector<bool> kept;
  for (Rule& rule : grammar.rules) {
    order_children(rule);
    key.assign(1, rule.head);
    append_key(key, rule, [](Nonterminal child) { return child; });
    const std::size_t count = seen.size();
    kept.push_back(seen.intern(key) == count && (!is_unit(rule) || rule.children[0] != rule.head));
  }
  keep_rules(grammar, kept);
}

/// Writes out each nonterminal that has one rule, unless that would copy a long rule many times.
inline void inline_single_rules(Rules& grammar) {
  const auto by_head = rules_by_head(grammar);
  const auto uses = rules_by_child(grammar);
  std::vector<const Rule*> inlined(grammar.nonterminals.size());
  std::vector<const Rule*> inner;
  const auto expand = [&](Rule& rule) {
    inner.clear();
    std::size_t added = 0;
    for (const Nonterminal child : rule.children) {
      inner.push_back(inlined[child]);
      added += inlined[child] == nullptr ? 0 : 1 + inlined[child]->body.size();
    }
    if (added > 0 && rule.body.size() + added <= rule_length_limit.most) {
      rule = substitute(rule, inner);
    }
  };
  for (const Shortest shortest(grammar); const Nonterminal head : shortest.order) {
    if (by_head[head].size() == 1) {
      Rule& rule = grammar.rules[by_head[head][0]];
      expand(rule);
      // Many interleaved children in one rule would be costly to parse.
      const bool narrow = grammar.dimension(head) == 1 || rule.children.size() <= 2;
      const std::size_t longest = uses[head].size() == 1 ? 1000 : 12;
      inlined[head] = narrow && rule.body.size() <= longest ? &rule : nullptr;
    }
  }
  for (Rule& rule : grammar.rules) {
    if (by_head[rule.head].size() > 1) {
      expand(rule);
    }
  }
  if (const Rule* only = inlined[grammar.start]; only != nullptr && is_unit(*only)) {
    std::swap(grammar.nonterminals[grammar.start], grammar.nonterminals[only->children[0]]);
    grammar.start = only->children[0];
  }
}

/// Repeats the steps above while they shrink the grammar by more than a thousandth.
inline void simplify(Rules& grammar) {
  trim(grammar);
  drop_duplicates(grammar);
  for (bool again = true; again;) {
    inline_single_rules(grammar);
    trim(grammar);
    const std::size_t before = grammar.rules.size();
    drop_duplicates(grammar);
    again = before - grammar.rules.size() > before / 1000;
  }
}

/// Merges nonterminals whose rules are the same once they are merged, by refining a partition.
/// Gives up, changing nothing, after `rounds` rounds.
inline void merge_equivalent(Rules& grammar, std::size_t rounds) {
  const auto by_head = rules_by_head(grammar);
  std::vector<std::uint32_t> block(grammar.nonterminals.size());
  std::vector<std::uint32_t> key;
  std::vector<std::uint32_t> signature;
  for (std::size_t count = 0; rounds-- > 0;) {
    Interner<std::uint32_t> shapes;
    Interner<std::uint32_t> signatures;
    std::vector<std::uint32_t> refined;
    std::vector<Nonterminal> first;
    for (Nonterminal head = 0; head < block.size(); ++head) {
      signature.clear();
      for (const std::uint32_t index : by_head[head]) {
        key.clear();
        append_key(key, grammar.rules[index], [&](Nonterminal child) { return block[child]; });
        signature.push_back(shapes.intern(key));
      }
      std::ranges::sort(signature);
      signature.erase(std::ranges::unique(signature).begin(), signature.end());
      signature.push_back(grammar.dimension(head));
      refined.push_back(signatures.intern(signature));
      first.resize(signatures.size(), head);
    }
    block = std::move(refined);
    if (std::exchange(count, first.size()) == first.size()) {
      for (Rule& rule : grammar.rules) {
        for (Nonterminal& child : rule.children) {
          child = first[block[child]];
        }
      }
      grammar.start = first[block[grammar.start]];
      return;
    }
  }
}

}  // namespace langspan::detail
