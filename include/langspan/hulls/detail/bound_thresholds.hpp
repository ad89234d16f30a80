#pragma once

// Which differences of a point need an exact test. A string has few of the features, so it costs a
// row for each that it has, and not the whole table.

#include <boost/dynamic_bitset.hpp>
#include <concepts>
#include <cstdint>
#include <vector>

#include <langspan/hulls/detail/bound_points.hpp>

namespace langspan::detail {

/// For each `plus`, and each `minus` that it is paired with, a threshold on twice the difference.
/// It spares big numbers the differences that are plainly within their bounds.
class Thresholds {
 public:
  static constexpr std::int64_t none = INT64_MAX;

  [[nodiscard]] std::int64_t at(std::size_t plus, std::size_t minus) const {
    return rows_[plus].thresholds[minus];
  }

  void add_row() { rows_.emplace_back(); }

  void append(std::size_t plus, std::int64_t threshold) {
    rows_[plus].thresholds.push_back(threshold);
    rows_[plus].low.push_back(is_low(threshold));
  }

  void set(std::size_t plus, std::size_t minus, std::int64_t threshold) {
    rows_[plus].thresholds[minus] = threshold;
    rows_[plus].low[minus] = is_low(threshold);
  }

  /// Calls `visit(plus, minus)`, in order, for at least the pairs where twice the difference, plus
  /// a `bonus` of 0 or 1, has come to be over a threshold. It may `set` the pair that it is given.
  template <std::invocable<std::size_t, std::size_t> Visit>
  void for_each_over(const BoundPoint& point, std::int64_t bonus, Visit visit) const {
    if (!point.risen) {
      for (std::size_t plus = 0; plus < rows_.size(); ++plus) {
        scan_row(plus, point, bonus, visit);
      }
      return;
    }
    for (const std::size_t plus : *point.risen) {
      if (plus < rows_.size()) {
        scan_row(plus, point, bonus, visit);
      }
    }
  }

 private:
  using Bits = boost::dynamic_bitset<std::uint64_t>;

  struct Row {
    std::vector<std::int64_t> thresholds;
    /// Those that a difference of zero or less may be over.
    Bits low;
  };

  static bool is_low(std::int64_t threshold) { return threshold < 1; }

  template <std::invocable<std::size_t, std::size_t> Visit>
  void scan_row(std::size_t plus, const BoundPoint& point, std::int64_t bonus, Visit& visit) const {
    const Row& row = rows_[plus];
    const std::span<const std::int64_t> thresholds = row.thresholds;
    if (!point.small) {
      for (std::size_t minus = 0; minus < thresholds.size(); ++minus) {
        if (thresholds[minus] != none) {
          visit(plus, minus);
        }
      }
      return;
    }

    const std::span<const std::int64_t> values = point.values;
    const std::int64_t twice = 2 * values[plus] + bonus;
    const auto test = [&](std::size_t minus) {
      if (twice - 2 * values[minus] > thresholds[minus]) [[unlikely]] {
        visit(plus, minus);
      }
    };
    if (values[plus] == 0 && !point.has_negative) {
      for (auto minus = row.low.find_first(); minus != Bits::npos;
           minus = row.low.find_next(minus)) {
        test(minus);
      }
      return;
    }
    for (std::size_t minus = 0; minus < thresholds.size(); ++minus) {
      test(minus);
    }
  }

  std::vector<Row> rows_;
};

}  // namespace langspan::detail
