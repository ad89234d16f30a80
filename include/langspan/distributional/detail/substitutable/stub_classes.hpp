#pragma once

// The substitutable learner of context-free tree grammars (Kasprzik and Yoshinaka). A stub is a
// subtree with up to r subtrees cut off. Trees and stubs are in preorder.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/grammar/detail/disjoint_sets.hpp>
#include <langspan/grammar/types/detail/tree_rules.hpp>

namespace langspan {

inline constexpr Limit stub_limit{
    .what = "nodes in the trees' stubs and their contexts",
    .most = 100'000'000,
    .advice = "they grow as size^(r+2): use fewer or smaller trees, or a smaller rank"};

namespace detail {

/// It refers to the trees, whose symbols are ranked.
class StubClasses {
 public:
  StubClasses(const Alphabet& alphabet, std::span<const WordView> trees, std::size_t rank,
              const Progress& progress)
      : trees_(trees),
        rank_(rank),
        symbols_(ranked_symbols(alphabet)),
        grammar_{.alphabet = alphabet} {
    dimension_limit.require(std::min<std::size_t>(rank, dimension_limit.most) + 1);
    std::uint64_t nodes = 0;
    for (const WordView tree : trees) {
      for_each_stub(tree, [&](std::uint32_t, const Leaves&) {
        stub_limit.require(nodes += tree.size() + 20);
      });
    }
    Interner<Symbol> contexts;
    std::vector<std::uint32_t> first_in_context;
    for (std::size_t i = 0; i < trees.size(); ++i) {
      progress.step("comparing contexts", i, trees.size());
      for_each_stub(trees[i], [&](std::uint32_t root, const Leaves& leaves) {
        const std::uint32_t stub = stubs_.intern(spelled(root, leaves));
        if (stub == sets_.size()) {
          sets_.add();
        }
        const std::uint32_t context = contexts.intern(context_of(root, leaves));
        first_in_context.resize(contexts.size(), stub);
        sets_.unite(first_in_context[context], stub);
      });
    }
    classes_ = sets_.numbered();
    class_sizes_.resize(classes_.size());
    for (const std::uint32_t one : classes_) {
      ++class_sizes_[one];
    }
  }

  /// A nonterminal for each class, with a rule for each way to make a member of smaller stubs.
  Rules read_off(const Progress& progress) {
    grammar_.start = grammar_.add_nonterminal();
    nonterminals_.assign(classes_.size(), no_symbol);
    std::vector<bool> done(classes_.size());
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      progress.step("reading off rules", i, trees_.size());
      for_each_stub(trees_[i], [&](std::uint32_t root, const Leaves& leaves) {
        if (const std::uint32_t stub = stubs_.find(spelled(root, leaves)); !done[stub]) {
          done[stub] = true;
          add_root_rule(root, leaves);
          add_inner_rules(root, leaves);
        }
      });
      grammar_.rules.push_back(Rule{.head = grammar_.start}.add_child(nonterminal_of(0, {})));
      rule_count_limit.require(grammar_.rules.size());
    }
    return std::move(grammar_);
  }

 private:
  /// The nodes whose subtrees are cut off, from the left.
  using Leaves = std::vector<std::uint32_t>;

  /// Also makes it the tree in hand.
  void for_each_stub(WordView tree,
                     const std::function<void(std::uint32_t, const Leaves&)>& visit) {
    tree_ = tree;
    std::vector<std::uint32_t> arities;
    for (const Symbol symbol : tree) {
      arities.push_back(symbols_[symbol].arity);
    }
    ends_ = subtree_ends(arities);
    Leaves leaves;
    const std::function<void(std::uint32_t, std::uint32_t)> cut_from = [&](std::uint32_t root,
                                                                           std::uint32_t first) {
      visit(root, leaves);
      for (std::uint32_t leaf = first; leaf < ends_[root] && leaves.size() < rank_; ++leaf) {
        leaves.push_back(leaf);
        cut_from(root, ends_[leaf]);
        leaves.pop_back();
      }
    };
    for (std::uint32_t root = 0; root < tree.size(); ++root) {
      cut_from(root, root + 1);
    }
  }

