#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/detail/scan.hpp>

namespace langspan::detail {

LANGSPAN_INLINE Symbol Encoded::fresh_symbol(std::string_view name, const Alphabet& known) {
  return static_cast<Symbol>(known.size()) + fresh.intern(name);
}

}  // namespace langspan::detail
