#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>
#include <limits>
#include <sys/resource.h>

namespace langspan::testing {

inline double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Of this process's threads, and of its children that have ended.
inline double processor_seconds() {
  rusage children{};
  ::getrusage(RUSAGE_CHILDREN, &children);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  timespec own{};
  ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  return static_cast<double>(own.tv_sec) + 1e-9 * static_cast<double>(own.tv_nsec) +
         seconds(children.ru_utime) + seconds(children.ru_stime);
}

/// The least time of at least `runs` runs, and of as many more as start within `patience` seconds.
inline double best_seconds(int runs, const std::function<void()>& work, double patience = 0,
                           double (*clock)() = wall_seconds) {
  double best = std::numeric_limits<double>::infinity();
  for (double spent = 0; runs > 0 || spent < patience; --runs) {
    const double start = clock();
    work();
    const double taken = clock() - start;
    best = std::min(best, taken);
    spent += taken;
  }
  return best;
}

}  // namespace langspan::testing
