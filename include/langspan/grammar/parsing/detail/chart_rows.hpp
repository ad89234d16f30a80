#pragma once

// The chart's storage: a row for each node that occurs, with a set of starts for each end.

#include <cstdint>
#include <vector>

#include <langspan/core/limits.hpp>
#include <langspan/grammar/parsing/detail/position_sets.hpp>

namespace langspan {

inline constexpr Limit chart_limit{.what = "bytes in the chart of one string",
                                   .most = std::uint64_t{1} << 31U,
                                   .advice = "cut the string into shorter ones"};

namespace detail {

/// The part of a row from column `64 × first` up to column `64 × last`.
template <PositionSet Set>
struct RowView {
  const Set* starts;
  /// The columns that have any start.
  const std::uint64_t* ends;
  std::size_t first;
  std::size_t last;
};

/// For short strings: whole rows, end to end in storage that is used again.
template <PositionSet Set>
class ChartRows {
 public:
  void reset(std::size_t columns) {
    columns_ = columns;
    starts_.clear();
    ends_.clear();
  }

  void add_row(std::size_t /*column*/) {
    chart_limit.require((starts_.size() + columns_) * sizeof(Set));
    starts_.resize(starts_.size() + columns_);
    ends_.resize(ends_.size() + blocks);
  }

  [[nodiscard]] RowView<Set> view(std::size_t row) const {
    return {&starts_[row * columns_], &ends_[row * blocks], 0, blocks};
  }

  /// Takes from `found` what is known, adds the rest, and returns whether there was any.
  bool merge(std::size_t row, std::size_t column, Set& found) {
    Set& known = starts_[row * columns_ + column];
    if (!found.remove(known)) {
      return false;
    }
    known.add(found);
    ends_[row * blocks + column / 64] |= std::uint64_t{1} << (column % 64);
    return true;
  }

 private:
  static constexpr std::size_t blocks = Set::last() + 1;
  std::size_t columns_ = 0;
  std::vector<Set> starts_;
  std::vector<std::uint64_t> ends_;
};

/// For long strings: a row reaches only from the node's first occurrence to its last.
template <>
class ChartRows<WindowPositions> {
 public:
  void reset(std::size_t /*columns*/) { *this = {}; }

  void add_row(std::size_t column) { rows_.push_back({.first = column / 64}); }

  [[nodiscard]] RowView<WindowPositions> view(std::size_t row) const {
    const auto& [first, starts, ends] = rows_[row];
    return {starts.data(), ends.data(), first, first + ends.size()};
  }

  bool merge(std::size_t row, std::size_t column, WindowPositions& found) {
    auto& [first, starts, ends] = rows_[row];
    const std::size_t place = column - 64 * first;
    if (place >= starts.size()) {
      chart_limit.require(bytes_ += (place + 1 - starts.size()) * sizeof(WindowPositions));
      starts.resize(place + 1);
      ends.resize(place / 64 + 1);
    }
    WindowPositions& known = starts[place];
    if (!found.remove(known)) {
      return false;
    }
    bytes_ -= 8 * (known.last() - known.first());
    known.add(found);
    chart_limit.require(bytes_ += 8 * (known.last() - known.first()));
    ends[place / 64] |= std::uint64_t{1} << (place % 64);
    return true;
  }

 private:
  struct Row {
    std::size_t first = 0;
    std::vector<WindowPositions> starts{};
    std::vector<std::uint64_t> ends{};
  };

  std::vector<Row> rows_;
  std::uint64_t bytes_ = 0;
};

}  // namespace detail

}  // namespace langspan
