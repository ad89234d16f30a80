#pragma once

#include <sstream>
#include <string>

namespace langspan::detail {

/// Six significant digits.
inline std::string figure(double value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

}  // namespace langspan::detail
