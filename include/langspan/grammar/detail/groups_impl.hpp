#pragma once

#include <langspan/core/config.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail {

LANGSPAN_INLINE std::vector<std::uint32_t> sorted_indices(
    std::size_t count, const std::function<bool(std::uint32_t, std::uint32_t)>& less) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0U);
  std::ranges::sort(
      indices, [&](std::uint32_t a, std::uint32_t b) { return a < b ? !less(b, a) : less(a, b); });
  return indices;
}

}  // namespace langspan::detail
