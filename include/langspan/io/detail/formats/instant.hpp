#pragma once

// Times as values that can be put in order, and numbers as times.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace langspan::io::detail {

struct Instant {
  /// Seconds, unless the time is a plain number.
  std::int64_t whole = 0;
  /// In units of 10^-18, with the sign of the number.
  std::int64_t fraction = 0;

  auto operator<=>(const Instant&) const = default;
  Instant operator+(const Instant& other) const {
    return {whole + other.whole, fraction + other.fraction};
  }
  Instant operator-(const Instant& other) const {
    return {whole - other.whole, fraction - other.fraction};
  }
  [[nodiscard]] double seconds() const {
    return static_cast<double>(whole) + static_cast<double>(fraction) * 1e-18;
  }
};

inline constexpr std::int64_t seconds_a_day = 86'400;

/// Times of different kinds cannot be put in order. A `yearless` one counts from the start of a
/// leap year.
enum class TimeKind : std::uint8_t { number, clock, yearless, local_date, zoned_date };

/// A text, read in every way that it allows, so that a table can tell whether one way is left.
struct TimeReadings {
  static constexpr unsigned all_ways = 0b111;
  static constexpr unsigned decimal_comma = 0b001;
  static constexpr unsigned decimal_point = 0b010;

  /// By `DateOrder`, or for a number by its decimal mark.
  std::array<Instant, 3> at{};
  /// A bit for each reading that is possible; 0 if the text is not a time.
  unsigned ways = 0;
  TimeKind kind = TimeKind::number;

  void add(unsigned more_ways, const Instant& instant) {
    for (std::size_t way = 0; way < at.size(); ++way) {
      at[way] = ((more_ways >> way) & 1U) != 0 ? instant : at[way];
    }
    ways |= more_ways;
  }

  [[nodiscard]] const Instant& first_of(unsigned some_ways) const {
    return at[static_cast<std::size_t>(std::countr_zero(some_ways))];
  }

  [[nodiscard]] bool is_like(const TimeReadings& other) const {
    // With "&&", GCC loads both fields at once, which stalls just after they were stored.
    return ((ways ^ other.ways) | (kind == other.kind ? 0U : 1U)) == 0;
  }

  [[nodiscard]] bool agree(unsigned some_ways) const {
    for (unsigned rest = some_ways & (some_ways - 1); rest != 0; rest &= rest - 1) {
      if (first_of(rest) != first_of(some_ways)) {
        return false;
      }
    }
    return true;
  }
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// Removes the first character if it is one of the marks.
constexpr bool take_mark(std::string_view& text, std::string_view marks) {
  const bool found = !text.empty() && std::ranges::count(marks, text.front()) > 0;
  text.remove_prefix(found ? 1 : 0);
  return found;
}

/// The value must fit.
constexpr std::int64_t value_of(std::string_view digits) {
  std::int64_t value = 0;
  for (const char digit : digits) {
    value = 10 * value + (digit - '0');
  }
  return value;
}

constexpr std::int64_t fraction_of(std::string_view digits) {
  constexpr auto units = [] {
    std::array<std::int64_t, 19> powers{};
    powers.back() = 1;
    for (std::size_t i = powers.size() - 1; i > 0; --i) {
      powers[i - 1] = 10 * powers[i];
    }
    return powers;
  }();
  digits = digits.substr(0, 18);
  return value_of(digits) * units[digits.size()];
}

/// What follows the seconds: ".25" or ",25". After a colon, up to three digits count milliseconds.
constexpr std::int64_t take_fraction(std::string_view& text) {
  if (text.size() < 2 || !is_digit(text[1])) {
    return 0;
  }
  const bool colon = text.front() == ':';
  const std::string_view digits = take_mark(text, ".,:") ? take_digits(text) : "";
  return colon && digits.size() < 3 ? value_of(digits) * fraction_of("001") : fraction_of(digits);
}

/// "-1,234.5", where `point` is the decimal mark and `group` may stand between thousands.
inline std::optional<Instant> read_number(std::string_view text, char point, char group) {
  std::string_view rest = text;
  const std::int64_t sign = take_mark(rest, "-") ? -1 : 1;
  std::string whole(take_digits(rest));
  const bool may_group = !whole.empty() && whole.size() <= 3 && whole.front() != '0';
  while (may_group && (take_mark(rest, {&group, 1}) || take_mark(rest, " '"))) {
    const std::string_view three = take_digits(rest);
    whole += three.size() == 3 ? three : "?";
  }
  const std::int64_t fraction = take_mark(rest, {&point, 1}) ? fraction_of(take_digits(rest)) : 0;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(whole.data(), whole.data() + whole.size(), value);
  if (rest.empty() && error == std::errc{} && *end == '\0') {
    return Instant{sign * value, sign * fraction};
  }
  double real = HUGE_VAL;
  if (point == '.' && take_mark(rest, "eE") &&
      std::from_chars(text.begin(), text.end(), real).ptr == text.end() && std::abs(real) < 9e18) {
    return Instant{static_cast<std::int64_t>(real),
                   static_cast<std::int64_t>((real - std::trunc(real)) * 1e18)};
  }
  return std::nullopt;
}

inline TimeReadings read_number(std::string_view text) {
  TimeReadings readings;
  if (const auto number = read_number(text, ',', '.')) {
    readings.add(TimeReadings::decimal_comma, *number);
  }
  if (const auto number = read_number(text, '.', ',')) {
    readings.add(TimeReadings::decimal_point, *number);
  }
  return readings;
}

}  // namespace langspan::io::detail
