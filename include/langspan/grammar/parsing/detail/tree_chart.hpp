#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/grammar/types/derivation.hpp>
#include <langspan/grammar/types/detail/tree_rules.hpp>

namespace langspan {

inline constexpr Limit tree_work_limit{.what = "steps to parse one tree",
                                       .most = 50'000'000,
                                       .advice = "use a smaller tree or a less ambiguous grammar"};

namespace detail {

/// A tree grammar's rules, by the first item of their bodies.
struct RulesByStart {
  std::vector<std::vector<std::uint32_t>> of_symbol;
  std::vector<std::vector<std::uint32_t>> of_nonterminal;
  std::vector<std::uint32_t> of_open_leaf;

  explicit RulesByStart(const Rules& grammar)
      : of_symbol(grammar.alphabet.size()), of_nonterminal(grammar.nonterminals.size()) {
    for (std::uint32_t index = 0; index < grammar.rules.size(); ++index) {
      const Rule& rule = grammar.rules[index];
      const Item first = rule.body.front();
      if (first.is_variable()) {
        of_nonterminal[rule.children[first.child()]].push_back(index);
      } else {
        (first.is_gap() ? of_open_leaf : of_symbol[first.symbol()]).push_back(index);
      }
    }
  }
};

/// Finds, from the leaves up, the stubs of a tree that each nonterminal derives. It refers to the
/// rules and the tree, which is in preorder.
class TreeChart {
 public:
  TreeChart(const Rules& grammar, const RulesByStart& starts,
            const std::vector<Tree::Node>& symbols, WordView tree)
      : grammar_(&grammar), starts_(&starts), tree_(tree), candidates_(grammar.rules.size()) {
    tree_work_limit.require(tree.size() * grammar.nonterminals.size() / 4);
    newest_.resize(tree.size() * grammar.nonterminals.size());
    std::vector<std::uint32_t> arities;
    for (const Symbol symbol : tree) {
      arities.push_back(symbols[symbol].arity);
    }
    ends_ = subtree_ends(arities);
    for (auto node = static_cast<std::uint32_t>(tree.size()); node-- > 0;) {
      fill(node);
    }
  }

  [[nodiscard]] bool accepts() const { return whole() != 0; }

  /// Positions count nodes in preorder.
  [[nodiscard]] std::optional<Derivation> derivation(const std::vector<Tree::Node>& symbols) const {
    if (!accepts()) {
      return std::nullopt;
    }
    Derivation found{.nodes = std::vector<Derivation::Node>(1)};
    for (std::vector<std::pair<std::size_t, std::size_t>> todo{{0, whole()}}; !todo.empty();) {
      const auto [parent, index] = todo.back();
      todo.pop_back();
      const Stub& stub = stubs_[index];
      Derivation::Node node{.label = grammar_->name(stub.head), .rule = stub.rule};
      std::size_t at = stub.root;
      std::vector<std::size_t> used(stub.children.size());
      std::size_t children = 0;
      for (const Item item : grammar_->rules[stub.rule].body) {
        if (item.is_gap()) {
          at = ends_[at];
        } else if (item.is_terminal()) {
          node.children.push_back(found.nodes.size());
          found.nodes.push_back({.label = symbols[item.symbol()].label,
                                 .terminal = true,
                                 .spans = {{.begin = at, .end = at + 1}}});
          ++at;
        } else {
          if (item.component() == 0) {
            used[item.child()] = stub.children[children++];
            node.children.push_back(found.nodes.size());
            todo.emplace_back(found.nodes.size(), used[item.child()]);
            found.nodes.emplace_back();
          }
          at = end_of(stubs_[used[item.child()]], item.component());
        }
      }
      for (std::size_t part = 0; part <= stub.leaves.size(); ++part) {
        node.spans.push_back({.begin = part == 0 ? stub.root : ends_[stub.leaves[part - 1]],
                              .end = end_of(stub, part)});
      }
      found.nodes[parent] = std::move(node);
      derivation_limit.require(found.nodes.size());
    }
    return found;
  }

 private:
  using Bits = boost::dynamic_bitset<std::uint64_t>;
  using Positions = boost::container::small_vector<std::uint32_t, 4>;

  struct Stub {
    Nonterminal head;
    std::uint32_t root;
    /// The nodes that stand in its open leaves.
    Positions leaves;
    std::uint32_t rule;
    /// In the order of the rule's body.
    Positions children;
    /// The stub found before it with the same head and root, or 0.
    std::uint32_t previous;
  };

  /// A rule matched up to some item.
  struct Match {
    std::uint32_t at;
    Positions leaves{};
    /// Where the components still to come end, the next one last.
    Positions pending{};
    Positions children{};

    [[nodiscard]] auto key() const { return std::tie(at, leaves, pending); }
  };

  [[nodiscard]] std::uint32_t end_of(const Stub& stub, std::size_t component) const {
    return component < stub.leaves.size() ? stub.leaves[component] : ends_[stub.root];
  }

  [[nodiscard]] std::size_t slot(std::uint32_t node, Nonterminal head) const {
    return node * grammar_->nonterminals.size() + head;
  }

  /// The stub of the whole tree, or 0.
  [[nodiscard]] std::size_t whole() const { return newest_[slot(0, grammar_->start)]; }

