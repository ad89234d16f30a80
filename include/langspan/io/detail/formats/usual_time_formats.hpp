#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <langspan/io/detail/formats/time_fields.hpp>
#include <langspan/io/detail/text/unicode.hpp>

namespace langspan::io::detail {

struct DateFormat {
  /// "_" is a dash, slash, point or space.
  std::string_view pattern;
  /// By `DateOrder`: 1 for dmy, 2 for mdy and 4 for ymd.
  unsigned ways = TimeReadings::all_ways;
};

/// A time is [weekday] date [clock [zone]], or a clock alone. ctime puts the year last.
class UsualTimeFormats {
 public:
  static TimeReadings read(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
      text = text.substr(1, text.size() - 2);
    }
    TimeReadings readings;
    std::string_view rest = text;
    if (const auto clock = text.find(':') <= 2 ? take_clock(rest) : std::nullopt) {
      readings.kind = TimeKind::clock;
      readings.add(rest.empty() ? TimeReadings::all_ways : 0, *clock);
      return readings;
    }
    TimeFields weekday;
    static_cast<void>(weekday.take(text, "%a, ") || weekday.take(text, "%a%n"));
    const std::size_t mark = text.find_first_of("-/. ");
    const std::string_view between = mark == text.npos ? "-" : text.substr(mark, 1);
    for (const DateFormat& format : dates) {
      read_with(replaced(std::string(format.pattern), "_", between == " " ? "%n" : between),
                format.ways, text, readings);
    }
    return readings;
  }

 private:
  static constexpr std::array<DateFormat, 19> dates{{{"%Y_%m_%d"},
                                                     {"%Y%m%d"},
                                                     {"%G-W%V-%u"},
                                                     {"%Y-%j"},
                                                     {"%Y_%b_%d"},
                                                     {"%d_%b_%Y"},
                                                     {"%d_%b, %Y"},
                                                     {"%b_%d_%Y"},
                                                     {"%b_%d, %Y"},
                                                     {"%b_%d"},
                                                     {"%d_%b"},
                                                     {"%d_%m_%Y", 1},
                                                     {"%m_%d_%Y", 2},
                                                     {"%d_%m_%y", 1},
                                                     {"%m_%d_%y", 2},
                                                     {"%y_%m_%d", 4},
                                                     {"%d_%b_%y", 3},
                                                     {"%b_%d_%y"},
                                                     {"%y_%b_%d", 4}}};

  /// The library would take "24" for a year of four digits, and "5" for one of two.
  static bool year_has_its_digits(const std::string& format, std::string_view date) {
    const std::size_t year = format.find_first_of("YGy");
    const std::size_t first = std::min(date.find_first_not_of("0123456789"), date.size());
    const std::size_t last = date.size() - (date.find_last_not_of("0123456789") + 1);
    if (format == "%Y%m%d" || format == "%Y-%j") {
      return date.size() == 8 && first >= 4;
    }
    return year == std::string::npos ||
           (year == 1 ? first : last) == (format[year] == 'y' ? 2U : 4U);
  }

  static void read_with(const std::string& format, unsigned ways, std::string_view text,
                        TimeReadings& readings) {
    TimeFields day;
    std::string_view rest = text;
    if (!day.take(rest, format) ||
        !year_has_its_digits(format, text.substr(0, text.size() - rest.size()))) {
      return;
    }
    const bool dated = format.find_first_of("YGy") != std::string::npos;
    std::optional<date::year> year = dated ? std::optional(day.fields.ymd.year()) : std::nullopt;
    std::optional<Instant> clock = rest.empty() && dated ? std::optional(Instant{}) : std::nullopt;
    // Only after four digits of a year can a colon not be the clock's.
    const bool sure = format.find_first_of("YG") != std::string::npos;
    const bool iso = rest.starts_with('T');
    take_mark(rest, rest.starts_with(", ") ? "," : "");
    if (take_mark(rest, sure ? " Tt_:/-" : " T") && (dated || rest.find(':') <= 2)) {
      clock = take_clock(rest, iso);
    }
    const std::optional<std::int64_t> offset = take_zone(rest);
    if (TimeFields last; !dated && rest.size() == 5 && last.take(rest, "%n%Y")) {
      year = last.fields.ymd.year();
    }
    if (const auto midnight = day.midnight(year); midnight && clock && rest.empty()) {
      const TimeKind with_year = offset ? TimeKind::zoned_date : TimeKind::local_date;
      readings.kind = year ? with_year : TimeKind::yearless;
      readings.add(ways, *clock + Instant{*midnight - offset.value_or(0)});
    }
  }

  static std::optional<Instant> take_clock(std::string_view& text, bool hour_will_do = false) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> clocks{{{"%H:%M:%2S", 0},
                                                                              {"%H:%M", 0},
                                                                              {"%H.%M.%2S", 0},
                                                                              {"%H.%M", 0},
                                                                              {"%H%M%2S", 6},
                                                                              {"%H%M", 4},
                                                                              {"%H", 2}}};
    for (const auto& [format, digits] : clocks) {
      TimeFields read;
      std::string_view rest = text;
      if (!read.take(rest, std::string(format)) || (format == "%H" && !hour_will_do) ||
          (digits > 0 && text.size() - rest.size() != digits)) {
        continue;
      }
      Instant clock{read.clock(), format.ends_with('S') ? take_fraction(rest) : 0};
      text = rest;
      take_mark(rest, " ");
      if (const std::string half = ascii_lower(rest.substr(0, 2)); half == "am" || half == "pm") {
        constexpr std::int64_t noon = seconds_a_day / 2;
        const auto hour = read.fields.tod.hours().count();
        if (hour > 12) {
          return std::nullopt;
        }
        clock.whole += (half == "pm" ? noon : 0) - (hour == 12 ? noon : 0);
        text = rest.substr(2);
      }
      return clock;
    }
    return std::nullopt;
  }

  /// Seconds ahead of UTC. A name is skipped after an offset; alone, most mean several zones.
  static std::optional<std::int64_t> take_zone(std::string_view& text) {
    std::string_view rest = text;
    take_mark(rest, " ");
    std::optional<std::int64_t> offset;
    if (rest.starts_with("UTC") || rest.starts_with("GMT")) {
      rest.remove_prefix(3);
      offset = 0;
    } else if (take_mark(rest, "Zz")) {
      offset = 0;
    }
    const bool colon = rest.find(':') <= 3 || rest.size() == 2;
    if (TimeFields read; rest.find_first_of("+-") == 0 && read.take(rest, colon ? "%Ez" : "%z")) {
      offset = read.offset.count() * 60;
      const bool name = rest.find_first_of(" [") == 0 && std::ranges::none_of(rest, is_digit);
      rest = name ? "" : rest;
    }
    text = offset ? rest : text;
    return offset;
  }
};

}  // namespace langspan::io::detail
