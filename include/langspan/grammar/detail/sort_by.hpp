#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <ranges>
#include <utility>
#include <vector>

namespace langspan::detail {

enum class SortOrder : std::uint8_t { ascending, descending };

/// A stable sort by a number, which is computed once for each item. All calls share one sorting
/// routine, where each `std::stable_sort` would add its own to the time of compiling.
template <std::ranges::random_access_range Items,
          std::invocable<std::ranges::range_reference_t<Items>> Key>
void sort_by(Items&& items, Key key, SortOrder order = SortOrder::ascending) {
  std::vector<std::pair<double, std::size_t>> keyed;
  keyed.reserve(items.size());
  for (auto& item : items) {
    const auto value = static_cast<double>(std::invoke(key, item));
    keyed.emplace_back(order == SortOrder::ascending ? value : -value, keyed.size());
  }
  std::ranges::sort(keyed);

  // Each cycle of the permutation is followed once, and marked as done on the way.
  for (std::size_t first = 0; first < keyed.size(); ++first) {
    for (std::size_t at = first;;) {
      const std::size_t from = std::exchange(keyed[at].second, at);
      if (from == first || from == at) {
        break;
      }
      std::swap(items[at], items[from]);
      at = from;
    }
  }
}

}  // namespace langspan::detail
