#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/mdl/counted_grammar.hpp>

namespace langspan::detail::mdl {

/// A counted grammar, indexed for parsing. A node is a prefix of some rules' bodies, and the first
/// nodes are the nonterminals themselves.
struct BodyTrie {
  using NodeId = std::uint32_t;
  struct Weighted {
    NodeId node;
    double weight;
  };
  struct Node {
    NodeId parent = 0;
    Code last = 0;
    std::vector<NodeId> children{};
    /// The rules with this body.
    std::vector<RuleId> rules{};
  };
  struct Production {
    Code head = 0;
    NodeId node = 0;
    double probability = 0;
  };

  Code nonterminals;
  std::vector<Node> nodes;
  /// By node and nonterminal: the longer prefix, or 0.
  std::vector<NodeId> next;
  std::vector<Production> productions;
  std::vector<std::vector<RuleId>> by_word;
  /// These are by nonterminal: the rules of a phrase, the longer prefixes that it ends, and the
  /// chances of the chains of unit rules that lead to it and from it, the empty one among them.
  std::vector<std::vector<RuleId>> by_head;
  std::vector<std::vector<NodeId>> by_last;
  std::vector<std::vector<Weighted>> above;
  std::vector<std::vector<Weighted>> below;

  BodyTrie(const CountedGrammar& grammar, std::size_t vocabulary)
      : nonterminals(grammar.nonterminal_count()),
        nodes(nonterminals),
        next(nodes.size() * nonterminals),
        productions(grammar.id_count()),
        by_word(vocabulary),
        by_head(nonterminals),
        by_last(nonterminals) {
    for (const RuleId rule : grammar.rules()) {
      const FormView body = grammar.body(rule);
      NodeId node = body[0];
      for (const Code code : body.subspan(1)) {
        node = child(node, code);
      }
      productions[rule] = {grammar.head(rule), node, grammar.probability(rule)};
      if (is_word(node)) {
        by_word[node ^ word_bit].push_back(rule);
      } else {
        nodes[node].rules.push_back(rule);
        by_head[grammar.head(rule)].push_back(rule);
      }
    }
    close_unit_rules();
  }

  /// Returns the probability that it had.
  double set_probability(RuleId rule, double probability) {
    const double before = std::exchange(productions[rule].probability, probability);
    if (productions[rule].node < nonterminals && probability != before) {
      close_unit_rules();
    }
    return before;
  }

 private:
  NodeId child(NodeId parent, Code code) {
    const std::size_t slot = std::size_t{parent} * nonterminals + code;
    if (next[slot] == 0) {
      next[slot] = static_cast<NodeId>(nodes.size());
      nodes[parent].children.push_back(next[slot]);
      by_last[code].push_back(next[slot]);
      nodes.push_back({.parent = parent, .last = code});
      next.resize(nodes.size() * nonterminals);
    }
    return next[slot];
  }

  void close_unit_rules() {
    above.assign(nonterminals, {});
    below.assign(nonterminals, {});
    for (Code bottom = 0; bottom < nonterminals; ++bottom) {
      std::vector<double> sums(nonterminals);
      std::vector<Weighted> chains{{bottom, 1}};
      // A cycle is followed only until it has no weight to speak of.
      for (std::size_t i = 0; i < chains.size() && i < 1000; ++i) {
        const auto [top, weight] = chains[i];
        sums[top] += weight;
        for (const RuleId rule : nodes[top].rules) {
          if (const double longer = weight * productions[rule].probability; longer > 1e-9) {
            chains.push_back({productions[rule].head, longer});
          }
        }
      }
      for (Code top = 0; top < nonterminals; ++top) {
        if (sums[top] > 0) {
          above[bottom].push_back({top, sums[top]});
          below[top].push_back({bottom, sums[top]});
        }
      }
    }
  }
};

}  // namespace langspan::detail::mdl
