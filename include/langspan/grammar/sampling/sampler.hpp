#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/sampling/shortest.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

/// Draws random strings of a grammar. It refers to the rules, which must be well formed.
class Sampler {
 public:
  /// A node of a derivation. Its children, in the order of `Rule::children`, are consecutive.
  struct Node {
    std::uint32_t rule = 0;
    std::uint32_t first_child = 0;
  };

  explicit Sampler(const Rules& grammar) : grammar_(&grammar), shortest_(grammar) {
    const auto sorted = detail::sorted_indices(grammar.rules.size(), [&](auto a, auto b) {
      return shortest_.rule_length[a] < shortest_.rule_length[b];
    });
    choices_ = {grammar.nonterminals.size(), [&](auto add) {
                  for (const std::uint32_t index : sorted) {
                    add(grammar.rules[index].head, index);
                  }
                }};
  }

  /// The length of the shortest string, or `Shortest::never` if there is none.
  [[nodiscard]] std::uint64_t shortest_length() const { return shortest_.length[grammar_->start]; }

  /// A string of at most `longest` symbols. Throws if there is none.
  [[nodiscard]] Word operator()(Random& random, std::size_t longest) const {
    return yield(derive(random, longest));
  }

  /// A random derivation, with its root first. It draws a length to stay within, and expands open
  /// nonterminals in random order, each by any of the rules that still fit.
  [[nodiscard]] std::vector<Node> derive(Random& random, std::size_t longest) const {
    const std::uint64_t least = shortest_length();
    if (least == Shortest::never) {
      throw InputError("the grammar generates no string");
    }
    derivation_limit.require(least);
    if (least > longest) {
      throw InputError("the grammar's shortest string has " + count_of(least, "symbol") +
                       ", which is more than the " + std::to_string(longest) + " allowed");
    }
    std::uint64_t spare = random.between(0, std::min(longest - least, derivation_limit.most));
    // Rules that add no length could go on for ever, so the choices are counted too.
    std::uint64_t free_choices = 100 + 20 * (least + spare);
    std::vector<Node> nodes(1);
    std::vector<std::pair<std::uint32_t, Nonterminal>> open{{0, grammar_->start}};
    while (!open.empty()) {
      std::swap(open[random.below(open.size())], open.back());
      const auto [node, head] = open.back();
      open.pop_back();
      std::uint32_t rule = shortest_.rule[head];
      if (free_choices > 0) {
        --free_choices;
        const auto rules = choices_[head];
        const auto end =
            std::ranges::upper_bound(rules, shortest_.length[head] + spare, {},
                                     [&](std::uint32_t one) { return shortest_.rule_length[one]; });
        rule = rules[random.below(static_cast<std::size_t>(end - rules.begin()))];
        spare -= shortest_.rule_length[rule] - shortest_.length[head];
      }
      nodes[node] = {rule, static_cast<std::uint32_t>(nodes.size())};
      for (const Nonterminal child : grammar_->rules[rule].children) {
        open.emplace_back(nodes.size(), child);
        nodes.emplace_back();
      }
      derivation_limit.require(nodes.size());
    }
    return nodes;
  }

  /// The string that a derivation spells.
  [[nodiscard]] Word yield(const std::vector<Node>& nodes) const {
    struct Cursor {
      const Item* next;
      const Item* end;
      std::uint32_t first_child;
    };
    std::vector<Cursor> stack;
    const auto enter = [&](const Node& node, std::size_t component) {
      const auto& body = grammar_->rules[node.rule].body;
      const Item* next = body.data();
      while (component > 0) {
        component -= (next++)->is_gap() ? 1 : 0;
      }
      stack.push_back({next, body.data() + body.size(), node.first_child});
    };
    Word word;
    for (enter(nodes[0], 0); !stack.empty();) {
      Cursor& top = stack.back();
      if (top.next == top.end || top.next->is_gap()) {
        stack.pop_back();
      } else if (const Item item = *top.next++; item.is_terminal()) {
        word.push_back(item.symbol());
      } else {
        enter(nodes[top.first_child + item.child()], item.component());
      }
    }
    return word;
  }

 private:
  const Rules* grammar_;
  Shortest shortest_;
  /// Each nonterminal's rules, shortest first.
  detail::Groups<std::uint32_t> choices_;
};

}  // namespace langspan
