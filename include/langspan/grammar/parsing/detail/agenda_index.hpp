#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <langspan/grammar/parsing/detail/binary_form.hpp>

namespace langspan::detail {

/// How an item of the agenda parser finds its partners. An item's *bounds* are the start and the
/// end of each component in turn. A *table* files the items of one node under some of their bounds:
/// those that a step makes touch the other operand.
struct AgendaIndex {
  /// A node's place in a step.
  struct Use {
    std::uint32_t step;
    std::uint32_t side;
    BinaryForm::Node partner;
    /// The partner's table, and the list of own bounds to look up in it.
    std::uint32_t table;
    std::uint32_t bounds;
  };
  struct Table {
    std::uint32_t id;
    std::uint32_t bounds;
  };

  Interner<std::uint8_t> bound_lists;
  Groups<Use> uses;
  Groups<Table> tables;

  explicit AgendaIndex(const BinaryForm& form) {
    std::vector<std::array<std::uint32_t, 2>> touching;
    touching.reserve(form.patterns.size());
    for (std::size_t pattern = 0; pattern < form.patterns.size(); ++pattern) {
      touching.push_back(touching_bounds(form.patterns[pattern]));
    }
    Interner<std::uint32_t> table_ids;
    uses = {form.nodes.size(), [&](auto add) {
              for (std::uint32_t index = 0; index < form.steps.size(); ++index) {
                const auto& operands = form.steps[index].operands;
                const auto& bounds = touching[form.steps[index].pattern];
                if (operands[1] == BinaryForm::none) {
                  add(operands[0], Use{index, 0, BinaryForm::none, 0, 0});
                  continue;
                }
                for (const std::uint32_t side : {0U, 1U}) {
                  const auto table =
                      table_ids.intern(std::array{operands[1 - side], bounds[1 - side]});
                  add(operands[side], Use{index, side, operands[1 - side], table, bounds[side]});
                }
              }
            }};
    tables = {form.nodes.size(), [&](auto add) {
                for (std::uint32_t id = 0; id < table_ids.size(); ++id) {
                  add(table_ids[id][0], Table{id, table_ids[id][1]});
                }
              }};
  }

 private:
  std::array<std::uint32_t, 2> touching_bounds(std::span<const std::uint8_t> pattern) {
    std::array<std::vector<std::uint8_t>, 2> lists;
    std::array<int, 2> used{};
    std::uint8_t previous = BinaryForm::gap;
    for (const std::uint8_t take : pattern) {
      if (take != BinaryForm::gap) {
        if (previous == 1 - take) {
          lists[previous].push_back(static_cast<std::uint8_t>(2 * used[previous] - 1));
          lists[take].push_back(static_cast<std::uint8_t>(2 * used[take]));
        }
        ++used[take];
      }
      previous = take;
    }
    return {bound_lists.intern(lists[0]), bound_lists.intern(lists[1])};
  }
};

}  // namespace langspan::detail
