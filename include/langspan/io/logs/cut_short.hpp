#pragma once

// Which cases may still have been running when their log ended.

#include <algorithm>
#include <span>
#include <vector>

namespace langspan::io::detail {

/// When a case's events happened, in seconds or else in rows.
struct CaseTimes {
  double last = 0;
  double longest_pause = 0;

  /// For each event after the first, in order.
  void add(double time) {
    longest_pause = std::max(longest_pause, time - last);
    last = std::max(last, time);
  }
};

/// A case whose last event is later than this may have been cut short: the log ended within a
/// pause that more than one case in a hundred makes.
inline double last_safe_time(std::span<const CaseTimes> cases) {
  if (cases.empty()) {
    return 0;
  }
  std::vector<double> pauses(cases.size());
  std::ranges::transform(cases, pauses.begin(), &CaseTimes::longest_pause);
  const auto usual = pauses.end() - 1 - std::ssize(pauses) / 100;
  std::ranges::nth_element(pauses, usual);
  return std::ranges::max(cases, {}, &CaseTimes::last).last - *usual;
}

}  // namespace langspan::io::detail
