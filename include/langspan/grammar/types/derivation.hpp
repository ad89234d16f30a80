#pragma once

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/limits.hpp>
#include <langspan/core/quote.hpp>

namespace langspan {

inline constexpr Limit derivation_limit{
    .what = "nodes in one derivation", .most = 5'000'000, .advice = "use shorter strings"};

/// A derivation tree. It is stored flat, so that no depth can overflow the stack.
struct Derivation {
  /// The symbols from `begin` up to `end`, counted from 0.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool operator==(const Span&) const = default;
  };

  struct Node {
    /// The name of the nonterminal or of the terminal.
    std::string label{};
    bool terminal = false;
    /// For a nonterminal, the index of the rule that it used.
    std::size_t rule = 0;
    /// What the node covers, from left to right: one span for each component.
    std::vector<Span> spans{};
    /// Indices into `nodes`, ordered by where they begin.
    std::vector<std::size_t> children{};
    bool operator==(const Node&) const = default;
  };

  /// The root is first, and every node comes before its children.
  std::vector<Node> nodes;

  bool operator==(const Derivation&) const = default;

  /// One line of brackets: `(S a (S c) b)`. If some node covers several spans, each terminal gets
  /// its position, as in discontinuous treebanks: `(S (A 0=a 2=c) 1=b)`.
  [[nodiscard]] std::string brackets() const;

  friend std::ostream& operator<<(std::ostream& out, const Derivation& derivation) {
    return out << derivation.brackets();
  }
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/types/detail/derivation_impl.hpp>
#endif
