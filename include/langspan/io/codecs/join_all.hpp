#pragma once

#include <concepts>
#include <span>

namespace langspan::io {

template <class Hull>
concept Joinable = requires(const Hull& hull) {
  { join(hull, hull) } -> std::same_as<Hull>;
};

/// The `merge` of a codec whose models have a `join`. There must be at least one.
template <Joinable Hull>
Hull join_all(std::span<const Hull* const> hulls) {
  Hull whole = *hulls.front();
  for (const Hull* hull : hulls.subspan(1)) {
    whole = join(whole, *hull);
  }
  return whole;
}

}  // namespace langspan::io
