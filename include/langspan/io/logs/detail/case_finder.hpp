#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <re2/re2.h>
#include <string_view>

#include <langspan/io/detail/formats/times.hpp>
#include <langspan/io/logs/detail/masking.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// Says which case a line of a raw log belongs to. It serves one thread.
class CaseFinder {
 public:
  struct Key {
    /// What the pattern matched, in the line; empty if there is no pattern.
    std::string_view id{};
    std::int64_t window = 0;
  };

  CaseFinder(const LogSettings& log, const InputSettings& settings)
      : window_(log.window),
        stamped_(log.stamped),
        has_format_(!settings.time_format.empty()),
        times_(settings.time_format, settings.date_order) {
    if (!log.case_pattern.empty()) {
      pattern_ = std::make_unique<RE2>(log.case_pattern, RE2::Quiet);
      if (!pattern_->ok()) {
        throw InputError("--case-pattern: " + quote(log.case_pattern) +
                         " is not a regular expression of RE2: " + pattern_->error());
      }
      groups_.resize(1 + static_cast<std::size_t>(pattern_->NumberOfCapturingGroups()));
    }
  }

  /// Empty for a continuation line, and for one that the pattern does not match. Throws an
  /// `InputError`, without the place, if a time is needed and cannot be read.
  std::optional<Key> operator()(std::string_view line) {
    if (is_continuation(line, stamped_)) {
      return std::nullopt;
    }
    Key key;
    if (pattern_) {
      key.id = match(line);
      if (key.id.empty()) {
        return std::nullopt;
      }
    }
    if (window_ > 0) {
      key.window = std::llround(std::floor(seconds_of(line) / window_));
    }
    return key;
  }

 private:
  /// Of several groups, as in `job=(\w+)|task (\w+)`, the first that takes part counts.
  std::string_view match(std::string_view line) {
    if (pattern_->Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups_.data(),
                        static_cast<int>(groups_.size()))) {
      for (std::size_t i = groups_.size() > 1 ? 1 : 0; i < groups_.size(); ++i) {
        if (!groups_[i].empty()) {
          return {groups_[i].data(), groups_[i].size()};
        }
      }
    }
    return {};
  }

  /// The first time that starts a field. The field that served for the last line is tried first.
  double seconds_of(std::string_view line) {
    std::array<std::size_t, 12> starts{};
    std::size_t count = 0;
    const auto parts = [](char c) {
      return c == ' ' || c == '\t' || c == '[' || c == '"' || c == '=' || c == '|';
    };
    for (std::size_t at = 0; at < line.size() && count < starts.size(); ++at) {
      if (parts(line[at]) || (at > 0 && !parts(line[at - 1]))) {
        continue;
      }
      if (count == field_) {
        if (const auto seconds = time_in(line.substr(at), count)) {
          return *seconds;
        }
      }
      starts[count++] = at;
    }
    for (std::size_t field = 0; field < count; ++field) {
      if (const auto seconds = time_in(line.substr(starts[field]), field)) {
        field_ = field;
        return *seconds;
      }
    }
    throw InputError("--window needs a time, and none can be read in " + quote(line.substr(0, 80)) +
                     "; describe it with --time-format, such as '%y%m%d %H%M%S'");
  }

  /// Unless a format says so, a bare number is a time only in the first two fields.
  std::optional<double> time_in(std::string_view text, std::size_t field) {
    if (field > 1 && !has_format_ && !has_time_of_day(text.substr(0, 32))) {
      return std::nullopt;
    }
    std::optional<double> seconds = times_.leading_seconds(text);
    while (seconds && *seconds > 1e11) {  // after the year 5000, so it counts milliseconds or less
      *seconds /= 1000;
    }
    return seconds;
  }

  std::unique_ptr<RE2> pattern_;
  std::vector<re2::StringPiece> groups_;
  double window_;
  bool stamped_;
  bool has_format_;
  TimeReader times_;
  std::size_t field_ = 0;
};

}  // namespace langspan::io::detail
