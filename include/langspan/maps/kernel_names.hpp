#pragma once

// The spellings of `--kernel`, which saved models use too.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/maps/gap_schemas.hpp>
#include <langspan/maps/gap_weighted.hpp>
#include <langspan/maps/gapped.hpp>
#include <langspan/maps/length_mod.hpp>
#include <langspan/maps/mismatch.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/positional.hpp>
#include <langspan/maps/schema.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/strands.hpp>
#include <langspan/maps/string_extension.hpp>
#include <langspan/maps/subsequence.hpp>
#include <langspan/maps/substrings.hpp>

namespace langspan {

inline constexpr Limit kernel_name_limit{
    .what = "characters in a kernel's name", .most = 2000, .advice = "use fewer parts"};

/// What stands for the capitals of a pattern in a map's name, such as the 2 of `subsequence:2`.
struct MapArguments {
  std::vector<std::string_view> fields{};
  std::optional<AnyFeatureMap> wrapped{};

  [[nodiscard]] std::size_t count(std::size_t i) const;
  [[nodiscard]] Rational rational(std::size_t i) const;
  /// Symbols' names, as `spell_names` writes them.
  [[nodiscard]] std::vector<std::string> names(std::size_t i) const;
  /// The map in parentheses, for a pattern that ends in `(MAP)`.
  [[nodiscard]] const AnyFeatureMap& inner() const;
};

using MapFactory = std::function<AnyFeatureMap(const MapArguments&)>;

/// The names joined by commas, in double quotes where they hold punctuation.
std::string spell_names(std::span<const std::string> names);

/// Teaches `parse_feature_map`, and so saving and loading, a family of maps. A pattern is fields
/// joined by colons, as in "runs", "prefix:K" or "tier:SYMBOLS(MAP)". A field that starts with a
/// capital is an argument. The `kernel_name()` of a map that `make` returns must make it again.
/// Registering a pattern anew replaces it; a built-in one is refused.
void register_feature_map(std::string pattern, MapFactory make);

/// The same for one map, under its own `kernel_name()`.
template <FeatureMap Map>
  requires Registered<Map>
void register_feature_map(const Map& map) {
  register_feature_map(map.kernel_name(),
                       [map](const MapArguments&) { return AnyFeatureMap(map); });
}

/// Reads a name such as "parikh+subsequence:2" or "gap-weighted-plus:2:1/2".
AnyFeatureMap parse_feature_map(std::string_view name);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/kernel_names_impl.hpp>
#endif
