#pragma once

// Dates and clocks, read by the date library: in the usual formats, or in one that the user gives.

#include <array>
#include <chrono>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

// As the library's CMake target has it. Through the locale, libstdc++ reads every "AM" as "PM".
#ifndef ONLY_C_LOCALE
#define ONLY_C_LOCALE 1
#endif
// GCC sees that `from_stream` may convert seconds that it failed to read; see `TimeFields::parse`.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include <langspan/core/quote.hpp>
#include <langspan/io/detail/formats/instant.hpp>
#include <langspan/io/detail/text/unicode.hpp>

namespace langspan::io::detail {

inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

/// What a format has read.
struct TimeFields {
  static constexpr std::chrono::minutes no_offset = std::chrono::minutes::min();

  date::fields<std::chrono::seconds> fields{};
  std::string zone{};
  std::chrono::minutes offset = no_offset;

  /// Removes from the front of the text what the format matches, if that is a possible clock.
  bool take(std::string_view& text, const std::string& format) {
    thread_local std::istringstream in = [] {
      std::istringstream stream;
      stream.imbue(std::locale::classic());
      return stream;
    }();
    in.clear();
    in.str(std::string(text) + '\1');  // so that the stream never ends, and can tell its place
    *this = {};
    if (!parse(in, format) || clock() > seconds_a_day || fields.tod.minutes().count() > 59 ||
        fields.tod.seconds().count() > 60 || (has_offset() && std::abs(offset.count()) > 1440)) {
      return false;
    }
    const auto size = std::min(static_cast<std::size_t>(in.tellg()), text.size());
    // "%2S" takes the point of "5.25".
    text.remove_prefix(format.ends_with("%2S") && text[size - 1] == '.' ? size - 1 : size);
    return true;
  }

  /// Where seconds or an offset are missing, the library goes on to round or negate a value that it
  /// never read. An exception stops it before that; other formats are spared the cost.
  bool parse(std::istream& in, const std::string& format) {
    const bool at_risk = format.find_first_of("STXcrz") != std::string::npos;
    in.exceptions(at_risk ? std::ios::failbit : std::ios::goodbit);
    try {
      return !date::from_stream(in, format.c_str(), fields, &zone, &offset).fail();
    } catch (const std::ios::failure&) {
      return false;
    }
  }

  [[nodiscard]] bool has_offset() const { return offset != no_offset; }
  [[nodiscard]] std::int64_t clock() const { return fields.tod.to_duration().count(); }

  /// Midnight of the date; without a year, since the start of a leap year.
  [[nodiscard]] std::optional<std::int64_t> midnight(std::optional<date::year> year) const {
    const date::year_month_day day =
        year.value_or(date::year(2000)) / fields.ymd.month() / fields.ymd.day();
    const date::sys_days start = date::year(year ? 1970 : 2000) / 1 / 1;
    return day.ok() ? std::optional((date::sys_days(day) - start).count() * seconds_a_day)
                    : std::nullopt;
  }
};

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

/// --time-format: as for strptime, with %f for a fraction after the seconds, and %s for a number.
class GivenTimeFormat {
 public:
  explicit GivenTimeFormat(const std::string& given) : format_(given) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 18> spellings{
        {{"%-", "%"},
         {"%k", "%H"},
         {"%l", "%I"},
         {"%P", "%p"},
         {"%:z", "%z"},
         {"%Ez", "%z"},
         {"%N", "%f"},
         {"%3N", "%f"},
         {"%6N", "%f"},
         {"%9N", "%f"},
         {"%3f", "%f"},
         {"%6f", "%f"},
         {"%L", "%f"},
         {"%T", "%H:%M:%S"},
         {"%X", "%H:%M:%S"},
         {"%S", "%2S"},
         {"%F", "%Y-%m-%d"},
         {"%D", "%m/%d/%y"}}};
    for (const auto& [old, fresh] : spellings) {
      format_ = replaced(format_, old, fresh);
    }
    unmarked_fraction_ = format_.find("%2S%f") != std::string::npos;
    for (const std::string_view fraction : {"%2S%f", "%2S.%f", "%2S,%f", "%2S:%f"}) {
      format_ = replaced(format_, fraction, "%2S");
    }
    if (!has("%") || has("%f")) {
      throw InputError("--time-format: " + quote(given) +
                       (has("%f") ? " must have its %f right after %S"
                                  : " has no field; write it as in '%Y-%m-%d %H:%M:%S'"));
    }
  }

  [[nodiscard]] TimeReadings read(std::string_view given) const {
    if (format_ == "%s") {
      return read_number(given);
    }
    std::string text(given);
    const std::int64_t fraction = cut_out_fraction(text);
    for (const std::string_view zone : {"%z", "%Ez", "Z"}) {
      TimeFields read;
      std::string_view rest = text;
      if (read.take(rest, replaced(format_, "%z", zone)) && rest.empty()) {
        return as_readings(read, fraction);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] bool has(std::string_view part) const { return format_.find(part) != format_.npos; }

  std::int64_t cut_out_fraction(std::string& text) const {
    const std::size_t end = format_.find("%2S") + 3;
    std::string_view rest = text;
    if (!has("%2S") || !TimeFields().take(rest, replaced(format_.substr(0, end), "%I", "%H")) ||
        (rest.size() > 1 && format_.compare(end, 2, std::string{rest.front(), '%'}) == 0)) {
      return 0;
    }
    const std::size_t start = text.size() - rest.size();
    const std::int64_t fraction =
        unmarked_fraction_ ? fraction_of(take_digits(rest)) : take_fraction(rest);
    text.erase(start, text.size() - rest.size() - start);
    return fraction;
  }

  [[nodiscard]] TimeReadings as_readings(TimeFields read, std::int64_t fraction) const {
    date::year_month_day& day = read.fields.ymd;
    const bool dated = has("%Y") || has("%y") || has("%G") || has("%c") || has("%x");
    const bool clock_alone = !dated && day.month() == date::month(0) && day.day() == date::day(0);
    day = day.year() / (has("%m") || day.month().ok() ? day.month() : date::January) /
          (has("%d") || has("%e") || day.day().ok() ? day.day() : date::day(1));
    const auto midnight = read.midnight(dated ? std::optional(day.year()) : std::nullopt);
    const bool universal = read.zone == "UTC" || read.zone == "GMT" || read.zone == "Z";
    TimeReadings readings{.kind = clock_alone ? TimeKind::clock : TimeKind::yearless};
    if (dated) {
      readings.kind = has("%z") || universal ? TimeKind::zoned_date : TimeKind::local_date;
    }
    // "%Y" on "24" is a slip, and so is the name of a zone that nothing gives the offset of.
    if (midnight && (!has("%Y") || day.year() >= date::year(100)) &&
        (read.zone.empty() || universal || read.has_offset())) {
      const std::int64_t ahead = read.has_offset() ? read.offset.count() * 60 : 0;
      readings.add(TimeReadings::all_ways, {*midnight + read.clock() - ahead, fraction});
    }
    return readings;
  }

  std::string format_;
  bool unmarked_fraction_ = false;
};

}  // namespace langspan::io::detail
