#pragma once

// Reading many times quickly. The date library takes microseconds, so it is asked once about what
// stands around the clock, which all times of a day share, and the clock is added to its answer.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/hash.hpp>
#include <langspan/io/detail/formats/clock.hpp>
#include <langspan/io/detail/formats/given_time_format.hpp>
#include <langspan/io/detail/formats/usual_time_formats.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// For one thread.
class TimeReader {
 public:
  /// An empty format stands for numbers and the usual formats. `order` serves `leading_seconds`.
  explicit TimeReader(const std::string& format = "", std::optional<DateOrder> order = {})
      : order_(order) {
    if (!format.empty()) {
      given_.emplace(format);
    }
  }

  /// The definition, of which `read` is the fast way.
  [[nodiscard]] TimeReadings read_slowly(std::string_view raw) const {
    constexpr std::size_t longest_time = 200;
    std::string composed;
    std::string scratch;
    const std::string_view text = squeezed(normalized(raw, Spaces::unify, composed), scratch);
    if (text.empty() || text.size() > longest_time) {
      return {};
    }
    if (given_) {
      return given_->read(text);
    }
    const TimeReadings number = read_number(text);
    return number.ways != 0 ? number : UsualTimeFormats::read(text);
  }

  TimeReadings read(std::string_view text) {
    TimeReadings readings;
    read(text, readings);
    return readings;
  }

  void read(std::string_view text, TimeReadings& readings) {
    if (Clock clock; take_full_clock(text, clock_at_, clock)) {
      read_around(text, clock, readings);
    } else {
      read_other(text, readings);
    }
  }

  /// The time at the front of a line of a log, if there is one and it can be read in one way.
  std::optional<double> leading_seconds(std::string_view line) {
    constexpr std::size_t most_words = 7;
    if (std::ranges::none_of(line.substr(0, 24), is_digit)) {
      return std::nullopt;
    }
    // The lines of a log start alike.
    std::optional<double> found = words_ > 0 ? seconds_of(first_words(line, words_)) : std::nullopt;
    for (std::size_t words = most_words; words > 0 && !found; --words) {
      found = seconds_of(first_words(line, words));
      words_ = found ? words : words_;
    }
    return found;
  }

 private:
  static constexpr std::size_t longest_cached = 56;

  struct Day {
    TimeReadings midnight;
    bool adds_up = true;
    bool twelve_hours = false;
  };

  [[gnu::noinline]] void read_other(std::string_view text, TimeReadings& readings) {
    Clock clock;
    if (!take_clock(text, clock_at_, clock)) {
      if (!given_ && read_plain_number(text, readings)) {
        return;
      }
      clock = find_clock(text);
    }
    read_around(text, clock, readings);
  }

  [[gnu::always_inline]] void read_around(std::string_view text, const Clock& clock,
                                          TimeReadings& readings) {
    if (text.size() > longest_cached) {
      readings = read_slowly(text);
      return;
    }
    const Day& day = day_of(text, clock);
    if (!day.adds_up || (day.twelve_hours && (clock.hour == 0 || clock.hour > 12))) {
      readings = read_slowly(text);
      return;
    }
    const std::int64_t hour = day.twelve_hours ? clock.hour % 12 : clock.hour;
    const Instant since{hour * 3600 + clock.seconds, clock.fraction};
    const auto& [first, second, third] = day.midnight.at;
    readings = {.at = {first + since, second + since, third + since},
                .ways = day.midnight.ways,
                .kind = day.midnight.kind};
  }

  /// Digits, or digits with a point that cannot stand between thousands.
  static bool read_plain_number(std::string_view text, TimeReadings& readings) {
    const std::string_view whole = take_digits(text);
    const bool point = take_mark(text, ".");
    const std::string_view fraction = take_digits(text);
    if (!text.empty() || whole.empty() || whole.size() > 19 ||
        (whole.size() == 19 && whole[0] > '8')) {
      return false;
    }
    const Instant number{value_of(whole), fraction_of(fraction)};
    readings = {};
    readings.add(TimeReadings::decimal_point | (point ? 0 : TimeReadings::decimal_comma), number);
    if (point && fraction.size() == 3 && whole.size() <= 3 && whole[0] != '0') {
      readings.add(TimeReadings::decimal_comma, {1000 * number.whole + value_of(fraction)});
    }
    return true;
  }

  Clock find_clock(std::string_view text) {
    const char mark = text.find(':') == std::string_view::npos ? '.' : ':';
    Clock clock;
    for (std::size_t at = text.find(mark); at < text.size(); at = text.find(mark, at + 1)) {
      if (take_clock(text, at, clock)) {
        clock_at_ = at;
        break;
      }
    }
    return clock;
  }

