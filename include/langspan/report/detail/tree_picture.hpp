#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include <langspan/grammar/types/derivation.hpp>
#include <langspan/report/detail/markup.hpp>

namespace langspan::report {

/// The terminals stand in a row in the string's order, so an MCFG's branches are seen to cross.
inline Markup tree_picture(const Derivation& derivation) {
  constexpr double level = 38;
  const auto& nodes = derivation.nodes;
  const auto label = [&](std::size_t i) { return clipped(display_name(nodes[i].label), 40); };

  std::vector<std::size_t> leaves;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].children.empty()) {
      leaves.push_back(i);
    }
  }
  std::ranges::sort(leaves, {}, [&](std::size_t i) {
    return std::tuple(nodes[i].spans.empty() ? 0 : nodes[i].spans[0].begin, nodes[i].terminal, i);
  });
  std::vector<double> x(nodes.size());
  double width = 8;
  for (const std::size_t leaf : leaves) {
    const double room = 18 + width_of(label(leaf));
    x[leaf] = width + room / 2;
    width += room;
  }
  std::vector<double> height(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    for (const std::size_t child : nodes[i].children) {
      x[i] += x[child] / static_cast<double>(nodes[i].children.size());
      height[i] = std::max(height[i], height[child] + level);
    }
  }

  const auto y = [&](std::size_t i) { return 18 + height[0] - height[i]; };
  Markup branches;
  Markup labels;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const std::size_t child : nodes[i].children) {
      branches +=
          markup("M{} {}L{} {}V{}", x[i], y(i) + 5, x[child], y(i) + level - 14, y(child) - 14);
    }
    labels += markup(R"(<text class="{}" x="{}" y="{}">{}</text>)",
                     nodes[i].terminal ? "leaf" : "node", x[i], y(i), label(i));
  }
  return markup(R"(<svg class="tree" width="{}" height="{}" role="img" aria-label="{}">)"
                R"(<path class="axis" d="{}"/>{}</svg>)",
                width + 8, height[0] + 28, clipped(derivation.brackets(), 2000), branches, labels);
}

}  // namespace langspan::report
