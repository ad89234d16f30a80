#pragma once

// Times in event tables. Only their order matters. A text is read in every way that it allows,
// so that the table can tell whether one way is left.

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include <langspan/io/options.hpp>
#include <langspan/io/text/unicode.hpp>

namespace langspan::io::detail {

struct Instant {
  std::int64_t whole = 0;
  /// In units of 10^-18, with the sign of the number.
  std::int64_t fraction = 0;

  auto operator<=>(const Instant&) const = default;
};

/// Times of different kinds cannot be put in order.
enum class TimeKind : std::uint8_t { number, clock, local_date, zoned_date };

struct TimeReadings {
  TimeKind kind = TimeKind::number;
  /// By `DateOrder`. For a number: with a decimal comma, with a decimal point, and nothing.
  std::array<std::optional<Instant>, 3> ways{};
};

/// Takes the parts of a time from the front of a text.
struct TimeScanner {
  std::string_view rest;

  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  std::string_view digits() { return take_while(is_digit); }
  std::string letters() {
    return ascii_lower(take_while([](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }));
  }
  bool take(std::string_view any_of) {
    const bool found = !rest.empty() && std::ranges::count(any_of, rest.front()) > 0;
    rest.remove_prefix(found ? 1 : 0);
    return found;
  }
  void skip(std::string_view any_of) {
    while (take(any_of)) {
    }
  }

