#pragma once

#include <string>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/grammar/types/detail/brackets.hpp>
#include <langspan/grammar/types/tree.hpp>

namespace langspan {

LANGSPAN_INLINE Tree::Tree(std::string_view brackets) {
  detail::Forest forest = detail::read_forest(brackets);
  if (forest.roots.size() != 1) {
    throw InputError("expected one tree, such as (f (g a) b), but found " +
                     std::to_string(forest.roots.size()));
  }
  nodes_ = std::move(forest.nodes);
}

LANGSPAN_INLINE std::string Tree::brackets() const {
  std::vector<Node> shown = nodes_;
  for (Node& node : shown) {
    node.label = detail::tree_label(node.label);
  }
  return detail::write_brackets(shown);
}

LANGSPAN_INLINE Tree::Tree(const char* brackets) : Tree(std::string_view(brackets)) {}

LANGSPAN_INLINE Tree::Tree(std::vector<Node> nodes) : nodes_(std::move(nodes)) {
  if (nodes_.empty() || end_of(0) != nodes_.size()) {
    throw InputError("the nodes' arities do not make one tree");
  }
}

LANGSPAN_INLINE std::vector<Tree> Tree::children() const {
  std::vector<Tree> found;
  for (std::size_t begin = 1, end = 0; begin < nodes_.size(); begin = end) {
    end = end_of(begin);
    found.emplace_back(std::vector(nodes_.data() + begin, nodes_.data() + end));
  }
  return found;
}

LANGSPAN_INLINE std::vector<std::string> Tree::yield() const {
  std::vector<std::string> leaves;
  for (const Node& node : nodes_) {
    if (node.arity == 0) {
      leaves.push_back(node.label);
    }
  }
  return leaves;
}

}  // namespace langspan
