#pragma once

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/limits.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/grammar/notation/notation.hpp>

namespace langspan {

inline constexpr Limit tree_depth_limit{
    .what = "depth of a tree", .most = 10'000, .advice = "check that its brackets are closed"};

/// An ordered tree with labels. A label with different numbers of children counts as different
/// ranked symbols. Nodes are stored flat, so no operation recurses.
class Tree {
 public:
  struct Node {
    std::string label;
    std::uint32_t arity = 0;
    bool operator==(const Node&) const = default;
  };

  /// Reads `(f (g a) b)`. A label with spaces, brackets or quotes goes in double quotes.
  explicit Tree(std::string_view brackets);
  explicit Tree(const char* brackets) : Tree(std::string_view(brackets)) {}

  /// From the nodes in preorder.
  explicit Tree(std::vector<Node> nodes) : nodes_(std::move(nodes)) {
    if (nodes_.empty() || end_of(0) != nodes_.size()) {
      throw InputError("the nodes' arities do not make one tree");
    }
  }

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::string& label() const { return nodes_.front().label; }

  /// Copies of the root's subtrees.
  [[nodiscard]] std::vector<Tree> children() const {
    std::vector<Tree> found;
    for (std::size_t begin = 1, end = 0; begin < nodes_.size(); begin = end) {
      end = end_of(begin);
      found.emplace_back(std::vector(nodes_.data() + begin, nodes_.data() + end));
    }
    return found;
  }

  /// The labels of the leaves, from left to right.
  [[nodiscard]] std::vector<std::string> yield() const {
    std::vector<std::string> leaves;
    for (const Node& node : nodes_) {
      if (node.arity == 0) {
        leaves.push_back(node.label);
      }
    }
    return leaves;
  }

  [[nodiscard]] std::string brackets() const;

  bool operator==(const Tree&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Tree& tree) {
    return out << tree.brackets();
  }

 private:
  /// Just past the subtree; past the last node if it is incomplete.
  [[nodiscard]] std::size_t end_of(std::size_t node) const {
    std::size_t open = 1;
    for (; open > 0 && node < nodes_.size(); ++node) {
      open = open - 1 + nodes_[node].arity;
    }
    return node + open;
  }

  std::vector<Node> nodes_;
};

namespace detail {

inline constexpr std::string_view tree_spaces = " \t\r\n\v\f";
inline constexpr std::string_view label_ends = " \t\r\n\v\f()\"";

inline std::string tree_label(std::string_view label) {
  const bool plain = !label.empty() && std::ranges::none_of(label, [](char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7f' ||
           label_ends.find(c) != std::string_view::npos;
  });
  return plain ? std::string(label) : quote(label);
}

/// Writes nodes in preorder, with their labels as they are.
inline std::string write_brackets(const std::vector<Tree::Node>& nodes) {
  std::string line;
  std::vector<std::uint32_t> missing;
  for (const auto& [label, arity] : nodes) {
    line += line.empty() ? "" : " ";
    line += arity > 0 ? "(" : "";
    line += label;
    if (arity > 0) {
      missing.push_back(arity);
    }
    for (; arity == 0 && !missing.empty() && --missing.back() == 0; missing.pop_back()) {
      line += ')';
    }
  }
  return line;
}

/// A row of trees, in preorder.
struct Forest {
  std::vector<Tree::Node> nodes;
  std::vector<bool> quoted;
  std::vector<std::size_t> roots;
};

inline Forest read_forest(std::string_view text) {
  Forest forest;
  std::vector<std::size_t> open;
  const std::size_t length = text.size();
  const auto fail = [&](const std::string& cause) {
    throw InputError(cause + " at byte " + std::to_string(length - text.size() + 1));
  };
  const auto skip_spaces = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(tree_spaces), text.size()));
    return !text.empty();
  };
  while (skip_spaces()) {
    if (text.front() == ')') {
      if (open.empty()) {
        fail("a bracket closes nothing");
      }
      open.pop_back();
      text.remove_prefix(1);
      continue;
    }
    if (open.empty()) {
      forest.roots.push_back(forest.nodes.size());
    } else {
      ++forest.nodes[open.back()].arity;
    }
    if (text.front() == '(') {
      open.push_back(forest.nodes.size());
      tree_depth_limit.require(open.size());
      text.remove_prefix(1);
      if (!skip_spaces() || text.front() == '(' || text.front() == ')') {
        fail("a label is missing");
      }
    }
    forest.quoted.push_back(text.front() == '"');
    if (forest.quoted.back()) {
      forest.nodes.push_back({.label = take_quoted(text)});
    } else {
      forest.nodes.push_back(
          {.label = std::string(text.substr(0, text.find_first_of(label_ends)))});
      text.remove_prefix(forest.nodes.back().label.size());
    }
  }
  if (!open.empty()) {
    fail("a closing bracket is missing");
  }
  return forest;
}

}  // namespace detail

inline Tree::Tree(std::string_view brackets) {
  detail::Forest forest = detail::read_forest(brackets);
  if (forest.roots.size() != 1) {
    throw InputError("expected one tree, such as (f (g a) b), but found " +
                     std::to_string(forest.roots.size()));
  }
  nodes_ = std::move(forest.nodes);
}

inline std::string Tree::brackets() const {
  std::vector<Node> shown = nodes_;
  for (Node& node : shown) {
    node.label = detail::tree_label(node.label);
  }
  return detail::write_brackets(shown);
}

}  // namespace langspan
