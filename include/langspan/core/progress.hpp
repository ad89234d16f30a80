#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include <langspan/core/error.hpp>

namespace langspan {

/// Lets a caller watch and stop a long run. The default does neither.
struct Progress {
  /// Called often, by one thread at a time. `total` is 0 when it is not known.
  std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)> report{};
  std::stop_token stop{};

  /// Reports, and throws `Cancelled` if a stop was requested.
  void step(std::string_view stage, std::uint64_t done, std::uint64_t total = 0) const {
    if (stop.stop_requested()) {
      throw Cancelled();
    }
    if (report) {
      report(stage, done, total);
    }
  }
};

}  // namespace langspan