  /// With `no_symbol` for each open leaf.
  [[nodiscard]] Word spelled(std::uint32_t root, const Leaves& leaves) const {
    Word stub;
    std::uint32_t at = root;
    for (const std::uint32_t leaf : leaves) {
      stub.insert(stub.end(), tree_.data() + at, tree_.data() + leaf);
      stub.push_back(no_symbol);
      at = ends_[leaf];
    }
    stub.insert(stub.end(), tree_.data() + at, tree_.data() + ends_[root]);
    return stub;
  }

  /// The tree with one node in place of the stub, whose children are the subtrees cut off.
  [[nodiscard]] Word context_of(std::uint32_t root, const Leaves& leaves) const {
    Word context(tree_.data(), tree_.data() + root);
    context.push_back(no_symbol - static_cast<Symbol>(leaves.size()));
    for (const std::uint32_t leaf : leaves) {
      context.insert(context.end(), tree_.data() + leaf, tree_.data() + ends_[leaf]);
    }
    context.insert(context.end(), tree_.data() + ends_[root], tree_.data() + tree_.size());
    return context;
  }

  [[nodiscard]] Leaves below(std::uint32_t node, const Leaves& leaves) const {
    return {std::ranges::lower_bound(leaves, node), std::ranges::lower_bound(leaves, ends_[node])};
  }

  [[nodiscard]] std::uint32_t class_of(std::uint32_t root, const Leaves& leaves) const {
    return classes_[stubs_.find(spelled(root, leaves))];
  }

  Nonterminal nonterminal_of(std::uint32_t root, const Leaves& leaves) {
    Nonterminal& nonterminal = nonterminals_[class_of(root, leaves)];
    if (nonterminal == no_symbol) {
      nonterminal = grammar_.add_nonterminal(leaves.size() + 1);
    }
    return nonterminal;
  }

  /// Appends the part of a stub from that node down: an open leaf, or a nonterminal over its own.
  void append_part(Rule& rule, std::uint32_t node, const Leaves& leaves) {
    const Leaves own = below(node, leaves);
    if (own == Leaves{node}) {
      rule.body.push_back(Item::gap());
      return;
    }
    const std::size_t child = rule.children.size();
    rule.add_child(nonterminal_of(node, own));
    for (std::size_t component = 1; component <= own.size(); ++component) {
      rule.body.insert(rule.body.end(), {Item::gap(), Item::variable(child, component)});
    }
  }

  /// [f(t, u, …)] -> f([t], [u], …)
  void add_root_rule(std::uint32_t root, const Leaves& leaves) {
    Rule rule{.head = nonterminal_of(root, leaves)};
    rule.add_terminal(tree_[root]);
    for (std::uint32_t node = root + 1; node < ends_[root]; node = ends_[node]) {
      append_part(rule, node, leaves);
    }
    grammar_.rules.push_back(std::move(rule));
  }

  /// [s with t in one open leaf] -> [s](…, [t], …)
  void add_inner_rules(std::uint32_t root, const Leaves& leaves) {
    for (std::uint32_t node = root + 1; rank_ > 0 && node < ends_[root];) {
      if (std::ranges::binary_search(leaves, node)) {
        node = ends_[node];
        continue;
      }
      Leaves outer(leaves.begin(), std::ranges::lower_bound(leaves, node));
      outer.push_back(node);
      outer.insert(outer.end(), std::ranges::lower_bound(leaves, ends_[node]), leaves.end());
      // With one open leaf at most, an outer stub that nothing replaces follows from smaller ones.
      if (outer.size() <= rank_ && (rank_ > 1 || class_sizes_[class_of(root, outer)] > 1)) {
        Rule rule{.head = nonterminal_of(root, leaves)};
        rule.add_child(nonterminal_of(root, outer));
        for (std::size_t open = 0; open < outer.size(); ++open) {
          append_part(rule, outer[open], leaves);
          rule.body.push_back(Item::variable(0, open + 1));
        }
        grammar_.rules.push_back(std::move(rule));
      }
      ++node;
    }
  }

  std::span<const WordView> trees_;
  std::size_t rank_;
  std::vector<TreeNode> symbols_;
  Rules grammar_;
  Interner<Symbol> stubs_;
  DisjointSets sets_;
  std::vector<std::uint32_t> classes_;
  std::vector<std::uint32_t> class_sizes_;
  std::vector<Nonterminal> nonterminals_;

  // The tree in hand.
  WordView tree_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace detail
}  // namespace langspan
