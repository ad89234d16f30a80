#pragma once

// Any feature map, applied to a part of the string. Sums of these let one plane, lattice or set of
// bounds relate different parts. Such maps have no kernel name, and so cannot be saved.

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/maps/feature_map.hpp>

namespace langspan {

namespace detail {

/// Whether a view keeps a position. It is told how many of its markers come earlier, too.
using PositionFilter = std::function<bool(std::size_t position, std::size_t length,
                                          std::size_t markers_before, bool is_marker)>;

struct ViewedPart {
  std::shared_ptr<const AnyFeatureMap::Part> inner;
  std::vector<std::string> markers;
  PositionFilter keeps;
  std::string suffix;

  void features(const Text& text, FeatureVector& out) const {
    Word kept;
    for (std::size_t at = 0, before = 0; at < text.size(); ++at) {
      const bool is_marker = std::ranges::find(markers, text.name(at)) != markers.end();
      if (keeps(at, text.size(), before, is_marker)) {
        kept.push_back(text[at]);
      }
      before += is_marker ? 1 : 0;
    }
    inner->features({kept, text.alphabet()}, out);
  }

  [[nodiscard]] std::string label(std::span<const std::string> names, std::uint32_t tag) const {
    return inner->label(names, tag) + suffix;
  }
};

inline AnyFeatureMap viewed(const AnyFeatureMap& map, ViewedPart view) {
  view.inner = map.parts()[0];
  AnyFeatureMap sum(view);
  for (std::size_t part = 1; part < map.parts().size(); ++part) {
    view.inner = map.parts()[part];
    sum += view;
  }
  return sum;
}

}  // namespace detail

/// The map on the string with all but these symbols erased.
inline AnyFeatureMap on_tier(std::vector<std::string> symbols, const AnyFeatureMap& map) {
  std::string suffix = "@{" + join_names(symbols, ",") + '}';
  return detail::viewed(map, {.inner = {},
                              .markers = std::move(symbols),
                              .keeps = [](auto, auto, auto, bool listed) { return listed; },
                              .suffix = std::move(suffix)});
}

/// The map on one of the segments between markers, counted from 0. It may be empty.
inline AnyFeatureMap on_segment(std::vector<std::string> markers, std::size_t index,
                                const AnyFeatureMap& map) {
  const auto keeps = [index](auto, auto, std::size_t before, bool is_marker) {
    return before == index && !is_marker;
  };
  return detail::viewed(map, {.inner = {},
                              .markers = std::move(markers),
                              .keeps = keeps,
                              .suffix = '@' + std::to_string(index + 1)});
}

/// The map on the first half (0) or the second (1). The middle of an odd string is in neither.
inline AnyFeatureMap on_half(std::size_t index, const AnyFeatureMap& map) {
  if (index > 1) {
    throw InputError("a string has halves 0 and 1");
  }
  const auto keeps = [index](std::size_t at, std::size_t length, auto, auto) {
    return (index == 0 ? at : length - 1 - at) < length / 2;
  };
  return detail::viewed(map, {.inner = {},
                              .markers = {},
                              .keeps = keeps,
                              .suffix = '@' + std::to_string(index + 1) + "/2"});
}

}  // namespace langspan
