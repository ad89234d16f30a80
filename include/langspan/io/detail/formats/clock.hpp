#pragma once

// Finding and reading the time of day in a text, without the date library.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <langspan/io/detail/formats/instant.hpp>

namespace langspan::io::detail {

/// Eight bytes from that place on, or the last eight, or all.
inline std::uint64_t word_at(std::string_view text, std::size_t at) {
  std::uint64_t word = 0;
  if (text.size() >= sizeof word) {
    std::memcpy(&word, text.data() + std::min(at, text.size() - sizeof word), sizeof word);
  } else {
    text.copy(reinterpret_cast<char*>(&word), sizeof word);
  }
  return word;
}

/// Whether the text holds something like 9:05:30.
inline bool has_time_of_day(std::string_view text) {
  for (std::size_t at = text.find(':', 1); at < text.size() && at + 4 < text.size();
       at = text.find(':', at + 1)) {
    if (is_digit(text[at - 1]) && is_digit(text[at + 1]) && is_digit(text[at + 2]) &&
        text[at + 3] == ':' && is_digit(text[at + 4])) {
      return true;
    }
  }
  return false;
}

/// What looks like the clock in a text. If `mark` is 0 there is none.
struct Clock {
  std::size_t start = 0;
  std::size_t end = 0;
  /// Between hours and minutes.
  char mark = 0;
  /// 'm' if it ends with the minutes, 's' with the seconds, or else the mark of the fraction.
  char form = 'm';
  std::int64_t hour = 0;
  std::int64_t seconds = 0;
  std::int64_t fraction = 0;
};

inline std::int64_t pair_at(std::string_view text, std::size_t at) {
  return std::int64_t{10} * (text[at] - '0') + (text[at + 1] - '0');
}

/// Two digits, and any fraction after them.
[[gnu::always_inline]] inline void take_seconds(std::string_view text, std::size_t at,
                                                Clock& clock) {
  std::string_view rest = text.substr(at + 2);
  clock.seconds += pair_at(text, at);
  clock.fraction = take_fraction(rest);
  clock.end = text.size() - rest.size();
  clock.form = clock.end > at + 2 ? text[at + 2] : 's';
}

/// Whether a clock has the mark after its hours at that place.
inline bool take_clock(std::string_view text, std::size_t at, Clock& clock) {
  constexpr std::size_t date_size = 10;  // a point so early is more likely the date's
  const auto digit = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
  if (!digit(at - 1) || !digit(at + 1) ||
      (text[at] != ':' && (text[at] != '.' || at < date_size))) {
    return false;
  }
  const auto sixtieths = [&](std::size_t i) {
    return digit(i + 2) && is_digit(text[i + 1]) && text[i + 1] < '6' && text[i] == text[at] &&
           !digit(i + 3);
  };
  const std::size_t start = digit(at - 2) ? at - 2 : at - 1;
  const std::int64_t hour = start + 2 == at ? pair_at(text, start) : text[start] - '0';
  if (hour > 23 || digit(start - 1) || !sixtieths(at)) {
    return false;
  }
  clock = {.start = start, .end = at + 3, .mark = text[at], .hour = hour};
  clock.seconds = 60 * pair_at(text, at + 1);
  if (sixtieths(at + 3)) {
    take_seconds(text, at + 4, clock);
  }
  return true;
}

/// `take_clock` for the commonest form, "23:59:59", whose eight bytes are tested at once.
[[gnu::always_inline]] inline bool take_full_clock(std::string_view text, std::size_t at,
                                                   Clock& clock) {
  if (at < 2 || at + 6 > text.size()) {
    return false;
  }
  constexpr std::uint64_t high_bits = 0x8080'8080'8080'8080;
  const std::uint64_t zeros = word_at("00:00:00", 0);
  const std::uint64_t greatest = word_at("29:59:59", 0) ^ zeros;
  const std::uint64_t digits = word_at(text, at - 2) ^ zeros;
  const std::int64_t hour = pair_at(text, at - 2);
  if ((((digits + (~high_bits - greatest)) | digits) & high_bits) != 0 || hour > 23 ||
      (at > 2 && is_digit(text[at - 3])) || (at + 6 < text.size() && is_digit(text[at + 6]))) {
    return false;
  }
  clock = {.start = at - 2, .mark = ':', .hour = hour};
  clock.seconds = 60 * pair_at(text, at + 1);
  take_seconds(text, at + 4, clock);
  return true;
}

}  // namespace langspan::io::detail