  /// A rule that starts with a nonterminal may build on a stub at the same node, so it goes round.
  void fill(std::uint32_t node) {
    std::set<std::pair<Nonterminal, Positions>> known;
    candidates_.reset();
    propose(starts_->of_symbol[tree_[node]]);
    propose(starts_->of_open_leaf);
    const std::size_t first = stubs_.size();
    for (std::size_t fresh = first, round = 0; round == 0 || fresh < stubs_.size(); ++round) {
      const std::size_t before = stubs_.size();
      tree_work_limit.require(work_ += candidates_.num_blocks() / 4 + candidates_.count() / 16);
      for (auto index = candidates_.find_first(); index != Bits::npos;
           index = candidates_.find_next(index)) {
        // Old stubs were tried as the first child, unless a later child starts at this node too.
        const std::size_t from = stands_still_ ? first : fresh;
        const Rule& rule = grammar_->rules[index];
        if (!may_start(rule, node, round, from)) {
          continue;
        }
        for (Match& match : matches(rule, node, from)) {
          if (known.emplace(rule.head, match.leaves).second) {
            stands_still_ = stands_still_ || match.leaves == Positions{node};
            if (newest_[slot(node, rule.head)] == 0) {
              propose(starts_->of_nonterminal[rule.head]);
            }
            const auto number = static_cast<std::uint32_t>(stubs_.size());
            stubs_.push_back({.head = rule.head,
                              .root = node,
                              .leaves = std::move(match.leaves),
                              .rule = static_cast<std::uint32_t>(index),
                              .children = std::move(match.children),
                              .previous = std::exchange(newest_[slot(node, rule.head)], number)});
          }
        }
      }
      fresh = before;
    }
  }

  void propose(std::span<const std::uint32_t> rules) {
    for (const std::uint32_t index : rules) {
      candidates_.set(index);
    }
  }

  /// Whether the body fits the tree up to its first child, and that child has a stub there.
  [[nodiscard]] bool may_start(const Rule& rule, std::uint32_t node, std::size_t round,
                               std::size_t fresh) const {
    if (const Item first = rule.body.front(); first.is_variable()) {
      return newest_[slot(node, rule.children[first.child()])] >= fresh;
    }
    if (round > 0) {
      return false;
    }
    for (const Item item : rule.body) {
      if (item.is_variable()) {
        return newest_[slot(node, rule.children[item.child()])] != 0;
      }
      if (item.is_terminal() && item.symbol() != tree_[node]) {
        return false;
      }
      node = item.is_gap() ? ends_[node] : node + 1;
    }
    return true;
  }

  /// The first child is taken from the stubs numbered `fresh` and up. Valid until the next call.
  std::span<Match> matches(const Rule& rule, std::uint32_t node, std::size_t fresh) {
    std::vector<Match>& live = live_;
    live.clear();
    live.push_back({.at = node});
    for (std::size_t i = 0; i < rule.body.size() && !live.empty(); ++i) {
      const Item item = rule.body[i];
      tree_work_limit.require(work_ += live.size());
      if (item.is_variable() && item.component() == 0) {
        branch(live, rule.children[item.child()], i == 0 ? fresh : 1);
        continue;
      }
      if (item.is_terminal()) {
        std::erase_if(live, [&](const Match& match) { return tree_[match.at] != item.symbol(); });
      }
      for (Match& match : live) {
        if (item.is_terminal()) {
          ++match.at;
        } else if (item.is_gap()) {
          match.leaves.push_back(std::exchange(match.at, ends_[match.at]));
        } else {
          match.at = match.pending.back();
          match.pending.pop_back();
        }
      }
    }
    return live;
  }

  /// Replaces each match with one for each stub of the child that stands where it has come to.
  void branch(std::vector<Match>& live, Nonterminal child, std::size_t fresh) {
    std::vector<Match>& next = spare_;
    next.clear();
    for (const Match& match : live) {
      for (std::uint32_t index = newest_[slot(match.at, child)]; index >= fresh;
           index = stubs_[index].previous) {
        const Stub& stub = stubs_[index];
        tree_work_limit.require(work_ += 4 + match.children.size() + match.pending.size());
        Match& longer = next.emplace_back(match);
        for (std::size_t component = stub.leaves.size(); component > 0; --component) {
          longer.pending.push_back(end_of(stub, component));
        }
        longer.at = end_of(stub, 0);
        longer.children.push_back(index);
      }
    }
    if (live.size() > 1) {  // the stubs at one node all differ
      std::ranges::sort(next, [](const Match& a, const Match& b) { return a.key() < b.key(); });
      next.erase(std::ranges::unique(next, {}, &Match::key).begin(), next.end());
    }
    live.swap(next);
  }

  const Rules* grammar_;
  const RulesByStart* starts_;
  WordView tree_;
  /// The rules whose first item is found at the node that is being filled.
  Bits candidates_;
  std::vector<Match> live_;
  std::vector<Match> spare_;
  std::vector<std::uint32_t> ends_;
  /// Numbered from 1.
  std::vector<Stub> stubs_ = std::vector<Stub>(1);
  /// For each node and nonterminal, the last stub found, or 0.
  std::vector<std::uint32_t> newest_;
  /// Whether some stub is a bare open leaf.
  bool stands_still_ = false;
  std::uint64_t work_ = 0;
};

}  // namespace detail
}  // namespace langspan
