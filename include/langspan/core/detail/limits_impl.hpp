#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/limits.hpp>

namespace langspan {

LANGSPAN_INLINE void Limit::refuse(std::uint64_t value) const {
  throw LimitError(std::string(what) + ": " + std::to_string(value) + " is over the limit of " +
                   std::to_string(most) + "; " + std::string(advice));
}

}  // namespace langspan
