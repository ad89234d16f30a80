#pragma once

// Fills in the table's rows and columns, at one query a cell. Most cells are refusals, and most
// refusals can be foreseen: what a slot refuses, a slot that takes less will refuse too; and if it
// refuses a pattern, it will refuse one that goes in fewer places.

#include <algorithm>
#include <functional>
#include <vector>

#include <langspan/distributional/detail/patterns/workspace.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::patterns {

/// Tests cells, those with the widest `extent` first, and may `skip` each whose extent lies
/// within that of a refused one.
inline void test_cells(Workspace& work, const std::vector<Edge>& cells,
                       const std::function<const Bits&(Edge)>& extent, bool skip) {
  constexpr std::size_t batch_size = 32;
  PatternTable& table = work.table;
  std::vector<Bits> refused;
  std::vector<std::pair<std::size_t, Edge>> waiting;
  for (const Edge edge : cells) {
    if (table.cell(edge).fit == Fit::refused) {
      refused.push_back(extent(edge));
    } else if (table.cell(edge).fit == Fit::untested && table.is_possible(edge)) {
      waiting.emplace_back(extent(edge).count(), edge);
    }
  }
  sort_by(waiting, [](const auto& one) { return one.first; }, SortOrder::descending);

  // Once one of a kind has been allowed, the others are likely to be, and need not wait in line.
  std::vector<Bits> allowed;
  while (!waiting.empty()) {
    std::vector<Edge> batch;
    std::vector<Word> tests;
    std::vector<Bits> extents;
    std::erase_if(waiting, [&](const auto& one) {
      if (batch.size() == batch_size) {
        return false;
      }
      const Bits& own = extent(one.second);
      const auto covers = [&](const Bits& wider) { return own.is_subset_of(wider); };
      const bool likely = !skip || std::ranges::find(allowed, own) != allowed.end();
      if (!likely && own.any() && std::ranges::any_of(refused, covers)) {
        return true;
      }
      if (!likely && std::ranges::any_of(extents, covers)) {
        return false;
      }
      batch.push_back(one.second);
      tests.push_back(table.test_of(one.second));
      extents.push_back(own);
      return true;
    });
    const std::vector<bool> verdicts = work.teacher->accepts_each(tests);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Pattern& owner = table.pattern(table.slot(batch[i].slot).owner);
      const bool fits =
          verdicts[i] && table.is_possible(batch[i]) &&
          (!owner.is_list ||
           work.teacher->accepts(owner.home.around(table.instance(batch[i].pattern))));
      table.set(batch[i], fits ? Fit::allowed : Fit::refused);
      (fits ? allowed : refused).push_back(std::move(extents[i]));
    }
  }
}

inline void fill_row(Workspace& work, SlotId slot) {
  const auto column = [&](Edge edge) -> const Bits& { return work.table.column(edge.pattern); };
  std::vector<Edge> cells;
  for (PatternId id = root_pattern + 1; id < work.table.pattern_count(); ++id) {
    cells.push_back({slot, id});
  }
  // Being empty says nothing about being anything else.
  test_cells(work, {{slot, empty_pattern}}, column, false);
  test_cells(work, cells, column, true);
}

inline void fill_column(Workspace& work, PatternId id, bool skip = true) {
  std::vector<Edge> cells;
  cells.reserve(work.table.slot_count());
  for (SlotId slot = 0; slot < work.table.slot_count(); ++slot) {
    cells.push_back({slot, id});
  }
  test_cells(
      work, cells, [&](Edge edge) -> const Bits& { return work.table.row(edge.slot); }, skip);
}

}  // namespace langspan::detail::patterns