  /// The key is the text with its clock blanked, after the place and form of the clock.
  [[gnu::always_inline]] const Day& day_of(std::string_view text, const Clock& clock) {
    if (clock.start != blanked_.first || clock.end != blanked_.second) {
      blanked_ = {clock.start, clock.end};
      mask_.fill('\xff');
      std::fill(mask_.data() + clock.start, mask_.data() + clock.end, 0);
    }
    std::size_t size = 0;
    std::uint64_t changes = 0;
    const auto put = [&](std::uint64_t word) {
      changes |= word ^ std::exchange(key_[size++], word);
    };
    put((text.size() << 32U) + (clock.start << 24U) + (clock.end << 16U) +
        (static_cast<std::uint64_t>(clock.mark) << 8U) + static_cast<std::uint64_t>(clock.form));
    for (std::size_t at = 0; at < text.size(); at += 8) {
      put(word_at(text, at) & word_at({mask_.data(), text.size()}, at));
    }
    const auto used = std::span(key_).first(size);
    latest_day_ = changes == 0 ? latest_day_ : keys_.find(used);
    return latest_day_ < days_.size() ? days_[latest_day_] : add_day(text, clock, used);
  }

  [[gnu::noinline]] const Day& add_day(std::string_view text, Clock clock,
                                       std::span<const std::uint64_t> key) {
    constexpr std::size_t most_days = std::size_t{1} << 16U;
    const Day day = examine(text, clock);
    if (days_.size() == most_days) {
      days_.clear();
      keys_ = {};
    }
    latest_day_ = keys_.intern(key);
    return days_.emplace_back(day);
  }

  /// Tries other clocks in the text, to see whether the formats take that place for the clock.
  [[nodiscard]] Day examine(std::string_view text, const Clock& clock) const {
    const auto with_clock = [&](std::string hour, const char* minute, const char* second,
                                const char* fraction) {
      hour.append(1, clock.mark).append(minute);
      hour += clock.form == 'm' ? "" : clock.mark + std::string(second);
      hour += clock.form == 'm' || clock.form == 's' ? "" : clock.form + std::string(fraction);
      return read_slowly(std::string(text).replace(clock.start, clock.end - clock.start, hour));
    };
    if (clock.mark == 0) {
      return {.midnight = read_slowly(text)};
    }
    Day day{.midnight = with_clock("01", "00", "00", "000"),
            .twelve_hours = with_clock("13", "00", "00", "000").ways == 0};
    const TimeReadings later = with_clock("02", "03", "04", "500");
    const Instant step{3780 + (clock.form == 'm' ? 0 : 4),
                       clock.form == 'm' || clock.form == 's' ? 0 : fraction_of("5")};
    day.adds_up = later.ways != 0 && later.ways == day.midnight.ways;
    for (unsigned ways = later.ways; ways != 0; ways &= ways - 1) {
      day.adds_up = day.adds_up && later.first_of(ways) - day.midnight.first_of(ways) == step;
    }
    for (Instant& instant : day.midnight.at) {
      instant.whole -= 3600;
    }
    return day;
  }

  static std::string_view first_words(std::string_view line, std::size_t count) {
    line = trimmed(line.substr(0, 64));
    line.remove_prefix(line.starts_with('[') ? 1 : 0);
    line = line.substr(0, std::min(line.find('|'), line.find(']')));
    std::string_view rest = line;
    for (; count > 0; --count) {
      take_word(rest);
    }
    line.remove_suffix(rest.size());
    return line.substr(0, line.find_last_not_of(",:;") + 1);
  }

  std::optional<double> seconds_of(std::string_view text) {
    constexpr double earliest_epoch = 1e8;  // a smaller number is more likely a date or a count
    const TimeReadings readings = is_plain_ascii(text) ? read(text) : TimeReadings{};
    const bool number = readings.kind == TimeKind::number;
    const unsigned chosen = order_ ? 1U << static_cast<unsigned>(*order_) : TimeReadings::all_ways;
    const unsigned ways = readings.ways & (number ? TimeReadings::decimal_point : chosen);
    if (ways == 0 || !readings.agree(ways)) {
      return std::nullopt;
    }
    const double seconds = readings.first_of(ways).seconds();
    return number && !given_ && seconds < earliest_epoch && text.find('.') == text.npos
               ? std::nullopt
               : std::optional(seconds);
  }

  std::optional<GivenTimeFormat> given_;
  std::optional<DateOrder> order_;
  /// Where the last clock was found.
  std::size_t clock_at_ = 0;
  std::pair<std::size_t, std::size_t> blanked_{1, 0};
  std::array<char, longest_cached> mask_{};
  std::array<std::uint64_t, 1 + longest_cached / 8> key_{};
  std::uint32_t latest_day_ = 0;
  Interner<std::uint64_t> keys_;
  std::vector<Day> days_;
  std::size_t words_ = 0;
};

}  // namespace langspan::io::detail
