#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <langspan/core/error.hpp>

namespace langspan::io {

/// How the lines of a raw log become cases of events.
struct LogSettings {
  /// An RE2 expression. What its first group matches, or else all that it matches, names the case.
  std::string case_pattern{};
  /// If above 0, a case lasts for one window of so many seconds.
  double window = 0;
  /// The kinds of line, which are the events' names. They are learned if there are none.
  std::vector<std::string> templates{};

  bool operator==(const LogSettings&) const = default;

  /// Adds the templates of a log that was cut into cases in the same way.
  void absorb(const LogSettings& other) {
    if (case_pattern != other.case_pattern || window != other.window) {
      throw InputError("the models were learned with different --case-pattern or --window");
    }
    for (const std::string& text : other.templates) {
      if (std::ranges::find(templates, text) == templates.end()) {
        templates.push_back(text);
      }
    }
  }
};

}  // namespace langspan::io
