#pragma once

// Any feature map, applied to a view of the string. Sums of these let one hull relate different
// parts. If the map has a kernel name, so has the result, and a model that uses it can be saved.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/maps/feature_map.hpp>
#include <langspan/views/own_view.hpp>

namespace langspan {

inline constexpr Limit view_parts_limit{
    .what = "parts or classes of a view", .most = 1000, .advice = "use fewer"};

/// The map on each piece of the view, added up. Each part of the view has features of its own. In
/// the view, symbol i is `symbols[i]`; if none are given, it sees the text's own numbers. Only a
/// view from `define_view` has a kernel name.
AnyFeatureMap on_view(const ViewPtr& view, const AnyFeatureMap& map,
                      const std::vector<std::string>& symbols = {});

/// The map on the string with all but these symbols erased.
AnyFeatureMap on_tier(const std::vector<std::string>& symbols, const AnyFeatureMap& map);

/// The map on one of the segments between markers, counted from 0. It may be empty.
AnyFeatureMap on_segment(const std::vector<std::string>& markers, std::size_t index,
                         const AnyFeatureMap& map);

/// The map on the first half (0) or the second (1). The middle of an odd string is in neither.
AnyFeatureMap on_half(std::size_t index, const AnyFeatureMap& map);

/// The map on one of so many parts, counted from 0, whose lengths differ by at most 1.
AnyFeatureMap on_part(std::size_t parts, std::size_t index, const AnyFeatureMap& map);

/// The map on the symbols at the places `first`, `first + step` and so on, counted from 0.
AnyFeatureMap on_every(std::size_t step, std::size_t first, const AnyFeatureMap& map);

/// The map on each bracket, ends included, and on the top level, added up. In each of these, a
/// nested bracket shows only its two ends.
AnyFeatureMap on_inside(const std::vector<std::string>& opens,
                        const std::vector<std::string>& closes, const AnyFeatureMap& map);

struct NamedClass {
  std::string name;
  std::vector<std::string> members;
};

/// The map on the string with each member of a class replaced by the class. Other symbols stay. A
/// hull then accepts a member that no example has, like any other.
AnyFeatureMap on_classes(const std::vector<NamedClass>& classes, const AnyFeatureMap& map);

namespace detail {
/// Reads "V=a,e;C=p,t".
std::vector<NamedClass> parse_classes(std::string_view text);
}  // namespace detail

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/views/detail/views_impl.hpp>
#endif
