#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/core/hash.hpp>

namespace langspan::detail {

/// A trie of sequences of numbers. Node 0 is the empty sequence.
class Trie {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t label = 0;
    std::uint32_t depth = 0;
    /// For the owner's use.
    std::uint32_t value = absent;
    /// Texts repeat themselves, so the child last asked for spares most look-ups.
    std::uint32_t recent_child = 0;
  };

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Node& operator[](std::uint32_t node) { return nodes_[node]; }
  const Node& operator[](std::uint32_t node) const { return nodes_[node]; }

  /// The child, or 0.
  [[nodiscard]] std::uint32_t find(std::uint32_t parent, std::uint32_t label) const {
    return edges_.find(edge(parent, label)) + 1;
  }

  std::uint32_t insert(std::uint32_t parent, std::uint32_t label) {
    if (const std::uint32_t recent = nodes_[parent].recent_child;
        recent != 0 && nodes_[recent].label == label) {
      return recent;
    }
    const std::uint32_t node = edges_.intern(edge(parent, label)) + 1;
    if (node == nodes_.size()) {
      nodes_.push_back({parent, label, nodes_[parent].depth + 1});
    }
    return nodes_[parent].recent_child = node;
  }

 private:
  static std::array<std::uint64_t, 1> edge(std::uint32_t parent, std::uint32_t label) {
    return {(std::uint64_t{parent} << 32U) | label};
  }

  std::vector<Node> nodes_{Node{}};
  /// Edge n leads to node n + 1.
  Interner<std::uint64_t> edges_;
};

/// Reads a form from the left, and replaces a rule's body by its head as soon as it has seen it.
/// A state stands for the reduced form of what was read, which so derives it. State 0 is empty.
class Rewriter {
 public:
  using Code = std::uint32_t;
  using State = std::uint32_t;

  /// Makes all states void. No sequence of rules may lead from a code back to itself.
  void add_rule(Code head, std::span<const Code> body) {
    std::uint32_t node = 0;
    for (std::size_t at = body.size(); at-- > 0;) {
      node = reversed_bodies_.insert(node, body[at]);
    }
    reversed_bodies_[node].value = head;
    states_ = {};
  }

  State read(State state, Code code) {
    const State pushed = states_.insert(state, code);
    if (states_[pushed].value == Trie::absent) {
      const State reduced = reduce(pushed);
      states_[pushed].value = reduced;
    }
    return states_[pushed].value;
  }

  State read(State state, std::span<const Code> form) {
    for (const Code code : form) {
      state = read(state, code);
    }
    return state;
  }

  /// A form, given by its state, and where reading it from some fixed state has led.
  struct Reading {
    State form = 0;
    State result = 0;
  };

  /// Reads a form from `state`. If it extends the form of an `earlier` reading, only the rest.
  Reading read_form(State state, State form, Reading earlier) {
    rest_.clear();
    State prefix = form;
    for (; prefix != 0 && prefix != earlier.form; prefix = states_[prefix].parent) {
      rest_.push_back(states_[prefix].label);
    }
    std::ranges::reverse(rest_);
    return {form, read(prefix == 0 ? state : earlier.result, rest_)};
  }

  [[nodiscard]] std::vector<Code> form(State state) const {
    std::vector<Code> codes;
    for (; state != 0; state = states_[state].parent) {
      codes.push_back(states_[state].label);
    }
    std::ranges::reverse(codes);
    return codes;
  }

  [[nodiscard]] std::size_t length(State state) const { return states_[state].depth; }
  [[nodiscard]] std::size_t state_count() const { return states_.size(); }

 private:
  State reduce(State top) {
    std::uint32_t node = 0;
    for (State below = top; below != 0;) {
      node = reversed_bodies_.find(node, states_[below].label);
      if (node == 0) {
        break;
      }
      below = states_[below].parent;
      if (const Code label = reversed_bodies_[node].value; label != Trie::absent) {
        below = top = states_.insert(below, label);
        node = 0;
      }
    }
    return top;
  }

  Trie reversed_bodies_;
  Trie states_;
  std::vector<Code> rest_;
};

}  // namespace langspan::detail
