#pragma once

// A tree grammar as plain data. In preorder a tree is a string, and a stub with m open leaves is a
// tuple of m + 1 strings, so the rules are those of an MCFG whose gaps are the open leaves. They
// are sampled and reduced as such.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/notation/print.hpp>
#include <langspan/grammar/types/detail/brackets.hpp>
#include <langspan/grammar/types/tree.hpp>

namespace langspan::detail {

inline std::vector<Tree::Node> ranked_symbols(const Alphabet& alphabet) {
  std::vector<Tree::Node> symbols;
  symbols.reserve(alphabet.size());
  for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
    symbols.push_back(ranked_symbol(alphabet.name(symbol)));
  }
  return symbols;
}

inline Tree tree_of(WordView preorder, const std::vector<Tree::Node>& symbols) {
  std::vector<Tree::Node> nodes;
  nodes.reserve(preorder.size());
  for (const Symbol symbol : preorder) {
    nodes.push_back(symbols[symbol]);
  }
  return Tree(std::move(nodes));
}

/// For each node in preorder, the position just past its subtree.
inline std::vector<std::uint32_t> subtree_ends(const std::vector<std::uint32_t>& arities) {
  std::vector<std::uint32_t> ends(arities.size());
  for (std::size_t node = arities.size(); node-- > 0;) {
    ends[node] = static_cast<std::uint32_t>(node + 1);
    for (std::uint32_t child = 0; child < arities[node]; ++child) {
      ends[node] = ends[ends[node]];
    }
  }
  return ends;
}

/// Whether the body spells one stub: each terminal is followed by as many subtrees as its arity,
/// and one subtree stands between two components of a child.
inline bool is_stub(const Rule& rule, const Rules& grammar,
                    const std::vector<Tree::Node>& symbols) {
  struct Expected {
    std::uint64_t subtrees;
    /// What must follow them.
    Item then;
  };
  std::vector<Expected> frames{{.subtrees = 1, .then = Item::gap()}};
  for (const Item item : rule.body) {
    const bool resumes = item.is_variable() && item.component() > 0;
    if (resumes ? frames.back().subtrees > 0 || frames.back().then != item
                : frames.back().subtrees == 0) {
      return false;
    }
    if (resumes) {
      frames.pop_back();
    } else {
      frames.back().subtrees += item.is_terminal() ? symbols[item.symbol()].arity : 0;
      --frames.back().subtrees;
    }
    if (item.is_variable() &&
        item.component() + 1 < grammar.dimension(rule.children[item.child()])) {
      frames.push_back({.subtrees = 1, .then = Item::variable(item.child(), item.component() + 1)});
    }
  }
  return frames.size() == 1 && frames.back().subtrees == 0;
}

inline std::string open_leaf(std::size_t number) { return '$' + std::to_string(number); }

/// Writes lines such as `(A $1 $2) -> (f $1 $2) | (A (g $1) $2)`.
inline void print_tree_rules(std::ostream& out, const Rules& grammar,
                             const std::vector<Tree::Node>& symbols) {
  const auto shown = [&](const Tree::Node& node) {
    const bool clashes =
        node.label.starts_with('$') || node.label == "|" || probability_length(node.label) > 0 ||
        std::ranges::count(grammar.nonterminals, node.label, &Rules::Declaration::name) > 0;
    return Tree::Node{.label = clashes ? quote(node.label) : tree_label(node.label),
                      .arity = node.arity};
  };
  const auto nonterminal = [&](Nonterminal one) {
    return Tree::Node{.label = grammar.name(one), .arity = grammar.dimension(one) - 1};
  };
  const auto by_head = rules_by_head(grammar);
  for (const Nonterminal head : start_first(grammar)) {
    std::vector<Tree::Node> nodes{nonterminal(head)};
    while (nodes.size() < grammar.dimension(head)) {
      nodes.push_back({.label = open_leaf(nodes.size())});
    }
    const std::string left = write_brackets(nodes);
    out << left << " -> "
        << (by_head[head].empty() ? left + (grammar.weighted ? " [1.0]" : "") : "");
    std::string separator;
    for (const std::uint32_t index : by_head[head]) {
      const Rule& rule = grammar.rules[index];
      nodes.clear();
      std::size_t leaves = 0;
      for (const Item item : rule.body) {
        if (item.is_gap()) {
          nodes.push_back({.label = open_leaf(++leaves)});
        } else if (item.is_terminal()) {
          nodes.push_back(shown(symbols[item.symbol()]));
        } else if (item.component() == 0) {
          nodes.push_back(nonterminal(rule.children[item.child()]));
        }
      }
      out << separator << write_brackets(nodes)
          << (grammar.weighted ? probability_text(rule.probability) : "");
      separator = '\n' + std::string(left.size() + 2, ' ') + "| ";
    }
    out << '\n';
  }
}