  template <std::predicate<char> Test>
  std::string_view take_while(Test test) {
    const std::string_view taken(rest.begin(), std::ranges::find_if_not(rest, test));
    rest.remove_prefix(taken.size());
    return taken;
  }
};

/// -1 for no digits or too many.
inline std::int64_t value_of(std::string_view digits) {
  std::int64_t value = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

inline std::int64_t fraction_of(std::string_view digits) {
  std::int64_t value = 0;
  for (std::size_t i = 0; i < 18; ++i) {
    value = 10 * value + (i < digits.size() ? digits[i] - '0' : 0);
  }
  return value;
}

/// "-1,234.5", where `point` is the decimal mark and `group` may stand between thousands.
inline std::optional<Instant> read_number(std::string_view text, char point, char group) {
  TimeScanner in{text};
  const std::int64_t sign = in.take("-") ? -1 : 1;
  std::string whole(in.digits());
  const bool may_group = !whole.empty() && whole.size() <= 3 && whole.front() != '0';
  while (may_group && (in.take({&group, 1}) || in.take(" '"))) {
    const std::string_view three = in.digits();
    whole += three.size() == 3 ? three : "?";
  }
  const std::int64_t fraction = in.take({&point, 1}) ? fraction_of(in.digits()) : 0;
  if (in.rest.empty() && value_of(whole) >= 0 && whole.find('?') == std::string::npos) {
    return Instant{sign * value_of(whole), sign * fraction};
  }
  double value = 0;
  if (point == '.' && in.take("eE") &&
      std::from_chars(text.begin(), text.end(), value).ptr == text.end() &&
      std::abs(value) < 9e18) {
    return Instant{static_cast<std::int64_t>(value),
                   static_cast<std::int64_t>((value - std::trunc(value)) * 1e18)};
  }
  return std::nullopt;
}

/// "9:05", "21:05:30.25", "9:05 PM", "210530": the time since midnight.
inline std::optional<Instant> read_clock(TimeScanner& in) {
  const std::string_view first = in.digits();
  std::array<std::int64_t, 3> parts{value_of(first), -1, 0};
  if (first.size() == 6 || first.size() == 4) {
    parts = {value_of(first.substr(0, 2)), value_of(first.substr(2, 2)),
             first.size() == 6 ? value_of(first.substr(4)) : 0};
  } else if (in.take(":.")) {
    parts[1] = value_of(in.digits());
    parts[2] = in.take(":.") ? value_of(in.digits()) : 0;
  }
  const std::int64_t fraction = in.take(".,") ? fraction_of(in.digits()) : 0;
  auto [hour, minute, second] = parts;
  TimeScanner after = in;
  after.skip(" ");
  if (const std::string half = after.letters(); (half == "am" || half == "pm") && hour <= 12) {
    hour = hour % 12 + (half == "pm" ? 12 : 0);
    in = after;
  }
  if (std::ranges::min(parts) < 0 || hour > 24 || minute > 59 || second > 60) {
    return std::nullopt;
  }
  return Instant{(hour * 60 + minute) * 60 + second, fraction};
}

/// "Z", "UTC", "+01:00", "GMT-0530": seconds ahead of UTC, if the rest of the text is that.
inline std::optional<std::int64_t> read_zone(TimeScanner in) {
  const std::string name = in.letters();
  const bool universal = name == "z" || name == "utc" || name == "gmt";
  if (universal && in.rest.empty()) {
    return 0;
  }
  const std::int64_t sign = in.rest.starts_with('-') ? -1 : 1;
  if ((!universal && !name.empty()) || !in.take("+-")) {
    return std::nullopt;
  }
  const std::string_view first = in.digits();
  const std::int64_t hours = value_of(first.size() == 4 ? first.substr(0, 2) : first);
  const std::string_view second = first.size() == 4 ? first.substr(2) : "0";
  const std::int64_t minutes = value_of(in.take(":") ? in.digits() : second);
  if (!in.rest.empty() || hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
    return std::nullopt;
  }
  return sign * (hours * 60 + minutes) * 60;
}

struct DatePart {
  std::int64_t value = -1;
  /// 0 for the name of a month.
  std::size_t digits = 0;
};

/// The place, from 1, of the English name that starts with these three or more letters; or 0.
inline std::int64_t number_of_name(std::string_view letters, std::string_view names) {
  for (std::int64_t number = 1; !names.empty() && letters.size() >= 3; ++number) {
    if (take_word(names).starts_with(letters)) {
      return number;
    }
  }
  return 0;
}

inline std::array<DatePart, 3> read_date_parts(TimeScanner& in) {
  constexpr std::string_view days = "monday tuesday wednesday thursday friday saturday sunday";
  constexpr std::string_view months =
      "january february march april may june july august september october november december";
  if (TimeScanner after = in; number_of_name(after.letters(), days) != 0) {
    in = after;
  }
  std::array<DatePart, 3> parts{};
  for (DatePart& part : parts) {
    in.skip(&part == parts.data() ? " ," : " ,./-");
    const std::string_view digits = in.digits();
    if (digits.size() == 8 && &part == parts.data()) {
      return {{{value_of(digits.substr(0, 4)), 4},
               {value_of(digits.substr(4, 2)), 2},
               {value_of(digits.substr(6)), 2}}};
    }
    part = {digits.empty() ? number_of_name(in.letters(), months) : value_of(digits),
            digits.size()};
  }
  return parts;
}

/// Days since 1970.
inline std::optional<std::int64_t> day_number(DatePart year, DatePart month, DatePart day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 ||
      day.digits > 2) {
    return std::nullopt;
  }
  const int century = year.value < 69 ? 2000 : 1900;  // as POSIX has it
  const std::chrono::year_month_day date(
      std::chrono::year(static_cast<int>(year.value) + (year.digits == 2 ? century : 0)),
      std::chrono::month(static_cast<unsigned>(month.value)),
      std::chrono::day(static_cast<unsigned>(day.value)));
  return date.ok() ? std::optional(std::chrono::sys_days(date).time_since_epoch().count())
                   : std::nullopt;
}

inline TimeReadings read_date(std::string_view text) {
  TimeScanner in{text};
  const auto [a, b, c] = read_date_parts(in);
  std::array days{day_number(c, b, a), day_number(c, a, b), day_number(a, b, c)};
  // A year in front or a month's name leaves one way, whatever the order of other dates is.
  if (a.digits == 4 || a.digits == 0 || b.digits == 0) {
    const std::size_t way = a.digits == 4 ? 2 : static_cast<std::size_t>(a.digits == 0);
    days.fill(std::optional(days[way]));
  }
  in.skip(" ,Tt_:");
  const auto clock = in.rest.empty() ? Instant{} : read_clock(in);
  in.skip(" ");
  const auto zone = in.rest.empty() ? 0 : read_zone(in);
  TimeReadings readings{.kind = in.rest.empty() ? TimeKind::local_date : TimeKind::zoned_date};
  for (std::size_t way = 0; way < days.size(); ++way) {
    if (const auto day = days[way]; day && clock && zone) {
      readings.ways[way] = {*day * 86'400 + clock->whole - *zone, clock->fraction};
    }
  }
  return readings;
}

/// No way is left if the text is not a time.
inline TimeReadings read_time(std::string_view text) {
  const auto possible = [](const TimeReadings& readings) {
    return std::ranges::any_of(readings.ways, [](const auto& way) { return way.has_value(); });
  };
  if (text.find(':') == std::string_view::npos) {
    const TimeReadings number{.ways = {read_number(text, ',', '.'), read_number(text, '.', ',')}};
    if (possible(number)) {
      return number;
    }
  }
  if (const TimeReadings date = read_date(text); possible(date)) {
    return date;
  }
  TimeScanner in{text};
  const auto clock = text.find(':') <= 2 ? read_clock(in) : std::nullopt;
  return in.rest.empty() ? TimeReadings{TimeKind::clock, {clock, clock, clock}} : TimeReadings{};
}

}  // namespace langspan::io::detail
