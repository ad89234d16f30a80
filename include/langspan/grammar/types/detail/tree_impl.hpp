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

}  // namespace langspan
