#pragma once

#include <langspan/core/config.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

LANGSPAN_INLINE std::string Derivation::brackets() const {
  const bool crossing =
      std::ranges::any_of(nodes, [](const Node& node) { return node.spans.size() > 1; });
  constexpr std::size_t close = SIZE_MAX;
  std::string line;
  for (std::vector<std::size_t> todo(nodes.empty() ? 0 : 1); !todo.empty();) {
    const std::size_t next = todo.back();
    todo.pop_back();
    if (next == close) {
      line += ')';
      continue;
    }
    const Node& node = nodes[next];
    line += line.empty() ? "" : " ";
    if (!node.terminal) {
      line += '(';
      todo.push_back(close);
      todo.insert(todo.end(), node.children.rbegin(), node.children.rend());
    } else if (crossing) {
      line += std::to_string(node.spans[0].begin) + '=';
    }
    line += node.terminal ? display_name(node.label) : node.label;
  }
  return line;
}

}  // namespace langspan
