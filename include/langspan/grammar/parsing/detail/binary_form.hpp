#pragma once

// The normal form that the parsers and the enumerator work on.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan {

inline constexpr Limit reordering_limit{
    .what = "copies of rules for other orders of their components",
    .most = 100'000,
    .advice = "let fewer rules change the order of a child's components"};
inline constexpr Limit tuple_rule_limit{
    .what = "items in one rule over tuples", .most = 5000, .advice = "split the rule"};

}  // namespace langspan

namespace langspan::detail {

/// A grammar whose steps join one or two *nodes*, and never reorder a node's components.
/// Node s is the terminal s, and the node after the terminals is the empty string. The other nodes
/// are nonterminals, one for each order in which their components occur, and parts of long rules.
class BinaryForm {
 public:
  using Node = std::uint32_t;
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A pattern takes the next component of an operand, or starts the head's next component.
  enum Take : std::uint8_t { left, right, gap };

  struct Step {
    Node head;
    /// The second is `none` in a step with one operand.
    std::array<Node, 2> operands;
    std::uint32_t pattern;
    /// The rule that this step completes, or `none`.
    std::uint32_t rule;
  };

  struct NodeInfo {
    std::uint32_t dimension = 1;
    Nonterminal nonterminal = none;
  };

  std::vector<NodeInfo> nodes;
  std::vector<Step> steps;
  Interner<std::uint8_t> patterns;
  Node empty;
  Node start = none;

  /// Takes the rules that `usable` marks and that the start symbol reaches through such rules.
  BinaryForm(const Rules& grammar, const std::vector<bool>& usable)
      : nodes(grammar.alphabet.size() + 1),
        empty(static_cast<Node>(grammar.alphabet.size())),
        last_variants_(grammar.nonterminals.size(), none) {
    const auto by_head = rules_by_head(grammar);
    start = variant_node(std::array{grammar.start, 0U});
    std::size_t taken = 0;
    for (std::size_t next = 0; next < variant_nodes_.size(); ++next) {
      const std::vector<std::uint32_t> key(variants_[next].begin(), variants_[next].end());
      for (const std::uint32_t index : by_head[key[0]]) {
        if (usable[index]) {
          ++taken;
          reordering_limit.require(taken - std::min(taken, grammar.rules.size()));
          list_operands(grammar.rules[index], std::span(key).subspan(1));
          fold(variant_nodes_[next], index);
        }
      }
    }
  }

  /// The node of a nonterminal followed by an order of its components, or `none`.
  [[nodiscard]] Node find(std::span<const std::uint32_t> key) const {
    const std::uint32_t variant = variants_.find(key);
    return variant == none ? none : variant_nodes_[variant];
  }

  /// A key for `find`; empty if the start symbol does not reach the nonterminal.
  [[nodiscard]] std::span<const std::uint32_t> some_order(Nonterminal nonterminal) const {
    const std::uint32_t variant = last_variants_[nonterminal];
    return variant == none ? std::span<const std::uint32_t>() : variants_[variant];
  }

 private:
  Node variant_node(std::span<const std::uint32_t> key) {
    const std::uint32_t variant = variants_.intern(key);
    if (variant == variant_nodes_.size()) {
      last_variants_[key[0]] = variant;
      variant_nodes_.push_back(static_cast<Node>(nodes.size()));
      nodes.push_back({static_cast<std::uint32_t>(key.size() - 1), key[0]});
    }
    return variant_nodes_[variant];
  }

  /// Fills `operands_` with the children and then the terminals, and `places_` with the operand at
  /// each place of the body, whose components are taken in the given order.
  void list_operands(const Rule& rule, std::span<const std::uint32_t> order) {
    operands_.assign(rule.children.size(), none);
    keys_.resize(std::max(keys_.size(), rule.children.size()));
    for (std::size_t child = 0; child < rule.children.size(); ++child) {
      keys_[child].assign(1, rule.children[child]);
    }
    places_.clear();
    const auto add_leaf = [&](Node leaf) {
      places_.push_back(static_cast<std::uint32_t>(operands_.size()));
      operands_.push_back(leaf);
    };
    const auto components = rule.components();
    for (const std::uint32_t component : order) {
      if (components[component].empty()) {
        add_leaf(empty);
      }
      for (const Item item : components[component]) {
        if (item.is_terminal()) {
          add_leaf(item.symbol());
        } else {
          places_.push_back(item.child());
          keys_[item.child()].push_back(item.component());
        }
      }
      places_.push_back(none);
    }
    places_.pop_back();
    for (std::size_t child = 0; child < rule.children.size(); ++child) {
      operands_[child] = variant_node(keys_[child]);
    }
  }

