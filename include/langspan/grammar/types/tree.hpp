#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/grammar/types/tree_node.hpp>

namespace langspan {

/// An ordered tree with labels. A label with different numbers of children counts as different
/// ranked symbols. Nodes are stored flat, so no operation recurses.
class Tree {
 public:
  using Node = TreeNode;

  /// Reads `(f (g a) b)`. A label with spaces, brackets or quotes goes in double quotes.
  explicit Tree(std::string_view brackets);
  explicit Tree(const char* brackets);

  /// From the nodes in preorder.
  explicit Tree(std::vector<Node> nodes);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::string& label() const { return nodes_.front().label; }

  /// Copies of the root's subtrees.
  [[nodiscard]] std::vector<Tree> children() const;

  /// The labels of the leaves, from left to right.
  [[nodiscard]] std::vector<std::string> yield() const;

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

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/types/detail/tree_impl.hpp>
#endif
