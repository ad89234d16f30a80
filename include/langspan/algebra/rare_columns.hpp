#pragma once

// Rows that are independent in some columns are independent, and in a wide, sparse matrix the rare
// columns show that at little cost.

#include <algorithm>
#include <span>
#include <vector>

#include <langspan/algebra/sparse.hpp>

namespace langspan::algebra {

/// By column: how many rows have it.
using ColumnUses = std::vector<std::uint32_t>;

inline ColumnUses column_uses(std::span<const IntegerVector> rows, std::size_t columns) {
  ColumnUses uses(columns);
  for (const IntegerVector& row : rows) {
    for (const auto& term : row) {
      ++uses[term.column];
    }
  }
  return uses;
}

/// Lets each row bring its `count` rarest columns that no other has brought. The rarest of all come
/// last, where an `Echelon` takes its pivots.
inline std::vector<Column> rare_columns(std::span<const IntegerVector> rows, const ColumnUses& uses,
                                        std::size_t count) {
  const auto rarity = [&](Column column) { return std::uint64_t{uses[column]} << 32U | column; };
  std::vector<bool> taken(uses.size());
  std::vector<std::uint64_t> chosen;
  for (const IntegerVector& row : rows) {
    for (std::size_t brought = 0; brought < count; ++brought) {
      std::uint64_t rarest = UINT64_MAX;
      for (const auto& term : row) {
        rarest = taken[term.column] ? rarest : std::min(rarest, rarity(term.column));
      }
      if (rarest != UINT64_MAX) {
        taken[static_cast<Column>(rarest)] = true;
        chosen.push_back(rarest);
      }
    }
  }
  std::ranges::sort(chosen);
  return {chosen.rbegin(), chosen.rend()};  // their low halves
}

/// The rows in those of their `columns` that are `kept`, renumbered in that order.
inline std::vector<IntegerVector> restricted(std::span<const IntegerVector> rows,
                                             std::span<const Column> kept, std::size_t columns) {
  std::vector<Column> place(columns, no_column);
  for (Column i = 0; i < kept.size(); ++i) {
    place[kept[i]] = i;
  }
  std::vector<IntegerVector> narrow(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& [column, value] : rows[i]) {
      if (place[column] != no_column) {
        narrow[i].push_back({place[column], value});
      }
    }
    normalise(narrow[i]);
  }
  return narrow;
}

}  // namespace langspan::algebra