  /// Joins the operands one at a time. Rules that start alike share their first steps.
  void fold(Node head, std::uint32_t rule) {
    const bool plain = places_.size() == operands_.size();
    if (operands_.size() == 1) {
      pattern_.clear();
      for (const std::uint32_t place : places_) {
        pattern_.push_back(place == none ? gap : left);
      }
      steps.push_back({head, {operands_[0], none}, patterns.intern(pattern_), rule});
      return;
    }
    tuple_rule_limit.require(plain ? 0 : places_.size());
    const std::uint32_t first = plain ? places_[0] : 0;
    Node joined = operands_[first];
    for (std::size_t count = 1; count < operands_.size(); ++count) {
      const std::uint32_t next = plain ? places_[count] : neighbour_of(first);
      if (plain) {
        pattern_ = {left, right};
      } else {
        absorb(first, next);
      }
      const std::array<std::uint32_t, 3> key{joined, operands_[next], patterns.intern(pattern_)};
      if (count + 1 == operands_.size()) {
        steps.push_back({head, {key[0], key[1]}, key[2], rule});
        return;
      }
      const std::uint32_t part = parts_.intern(key);
      if (part == part_nodes_.size()) {
        part_nodes_.push_back(static_cast<Node>(nodes.size()));
        const auto dimension = static_cast<std::uint32_t>(std::ranges::count(pattern_, gap)) + 1;
        dimension_limit.require(dimension);
        nodes.push_back({.dimension = dimension});
        steps.push_back({part_nodes_.back(), {key[0], key[1]}, key[2], none});
      }
      joined = part_nodes_[part];
    }
  }

  /// The operand to join next: for choice a terminal that touches `joined`, then a child that does.
  [[nodiscard]] std::uint32_t neighbour_of(std::uint32_t joined) const {
    std::uint32_t best = none;
    int best_score = -1;
    for (std::size_t at = 0; at < places_.size(); ++at) {
      if (places_[at] == none || places_[at] == joined) {
        continue;
      }
      const bool touches = (at > 0 && places_[at - 1] == joined) ||
                           (at + 1 < places_.size() && places_[at + 1] == joined);
      const bool is_terminal = operands_[places_[at]] < empty;
      const int score = (touches ? 2 : 0) + (is_terminal == touches ? 1 : 0);
      if (score > best_score) {
        best = places_[at];
        best_score = score;
      }
    }
    return best;
  }

  /// Sets `pattern_` to the join of two operands, and makes them one in `places_`.
  void absorb(std::uint32_t joined, std::uint32_t next) {
    pattern_.clear();
    std::size_t kept = 0;
    bool inside = false;
    for (const std::uint32_t place : places_) {
      const bool was_inside = std::exchange(inside, place == joined || place == next);
      if (inside && !was_inside && !pattern_.empty()) {
        pattern_.push_back(gap);
      }
      if (inside) {
        pattern_.push_back(place == joined ? left : right);
      }
      if (!inside || !was_inside) {
        places_[kept++] = inside ? joined : place;
      }
    }
    places_.resize(kept);
  }

  Interner<std::uint32_t> variants_;
  std::vector<Node> variant_nodes_;
  std::vector<std::uint32_t> last_variants_;
  Interner<std::uint32_t> parts_;
  std::vector<Node> part_nodes_;

  // The rule in hand.
  std::vector<Node> operands_;
  std::vector<std::uint32_t> places_;
  std::vector<std::vector<std::uint32_t>> keys_;
  std::vector<std::uint8_t> pattern_;
};

}  // namespace langspan::detail
