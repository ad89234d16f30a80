#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>

namespace langspan::testing {

/// The least time of at least `runs` runs, and of as many more as start within `patience` seconds.
inline double best_seconds(int runs, const std::function<void()>& work, double patience = 0) {
  double best = std::numeric_limits<double>::infinity();
  for (double spent = 0; runs > 0 || spent < patience; --runs) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count());
    spent += taken.count();
  }
  return best;
}

}  // namespace langspan::testing
