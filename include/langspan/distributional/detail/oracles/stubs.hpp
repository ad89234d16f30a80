#pragma once

// What a piece is, for a tree grammar: a stub, which is a subtree with up to r subtrees cut off.
// Trees and stubs are in preorder, with a gap for each open leaf.

#include <algorithm>
#include <functional>
#include <vector>

#include <langspan/distributional/detail/oracles/congruence_table.hpp>
#include <langspan/grammar/types/detail/tree_rules.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan::detail {

class Stubs {
 public:
  static constexpr std::size_t longest = SIZE_MAX;

  /// A rank of 0 stands for the larger of 2 and the largest arity.
  Stubs(const Alphabet& alphabet, std::size_t rank) : alphabet_(&alphabet), rank_(rank) {}

  void for_each_cut(WordView tree, const std::function<void(Cut)>& visit) const {
    const std::vector<std::uint32_t> ends = ends_of(tree);
    const std::size_t rank =
        rank_ > 0 ? rank_ : std::max<std::size_t>(2, std::ranges::max(arities()));
    dimension_limit.require(rank + 1);
    std::vector<std::size_t> cut;
    const std::function<void(std::size_t)> open_leaves_from = [&](std::size_t first) {
      const std::size_t end = ends[cut.front()];
      cut.push_back(end);
      visit(cut);
      cut.pop_back();
      for (std::size_t leaf = first; leaf < end && cut.size() / 2 < rank; ++leaf) {
        cut.insert(cut.end(), {leaf, ends[leaf]});
        open_leaves_from(ends[leaf]);
        cut.resize(cut.size() - 2);
      }
    };
    for (std::size_t root = tree.size(); root-- > 0;) {
      cut = {root};
      open_leaves_from(root + 1);
    }
  }

  /// [t] -> [t1](…, [t2](…), …) for each way to make a stub of two others, and [f] -> f.
  [[nodiscard]] Rules read_off(const Corpus& trees, const Congruence& classes) const {
    Rules grammar{.alphabet = *alphabet_};
    for (std::size_t id = 0; id < classes.size(); ++id) {
      grammar.add_nonterminal(classes.gaps(id) + 1);
    }
    const auto class_of = [&](WordView stub) -> std::optional<Nonterminal> {
      const auto id = classes.find(stub);
      return id ? std::optional(static_cast<Nonterminal>(classes.alike(*id).front()))
                : std::nullopt;
    };
    for (std::size_t id = 0; id < classes.size(); ++id) {
      const WordView stub = classes.piece(id);
      const auto head = static_cast<Nonterminal>(classes.alike(id).front());
      const std::vector<std::uint32_t> ends = ends_of(stub);
      if (classes.gaps(id) + 1 == stub.size()) {
        Rule& rule = grammar.rules.emplace_back(Rule{.head = head}.add_terminal(stub[0]));
        rule.body.resize(stub.size(), Item::gap());
      }
      for (std::size_t node = 1; node < stub.size(); ++node) {
        const std::array cut{node, std::size_t{ends[node]}};
        const auto outer = class_of(cut_out(stub, cut, true));
        const auto inner = class_of(cut_out(stub, cut));
        if (outer && inner) {
          const auto leaf =
              static_cast<std::size_t>(std::ranges::count(stub.first(node), piece_gap));
          grammar.rules.push_back(compose(grammar, head, *outer, leaf, *inner));
        }
      }
    }
    grammar.start = grammar.add_nonterminal();
    for (const WordView tree : trees) {
      grammar.rules.push_back(Rule{.head = grammar.start}.add_child(class_of(tree).value_or(0)));
    }
    return grammar;
  }

  static Recognizer recognizer(Rules rules) {
    return [grammar = TreeGrammar(std::move(rules))](WordView tree) {
      return grammar.contains_preorder(tree);
    };
  }

  /// Every tree up to the greatest size that keeps them few.
  [[nodiscard]] std::vector<Word> guesses(const Corpus& /*trees*/) const {
    constexpr std::size_t most_prefixes = 2000;
    constexpr std::size_t largest = 32;
    std::vector<Word> trees;
    std::vector<std::pair<Word, std::size_t>> prefixes{{{}, 1}};
    for (std::size_t size = 1;
         size <= largest && prefixes.size() * arities().size() <= most_prefixes; ++size) {
      for (const auto& [prefix, missing] : std::exchange(prefixes, {})) {
        for (Symbol symbol = 0; symbol < arities().size(); ++symbol) {
          Word longer = prefix;
          longer.push_back(symbol);
          if (const std::size_t left = missing - 1 + arities()[symbol]; left > 0) {
            prefixes.emplace_back(std::move(longer), left);
          } else {
            trees.push_back(std::move(longer));
          }
        }
      }
    }
    return trees;
  }

 private:
  /// The rule that puts `inner` in one open leaf of `outer`.
  static Rule compose(const Rules& grammar, Nonterminal head, Nonterminal outer, std::size_t leaf,
                      Nonterminal inner) {
    Rule rule{.head = head, .children = {outer, inner}, .body = {Item::variable(0)}};
    for (std::size_t open = 0; open + 1 < grammar.dimension(outer); ++open) {
      rule.body.push_back(open == leaf ? Item::variable(1) : Item::gap());
      for (std::size_t part = 1; open == leaf && part < grammar.dimension(inner); ++part) {
        rule.body.insert(rule.body.end(), {Item::gap(), Item::variable(1, part)});
      }
      rule.body.push_back(Item::variable(0, open + 1));
    }
    return rule;
  }

  [[nodiscard]] const std::vector<std::uint32_t>& arities() const {
    while (arities_.size() < alphabet_->size()) {
      arities_.push_back(
          ranked_symbol(alphabet_->name(static_cast<Symbol>(arities_.size()))).arity);
    }
    return arities_;
  }

  [[nodiscard]] std::vector<std::uint32_t> ends_of(WordView stub) const {
    std::vector<std::uint32_t> children;
    for (const Symbol symbol : stub) {
      children.push_back(symbol == piece_gap ? 0 : arities()[symbol]);
    }
    return subtree_ends(children);
  }

  const Alphabet* alphabet_;
  std::size_t rank_;
  /// Follows the alphabet as it grows.
  mutable std::vector<std::uint32_t> arities_;
};

}  // namespace langspan::detail
