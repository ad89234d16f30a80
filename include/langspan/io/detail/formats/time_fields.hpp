#pragma once

// Dates and clocks, read by the date library in one format.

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

#include <langspan/io/detail/formats/instant.hpp>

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

}  // namespace langspan::io::detail
