#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include <langspan/core/limits.hpp>
#include <langspan/core/quote.hpp>

namespace langspan {

inline constexpr Limit tree_depth_limit{
    .what = "depth of a tree", .most = 10'000, .advice = "check that its brackets are closed"};

struct TreeNode {
  std::string label;
  std::uint32_t arity = 0;
  bool operator==(const TreeNode&) const = default;
};

/// The names of a ranked alphabet are "label/arity".
inline std::string ranked_name(const TreeNode& node) {
  return node.label + '/' + std::to_string(node.arity);
}

inline TreeNode ranked_symbol(std::string_view name) {
  const std::size_t slash = name.rfind('/');
  TreeNode node{.label = std::string(name.substr(0, slash))};
  std::from_chars(name.data() + (slash + 1), name.data() + name.size(), node.arity);
  if (ranked_name(node) != name) {
    throw InputError("the ranked symbol " + quote(name) + " is not of the form label/arity");
  }
  return node;
}

}  // namespace langspan
