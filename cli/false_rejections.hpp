#pragma once

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>

namespace langspan::cli {

/// What a threshold from held-out examples promises, which few examples cannot make small.
inline std::string expected_rejections(double false_reject, std::uint64_t examples) {
  std::ostringstream text;
  text.precision(3);
  text << "it should reject about "
       << 100 * std::max(false_reject, 1 / static_cast<double>(examples + 1))
       << "% of new members (--false-reject)";
  return text.str();
}

}  // namespace langspan::cli