/// Reads what `print_tree_rules` writes.
class TreeRuleReader {
 public:
  static Rules read(std::string_view text) {
    std::string rules;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      rules.append(line.starts_with('#') ? "" : line).push_back('\n');
    }
    return TreeRuleReader(read_forest(rules)).grammar_;
  }

 private:
  explicit TreeRuleReader(Forest forest) : forest_(std::move(forest)) {
    grammar_.alphabet = Alphabet(Tokens::words);
    const std::vector<std::size_t>& roots = forest_.roots;
    for (std::size_t i = 1; i < roots.size(); ++i) {
      const Tree::Node& head = forest_.nodes[roots[i - 1]];
      if (is(roots[i], "->") && !nonterminal(roots[i - 1])) {
        grammar_.add_nonterminal(std::size_t{head.arity} + 1, head.label);
      }
    }
    std::optional<Nonterminal> head;
    for (std::size_t i = 0; i < roots.size(); i += 2) {
      if (i + 1 < roots.size() && is(roots[i + 1], "->")) {
        head = nonterminal(roots[i++]);
      } else if (!is(roots[i], "|")) {
        head.reset();
      }
      if (!head || i + 1 == roots.size()) {
        throw InputError("tree rules look like (A $1) -> (f $1 a) | (g $1); the trouble is at " +
                         quote(forest_.nodes[roots[i]].label));
      }
      add_rule(*head, roots[i + 1]);
      i += take_probability(i + 2) ? 1 : 0;
    }
  }

  [[nodiscard]] bool is(std::size_t node, std::string_view mark) const {
    return !forest_.quoted[node] && forest_.nodes[node].label == mark;
  }

  [[nodiscard]] std::optional<Nonterminal> nonterminal(std::size_t node) const {
    for (Nonterminal one = 0; one < grammar_.nonterminals.size(); ++one) {
      if (is(node, grammar_.name(one))) {
        return one;
      }
    }
    return std::nullopt;
  }

  /// Gives the last rule the probability at that root, if there is one.
  bool take_probability(std::size_t root) {
    const std::size_t node = root < forest_.roots.size() ? forest_.roots[root] : 0;
    const std::string_view text = forest_.nodes[node].label;
    const bool found = node > 0 && !forest_.quoted[node] && !text.empty() &&
                       probability_length(text) == text.size();
    set_probability(grammar_, found
                                  ? std::optional(read_probability(text.substr(1, text.size() - 2)))
                                  : std::nullopt);
    return found;
  }

  void add_rule(Nonterminal head, std::size_t node) {
    Rule& rule = grammar_.rules.emplace_back(Rule{.head = head});
    std::size_t leaves = 0;
    // What is still to come, last first: a gap stands for a subtree.
    for (std::vector<Item> due{Item::gap()}; !due.empty();) {
      const Item next = due.back();
      due.pop_back();
      if (!next.is_gap()) {
        rule.body.push_back(next);
        continue;
      }
      const Tree::Node& symbol = forest_.nodes[node];
      if (const auto child = nonterminal(node)) {
        for (std::size_t component = symbol.arity; component > 0; --component) {
          due.insert(due.end(), {Item::variable(rule.children.size(), component), Item::gap()});
        }
        rule.add_child(*child);
      } else if (forest_.quoted[node] || !symbol.label.starts_with('$')) {
        due.insert(due.end(), symbol.arity, Item::gap());
        rule.add_terminal(grammar_.alphabet.intern(ranked_name(symbol)));
      } else if (symbol.arity == 0 && symbol.label == open_leaf(++leaves)) {
        rule.body.push_back(Item::gap());
      } else {
        throw InputError("a tree rule uses its open leaves once each and in order: $1, $2, …");
      }
      ++node;
    }
  }

  Forest forest_;
  Rules grammar_;
};

}  // namespace langspan::detail
