#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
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

/// Finds, from the leaves up, the stubs of a tree that each nonterminal derives. It refers to the
/// rules and the tree, which is in preorder.
class TreeChart {
 public:
  TreeChart(const Rules& grammar, const std::vector<Tree::Node>& symbols, WordView tree)
      : grammar_(&grammar), tree_(tree) {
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
    const std::size_t first = stubs_.size();
    for (std::size_t fresh = first, round = 0; round == 0 || fresh < stubs_.size(); ++round) {
      const std::size_t before = stubs_.size();
      tree_work_limit.require(work_ += grammar_->rules.size() / 16);
      for (std::uint32_t index = 0; index < grammar_->rules.size(); ++index) {
        // Old stubs were tried as the first child, unless a later child starts at this node too.
        const std::size_t from = stands_still_ ? first : fresh;
        const Rule& rule = grammar_->rules[index];
        if (!may_start(rule, node, round, from)) {
          continue;
        }
        for (Match& match : matches(rule, node, from)) {
          if (known.emplace(rule.head, match.leaves).second) {
            stands_still_ = stands_still_ || match.leaves == Positions{node};
            const auto number = static_cast<std::uint32_t>(stubs_.size());
            stubs_.push_back({.head = rule.head,
                              .root = node,
                              .leaves = std::move(match.leaves),
                              .rule = index,
                              .children = std::move(match.children),
                              .previous = std::exchange(newest_[slot(node, rule.head)], number)});
          }
        }
      }
      fresh = before;
    }
  }

  [[nodiscard]] bool may_start(const Rule& rule, std::uint32_t node, std::size_t round,
                               std::size_t fresh) const {
    const Item first = rule.body.front();
    if (first.is_variable()) {
      return newest_[slot(node, rule.children[first.child()])] >= fresh;
    }
    return round == 0 && (first.is_gap() || first.symbol() == tree_[node]);
  }

  /// The first child is taken from the stubs numbered `fresh` and up.
  std::vector<Match> matches(const Rule& rule, std::uint32_t node, std::size_t fresh) {
    std::vector<Match> live{{.at = node}};
    for (std::size_t i = 0; i < rule.body.size() && !live.empty(); ++i) {
      const Item item = rule.body[i];
      tree_work_limit.require(work_ += live.size());
      if (item.is_variable() && item.component() == 0) {
        live = branch(live, rule.children[item.child()], i == 0 ? fresh : 1);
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

  std::vector<Match> branch(const std::vector<Match>& live, Nonterminal child, std::size_t fresh) {
    std::vector<Match> next;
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
    return next;
  }

  const Rules* grammar_;
  WordView tree_;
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
