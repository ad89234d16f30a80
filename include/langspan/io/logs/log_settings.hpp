#pragma once

#include <string>
#include <vector>

namespace langspan::io {

/// How the lines of a raw log become cases of events.
struct LogSettings {
  /// An RE2 expression. What its first group matches, or else all that it matches, names the case.
  std::string case_pattern{};
  /// If above 0, a case lasts for one window of so many seconds.
  double window = 0;
  /// The kinds of line, after which the events are named. They are learned if there are none.
  std::vector<std::string> templates{};
  /// Whether a line without a time stamp continues the event before it. Otherwise an indented one
  /// does. It is learned with the templates.
  bool stamped = false;
  /// For the next reading only: lines that fit no template get new ones, and are not unknown.
  bool growing = false;

  bool operator==(const LogSettings&) const = default;
};

}  // namespace langspan::io
