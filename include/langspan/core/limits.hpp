#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <langspan/core/error.hpp>

namespace langspan {

/// A stated bound on the size of a job. Each stands beside the code that it protects.
struct Limit {
  std::string_view what;
  std::uint64_t most;
  std::string_view advice;

  void require(std::uint64_t value) const {
    if (value > most) [[unlikely]] {
      refuse(value);
    }
  }

  [[noreturn]] void refuse(std::uint64_t value) const;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/limits_impl.hpp>
#endif
