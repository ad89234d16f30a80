#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <langspan/core/error.hpp>

namespace langspan::detail {

inline void require_share(double share, const std::string& name) {
  if (std::isnan(share) || share < 0 || share > 1) {
    throw InputError(name + " must lie between 0 and 1");
  }
}

/// The limit that a new member's score passes with probability at most `false_reject`, given the
/// scores of members that were held out. With too few of them for that, it is the highest.
inline double held_out_limit(std::vector<double> scores, double false_reject) {
  const auto above =
      static_cast<std::size_t>(false_reject * static_cast<double>(scores.size() + 1));
  std::ranges::sort(scores, std::greater{});
  return scores[std::clamp<std::size_t>(above, 1, scores.size()) - 1];
}

}  // namespace langspan::detail
