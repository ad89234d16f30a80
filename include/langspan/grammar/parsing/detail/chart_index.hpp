#pragma once

#include <vector>

#include <langspan/grammar/parsing/detail/lookaround.hpp>

namespace langspan::detail {

/// A context-free `BinaryForm`, indexed by what a finished node can lead to.
struct ChartIndex {
  using Node = BinaryForm::Node;
  struct Join {
    Node left;
    Node head;
  };

  Node start;
  bool accepts_empty;
  std::vector<Lookaround::Mask> after;
  /// The heads that derive the node alone, perhaps beside an empty string.
  Groups<Node> alone;
  /// The heads that derive the node and then more.
  Groups<Node> as_left;
  /// Sorted by `left`.
  Groups<Join> as_right;

  ChartIndex(const BinaryForm& form, const Lookaround& lookaround)
      : start(form.start), accepts_empty(lookaround.nullable(form.start)) {
    const std::size_t count = form.nodes.size();
    for (Node node = 0; node < count; ++node) {
      after.push_back(lookaround.after(node, 0));
    }
    alone = {count, [&](auto add) {
               for (const auto& [head, operands, pattern, rule] : form.steps) {
                 const bool unary = operands[1] == BinaryForm::none;
                 if (unary || lookaround.nullable(operands[1])) {
                   add(operands[0], head);
                 }
                 if (!unary && lookaround.nullable(operands[0])) {
                   add(operands[1], head);
                 }
               }
             }};
    const Groups<const BinaryForm::Step*> by_left(count, [&](auto add) {
      for (const auto& step : form.steps) {
        if (step.operands[1] != BinaryForm::none) {
          add(step.operands[0], &step);
        }
      }
    });
    const auto each_binary_step = [&](auto visit) {
      for (Node left = 0; left < count; ++left) {
        for (const auto* step : by_left[left]) {
          visit(left, step->operands[1], step->head);
        }
      }
    };
    as_left = {count, [&](auto add) {
                 each_binary_step([&](Node left, Node, Node head) { add(left, head); });
               }};
    as_right = {
        count, [&](auto add) {
          each_binary_step([&](Node left, Node right, Node head) { add(right, Join{left, head}); });
        }};
  }
};

}  // namespace langspan::detail
