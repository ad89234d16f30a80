#pragma once

// The spellings of `--kernel`, which saved models use too.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/maps/gap_schemas.hpp>
#include <langspan/maps/gap_weighted.hpp>
#include <langspan/maps/length_mod.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/positional.hpp>
#include <langspan/maps/schema.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/string_extension.hpp>
#include <langspan/maps/subsequence.hpp>
#include <langspan/maps/substrings.hpp>

namespace langspan {

inline constexpr Limit kernel_name_limit{
    .what = "characters in a kernel's name", .most = 2000, .advice = "use fewer parts"};

namespace detail {

inline std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    fields.push_back(text.substr(0, end));
  }
  return fields;
}

/// What follows a map's name, as in `gap-weighted:2:1/2`.
struct MapArguments {
  std::vector<std::string_view> fields;

  [[nodiscard]] std::size_t count(std::size_t i) const {
    const Integer value = parse_integer(fields[i]);
    if (value < 0 || value > UINT32_MAX) {
      throw InputError(quote(fields[i], '\'') + " is out of range");
    }
    return value.convert_to<std::size_t>();
  }
  [[nodiscard]] Rational rational(std::size_t i) const { return parse_rational(fields[i]); }
};

struct MapSpelling {
  /// Fields in capitals are arguments; the others must appear as they stand.
  std::string_view pattern;
  AnyFeatureMap (*make)(const MapArguments&);

  [[nodiscard]] std::optional<MapArguments> match(std::string_view text) const {
    const auto expected = split_at(pattern, ':');
    const auto given = split_at(text, ':');
    if (expected.size() != given.size()) {
      return std::nullopt;
    }
    MapArguments arguments;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (expected[i][0] >= 'A' && expected[i][0] <= 'Z') {
        arguments.fields.push_back(given[i]);
      } else if (expected[i] != given[i]) {
        return std::nullopt;
      }
    }
    return arguments;
  }
};

inline std::vector<MapSpelling> map_spellings() {
  using In = const MapArguments&;
  using Map = AnyFeatureMap;
  return {
      {"parikh", [](In) -> Map { return Parikh{}; }},
      {"subsequence:K", [](In in) -> Map { return Subsequence(in.count(0)); }},
      {"gap-weighted:K:LAMBDA",
       [](In in) -> Map { return GapWeighted(in.count(0), in.rational(1)); }},
      {"gap-weighted-plus:K:LAMBDA",
       [](In in) -> Map { return GapWeightedPlus(in.count(0), in.rational(1)); }},
      {"gap-schemas", [](In) -> Map { return GapSchemas{}; }},
      {"spectrum:K", [](In in) -> Map { return Spectrum(in.count(0)); }},
      {"spectrum:K:marked", [](In in) -> Map { return Spectrum(in.count(0), Boundaries::marked); }},
      {"schema:K", [](In in) -> Map { return Schema(in.count(0)); }},
      {"substrings", [](In) -> Map { return Substrings{}; }},
      {"length-mod:N", [](In in) -> Map { return LengthMod(in.count(0)); }},
      {"positional:BASE:left", [](In in) -> Map { return Positional(End::left, in.count(0)); }},
      {"positional:BASE:right", [](In in) -> Map { return Positional(End::right, in.count(0)); }},
      {"strictly-local:K", [](In in) -> Map { return StrictlyLocal(in.count(0)); }},
      {"strictly-piecewise:K", [](In in) -> Map { return StrictlyPiecewise(in.count(0)); }},
  };
}

inline AnyFeatureMap parse_one_map(std::string_view text) {
  std::vector<std::string> patterns;
  for (const MapSpelling& spelling : map_spellings()) {
    if (const auto arguments = spelling.match(text)) {
      try {
        return spelling.make(*arguments);
      } catch (const InputError& error) {
        throw InputError("kernel " + quote(text, '\'') + ": " + error.what());
      }
    }
    patterns.emplace_back(spelling.pattern);
  }
  throw InputError("unknown kernel " + quote(text, '\'') + "; the kernels are " +
                   join_names(patterns, ", ") + ", and sums of them joined by +");
}

}  // namespace detail

/// Reads a name such as "parikh+subsequence:2" or "gap-weighted-plus:2:1/2".
inline AnyFeatureMap parse_feature_map(std::string_view name) {
  kernel_name_limit.require(name.size());
  if (name.find_first_of("*()") != std::string_view::npos) {
    throw InputError("kernel " + quote(name, '\'') +
                     " is not a sum of feature maps; products and normalize() are for Gram "
                     "matrices and kernel PCA (--method kpca)");
  }
  const auto parts = detail::split_at(name, '+');
  AnyFeatureMap sum = detail::parse_one_map(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    sum += detail::parse_one_map(parts[i]);
  }
  return sum;
}

}  // namespace langspan
