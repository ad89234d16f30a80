#pragma once

// The vectors that bounds are put on: a string's, or those of all its prefixes.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/algebra/sparse.hpp>
#include <langspan/hulls/bounds_options.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/spectrum.hpp>

namespace langspan::detail {

/// A dense vector of features. Coordinate 0 is always zero, so that a bound on one feature is a
/// bound on a difference like any other.
struct BoundPoint {
  std::vector<Integer> numerators{};
  Integer denominator = 1;
  /// The same values in machine integers, if they are all `small` and whole.
  std::vector<std::int64_t> values{};
  bool small = true;
  /// Whether any of the `values` may be under zero.
  bool has_negative = false;
  /// If set, the only coordinates that differ from the point before, which have all risen.
  std::optional<std::vector<std::size_t>> risen{};

  void reset(std::size_t size, const Integer& over) {
    numerators.assign(size, 0);
    values.assign(size, 0);
    denominator = over;
    small = over == 1;
    has_negative = false;
  }

  void add(std::size_t coordinate, const Integer& numerator) {
    if (coordinate >= values.size()) {
      numerators.resize(coordinate + 1);
      values.resize(coordinate + 1);
    }
    numerators[coordinate] += numerator;
    small = small && algebra::as_small(numerators[coordinate], values[coordinate]);
    has_negative = has_negative || values[coordinate] < 0;
    if (risen) {
      risen->push_back(coordinate);
    }
  }

  /// Over the `denominator`.
  [[nodiscard]] Integer difference(std::size_t plus, std::size_t minus) const {
    return numerators[plus] - numerators[minus];
  }
};

/// If every part of the map counts windows, their widths. One more symbol then adds one window of
/// each width, and changes nothing else.
inline std::optional<std::vector<std::size_t>> window_widths(const AnyFeatureMap& map) {
  std::vector<std::size_t> widths;
  for (const auto& part : map.parts()) {
    const auto* spectrum = AnyFeatureMap::target<Spectrum>(*part);
    if (spectrum != nullptr && spectrum->boundaries() == Boundaries::unmarked) {
      widths.push_back(spectrum->k());
    } else if (AnyFeatureMap::target<Parikh>(*part) != nullptr) {
      widths.push_back(1);
    } else {
      return std::nullopt;
    }
  }
  return widths;
}

/// Calls `visit(point, length)` for the text or for each prefix, until it returns false. Points
/// start with `size()` coordinates, and grow to hold any that `coordinate_of` gives.
template <std::invocable Size, std::invocable<Feature::Key> CoordinateOf,
          std::predicate<const BoundPoint&, std::size_t> Visit>
void for_each_point(const AnyFeatureMap& map, bool prefixes, const Text& text, Size size,
                    CoordinateOf coordinate_of, Visit visit) {
  const auto widths = prefixes ? window_widths(map) : std::nullopt;
  if (prefixes && !widths) {
    bounded_prefixes_limit.require(text.size());
  }

  BoundPoint point;
  FeatureVector vector;
  for (std::size_t end = prefixes ? 0 : text.size(); end <= text.size(); ++end) {
    if (widths && end > 0) {
      vector.clear();
      for (std::uint32_t part = 0; part < widths->size(); ++part) {
        const WordView window = text.first(end).last(std::min(end, (*widths)[part]));
        vector.begin_part(part);
        map.parts()[part]->features({window, text.alphabet()}, vector);
      }
      point.risen.emplace();
    } else {
      map.features({text.first(end), text.alphabet()}, vector);
      point.reset(size(), vector.denominator());
    }
    for (std::size_t i = 0; i < vector.size(); ++i) {
      point.add(coordinate_of(vector.feature(i).key()), vector.numerator(i));
    }
    if (!visit(point, end)) {
      return;
    }
  }
}

}  // namespace langspan::detail
