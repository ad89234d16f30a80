#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/grammar/parsing/detail/binary_form.hpp>

namespace langspan::detail {

/// The symbols that may stand just before and just after each component of each node. The sets
/// are folded into one machine word, so they may hold too much, but never too little.
class Lookaround {
 public:
  using Mask = std::uint64_t;
  /// Stands for either end of the string.
  static constexpr Mask edge = Mask{1} << 63U;
  static constexpr Mask anything = UINT64_MAX;
  static constexpr Mask mask_of(Symbol symbol) { return Mask{1} << (symbol % 63); }

  explicit Lookaround(const BinaryForm& form) : offsets_{0} {
    for (const auto& node : form.nodes) {
      offsets_.push_back(offsets_.back() + node.dimension);
    }
    // Taken one at a time, components make a context-free grammar with a larger language.
    std::vector<Line> lines;
    for (const auto& step : form.steps) {
      std::array<std::uint32_t, 2> used{};
      lines.push_back({offsets_[step.head], items_.size(), items_.size()});
      for (const std::uint8_t take : form.patterns[step.pattern]) {
        if (take == BinaryForm::gap) {
          lines.push_back({lines.back().head + 1, items_.size(), items_.size()});
        } else {
          items_.push_back(offsets_[step.operands[take]] + used[take]++);
          ++lines.back().end;
        }
      }
    }
    find_nullable(lines, form.empty);
    after_ = followers(lines, form);
    for (const Line& line : lines) {
      std::reverse(items_.data() + line.begin, items_.data() + line.end);
    }
    before_ = followers(lines, form);
    items_ = {};
  }

  [[nodiscard]] Mask before(BinaryForm::Node node, std::size_t component) const {
    return before_[offsets_[node] + component];
  }
  [[nodiscard]] Mask after(BinaryForm::Node node, std::size_t component) const {
    return after_[offsets_[node] + component];
  }
  /// Whether the node's first component may be empty. Exact in a context-free grammar.
  [[nodiscard]] bool nullable(BinaryForm::Node node) const { return nullable_[offsets_[node]]; }

 private:
  struct Line {
    std::uint32_t head;
    std::size_t begin;
    std::size_t end;
  };
  using Edges = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  void find_nullable(const std::vector<Line>& lines, BinaryForm::Node empty) {
    const Groups<std::uint32_t> uses(offsets_.back(), [&](auto add) {
      for (std::uint32_t index = 0; index < lines.size(); ++index) {
        for (std::size_t at = lines[index].begin; at < lines[index].end; ++at) {
          add(items_[at], index);
        }
      }
    });
    nullable_.resize(offsets_.back());
    nullable_[empty] = true;
    std::vector<std::uint32_t> found(lines.size());
    for (std::vector<std::uint32_t> todo{empty}; !todo.empty();) {
      const std::uint32_t item = todo.back();
      todo.pop_back();
      for (const std::uint32_t index : uses[item]) {
        const Line& line = lines[index];
        if (++found[index] == line.end - line.begin && !nullable_[line.head]) {
          nullable_[line.head] = true;
          todo.push_back(line.head);
        }
      }
    }
  }

  static void propagate(std::vector<Mask>& masks, const Edges& edges) {
    const Groups<std::uint32_t> targets(masks.size(), [&](auto add) {
      for (const auto& [from, to] : edges) {
        add(from, to);
      }
    });
    std::vector<std::uint32_t> todo;
    todo.reserve(masks.size());
    std::vector<bool> queued(masks.size(), true);
    for (std::uint32_t from = 0; from < masks.size(); ++from) {
      todo.push_back(from);
    }
    for (std::size_t next = 0; next < todo.size(); ++next) {
      const std::uint32_t from = todo[next];
      queued[from] = false;
      for (const std::uint32_t to : targets[from]) {
        if ((masks[from] & ~masks[to]) != 0 && !queued[to]) {
          queued[to] = true;
          todo.push_back(to);
        }
        masks[to] |= masks[from];
      }
    }
  }

  /// The textbook FOLLOW sets.
  [[nodiscard]] std::vector<Mask> followers(const std::vector<Line>& lines,
                                            const BinaryForm& form) const {
    std::vector<Mask> first(offsets_.back());
    for (Symbol symbol = 0; symbol < form.empty; ++symbol) {
      first[symbol] = mask_of(symbol);
    }
    Edges edges;
    for (const Line& line : lines) {
      for (std::size_t at = line.begin; at < line.end; ++at) {
        edges.emplace_back(items_[at], line.head);
        if (!nullable_[items_[at]]) {
          break;
        }
      }
    }
    propagate(first, edges);

    std::vector<Mask> follow(offsets_.back());
    follow[offsets_[form.start]] = edge;
    edges.clear();
    for (const Line& line : lines) {
      Mask ahead = 0;
      bool last = true;
      for (std::size_t at = line.end; at-- > line.begin;) {
        const std::uint32_t item = items_[at];
        follow[item] |= ahead;
        if (last) {
          edges.emplace_back(line.head, item);
        }
        last = last && nullable_[item];
        ahead = first[item] | (nullable_[item] ? ahead : 0);
      }
    }
    propagate(follow, edges);
    return follow;
  }

  std::vector<std::uint32_t> offsets_;
  std::vector<std::uint32_t> items_;
  std::vector<bool> nullable_;
  std::vector<Mask> before_;
  std::vector<Mask> after_;
};

}  // namespace langspan::detail
