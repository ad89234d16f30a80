#pragma once

// Trees as text.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/notation/detail/notation_tokens.hpp>
#include <langspan/grammar/types/tree_node.hpp>

namespace langspan::detail {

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
inline std::string write_brackets(const std::vector<TreeNode>& nodes) {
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
  std::vector<TreeNode> nodes;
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

}  // namespace langspan::detail
