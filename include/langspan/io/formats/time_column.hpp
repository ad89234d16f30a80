#pragma once

#include <bit>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/formats/times.hpp>
#include <langspan/io/text/block.hpp>

namespace langspan::io::detail {

/// The times of some tables, row after row. Each file's own values must settle how it is read.
class TimeColumn {
 public:
  std::vector<Instant> instants;

  explicit TimeColumn(std::optional<DateOrder> order) : order_(order) {}

  void add(std::string_view text, std::string_view file, std::size_t line) {
    const TimeReadings readings = read_time(text);
    const auto fail = [&](const std::string& cause) {
      throw InputError(place(file, line) + ": the time " + quote(text) + cause);
    };
    unsigned ways = 0;
    for (std::size_t way = 0; way < readings.ways.size(); ++way) {
      ways |= readings.ways[way] ? 1U << way : 0;
    }
    if (ways == 0) {
      fail(" cannot be read; write a number or a date such as 2024-01-31 13:45:00+01:00");
    }
    if (instants.empty()) {
      kind_ = readings.kind;
      first_ = quote(text) + " at " + place(file, line);
    } else if (readings.kind != kind_) {
      fail(" cannot be compared with " + first_ + "; write all alike, with a time zone or without");
    }
    if (order_ && kind_ != TimeKind::number) {
      open_ways_ = 1U << static_cast<unsigned>(*order_);
    }
    if ((open_ways_ & ways) == 0) {
      fail(order_ && kind_ != TimeKind::number
               ? " does not fit --date-order"
               : " is not written in the same order, or with the same marks, as those before it");
    }
    open_ways_ &= ways;
    instants.push_back(read_as(readings, open_ways_));
    if (is_ambiguous(readings)) {
      undecided_.push_back({.row = instants.size() - 1, .line = line, .text = std::string(text)});
    }
  }

  /// `semicolons` says that the table comes from where the comma is a decimal mark.
  void end_file(std::string_view file, bool semicolons) {
    for (const Undecided& time : undecided_) {
      const TimeReadings readings = read_time(time.text);
      if (kind_ == TimeKind::number && !semicolons && time.text.find(',') == std::string::npos &&
          std::popcount(open_ways_) > 1) {
        instants[time.row] = read_as(readings, decimal_point);
      } else if (!is_ambiguous(readings)) {
        instants[time.row] = read_as(readings, open_ways_);
      } else {
        throw InputError(place(file, time.line) + ": the time " + quote(time.text) +
                         " is ambiguous: it can be read in two ways; " +
                         (kind_ == TimeKind::number ? "write it without marks between thousands"
                                                    : "choose --date-order dmy, mdy or ymd"));
      }
    }
    undecided_.clear();
    open_ways_ = all_ways;
  }

 private:
  static constexpr unsigned all_ways = 0b111;
  static constexpr unsigned decimal_point = 0b010;

  struct Undecided {
    std::size_t row;
    std::size_t line;
    std::string text;
  };

  static Instant read_as(const TimeReadings& readings, unsigned ways) {
    return readings.ways[static_cast<std::size_t>(std::countr_zero(ways))].value_or(Instant{});
  }

  [[nodiscard]] bool is_ambiguous(const TimeReadings& readings) const {
    for (unsigned ways = open_ways_; ways != 0; ways &= ways - 1) {
      if (read_as(readings, ways) != read_as(readings, open_ways_)) {
        return true;
      }
    }
    return false;
  }

  std::optional<DateOrder> order_;
  TimeKind kind_ = TimeKind::number;
  std::string first_;
  /// A bit for each way that fits every time of this file so far.
  unsigned open_ways_ = all_ways;
  std::vector<Undecided> undecided_;
};

}  // namespace langspan::io::detail
