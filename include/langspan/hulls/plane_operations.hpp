#pragma once

#include <span>

#include <langspan/hulls/span.hpp>

namespace langspan {

/// The least plane that holds both: what SPAN learns from both sets of examples.
Plane join(const Plane& first, const Plane& second);
/// The same for one plane or more, in one elimination if all have basis strings.
Plane join(std::span<const Plane* const> planes);

/// The plane that accepts the strings that both accept. It has equations but no basis strings,
/// since the vectors that span it need not belong to any string. If the maps or shapes differ, it
/// is an affine plane of the sum of the maps.
Plane intersect(const Plane& first, const Plane& second);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/plane_operations_impl.hpp>
#endif
