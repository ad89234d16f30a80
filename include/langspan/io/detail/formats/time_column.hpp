#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/hash.hpp>
#include <langspan/io/detail/formats/instant.hpp>
#include <langspan/io/detail/text/block.hpp>
#include <langspan/io/detail/text/unicode.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// A time whose meaning may depend on the rest of its file.
struct Stamp {
  Instant instant;
  /// 0, or which open question it shares with other times.
  std::uint64_t doubt = 0;
};

/// The times of some files, one after another. Each file's own values must settle how it is read.
class TimeColumn {
 public:
  explicit TimeColumn(const InputSettings& settings)
      : order_(settings.date_order), has_format_(!settings.time_format.empty()) {}

  /// The text must have a reading.
  [[gnu::always_inline]] Stamp add(const TimeReadings& readings, std::string_view text,
                                   std::string_view file, std::size_t line) {
    if (readings.kind != kind_ || (readings.ways & open_ways_) != open_ways_) [[unlikely]] {
      narrow(readings, text, file, line);
    }
    const Instant& instant = readings.first_of(open_ways_);
    if (readings.kind == TimeKind::yearless) {
      days_seen_.set(day_of(instant));
    }
    return {instant, readings.agree(open_ways_) ? 0 : doubt_about(readings, text, file, line)};
  }

  /// `semicolons` says that the table comes from where the comma is a decimal mark.
  void end_file(bool semicolons) {
    const bool number = kind_ == TimeKind::number;
    for (const Doubt& doubt : doubts_) {
      const bool point = number && !semicolons && !doubt.has_comma && std::popcount(open_ways_) > 1;
      if (!point && !doubt.shifts.agree(open_ways_)) {
        throw InputError(doubt.about + " is ambiguous: it can be read in two ways; " +
                         (number ? "write it without marks between thousands"
                                 : "choose --date-order dmy, mdy or ymd"));
      }
      shifts_.push_back(doubt.shifts.first_of(point ? TimeReadings::decimal_point : open_ways_));
    }
    doubts_.clear();
    doubt_ids_ = {};
    open_ways_ = unset;
  }

  /// After the last file. Times without a year that crowd around New Year are taken to pass it.
  void finish() {
    constexpr std::size_t month = 31;
    constexpr std::size_t half_year = 183;
    std::vector<std::size_t> days;
    for (std::size_t day = 0; day < days_seen_.size(); ++day) {
      if (days_seen_[day]) {
        days.push_back(day);
      }
    }
    if (days.empty() || days_seen_.size() - days.back() + days.front() > month) {
      return;
    }
    const auto gap = std::ranges::adjacent_find(
        days, [](std::size_t early, std::size_t late) { return late - early >= half_year; });
    if (gap != days.end()) {
      first_day_ = *std::next(gap);
    } else if (!has_format_) {
      throw InputError(first_ +
                       " has no year, and the times go round the calendar; add the year, or if all "
                       "are of one year, say so with --time-format");
    }
  }

  /// After `finish`.
  [[nodiscard]] Instant settle(const Stamp& stamp) const {
    if (first_day_ > 0 && day_of(stamp.instant) < first_day_) {
      return stamp.instant + Instant{days_a_year * seconds_a_day};
    }
    return stamp.doubt == 0 ? stamp.instant : stamp.instant + shifts_[stamp.doubt - 1];
  }

 private:
  static constexpr std::int64_t days_a_year = 366;
  /// No time has this way, so the first of a file always narrows it.
  static constexpr unsigned unset = 0b1111;

  /// Times that each reading moves by the same amount.
  struct Doubt {
    TimeReadings shifts;
    bool has_comma = false;
    std::string about{};
  };

  static std::string about_time(std::string_view text, std::string_view file, std::size_t line) {
    return place(file, line) + ": the time " + quote(trimmed(text));
  }

  static std::size_t day_of(const Instant& instant) {
    return static_cast<std::size_t>(
        std::clamp<std::int64_t>(instant.whole / seconds_a_day, 0, days_a_year - 1));
  }

  [[gnu::noinline]] void narrow(const TimeReadings& readings, std::string_view text,
                                std::string_view file, std::size_t line) {
    const std::string about = about_time(text, file, line);
    if (!kind_) {
      kind_ = readings.kind;
      first_ = about;
    } else if (readings.kind != kind_) {
      throw InputError(about + " cannot be compared with the first (" + first_ +
                       "); write all alike, with a time zone or without");
    }
    const bool ordered = order_ && kind_ != TimeKind::number;
    open_ways_ &= readings.ways & (ordered ? 1U << static_cast<unsigned>(*order_) : unset);
    if (open_ways_ == 0) {
      throw InputError(about + (ordered ? " does not fit --date-order"
                                        : " is not written in the same order, or with the same "
                                          "marks, as those before it"));
    }
  }

  [[gnu::noinline]] std::uint64_t doubt_about(const TimeReadings& readings, std::string_view text,
                                              std::string_view file, std::size_t line) {
    Doubt doubt{.shifts = {}, .has_comma = text.find(',') != std::string_view::npos};
    for (unsigned ways = open_ways_; ways != 0; ways &= ways - 1) {
      doubt.shifts.add(ways & -ways, readings.first_of(ways) - readings.first_of(open_ways_));
    }
    const auto& [unused, second, third] = doubt.shifts.at;
    const std::array<std::int64_t, 5> key{second.whole, second.fraction, third.whole,
                                          third.fraction, doubt.has_comma ? 1 : 0};
    const std::uint32_t id = doubt_ids_.intern(key);
    if (id == doubts_.size()) {
      doubt.about = about_time(text, file, line);
      doubts_.push_back(doubt);
    }
    return shifts_.size() + id + 1;
  }

  std::optional<DateOrder> order_;
  bool has_format_;
  std::optional<TimeKind> kind_;
  std::string first_;
  /// A bit for each way that fits every time of this file so far.
  unsigned open_ways_ = unset;
  Interner<std::int64_t> doubt_ids_;
  std::vector<Doubt> doubts_;
  std::vector<Instant> shifts_;
  std::bitset<days_a_year> days_seen_;
  std::size_t first_day_ = 0;
};

}  // namespace langspan::io::detail
