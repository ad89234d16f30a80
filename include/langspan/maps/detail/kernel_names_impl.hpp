#pragma once

#include <algorithm>
#include <mutex>

#include <langspan/core/config.hpp>
#include <langspan/maps/detail/name_syntax.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/views.hpp>

namespace langspan {

namespace detail {

struct MapSpelling {
  std::string pattern;
  MapFactory make;

  [[nodiscard]] std::optional<MapArguments> match(std::string_view text) const {
    const std::size_t open = find_unnested(text, "(");
    const bool wraps = open != std::string_view::npos;
    const auto expected =
        split_unnested(std::string_view(pattern).substr(0, pattern.find('(')), ':');
    const auto given = split_unnested(text.substr(0, open), ':');
    if (expected.size() != given.size() || wraps != pattern.ends_with(')') ||
        wraps != text.ends_with(')')) {
      return std::nullopt;
    }
    MapArguments arguments;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (i > 0 && expected[i].find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 0) {
        arguments.fields.push_back(given[i]);
      } else if (expected[i] != given[i]) {
        return std::nullopt;
      }
    }
    if (wraps) {
      arguments.wrapped = parse_feature_map(text.substr(open + 1, text.size() - open - 2));
    }
    return arguments;
  }
};

inline std::vector<MapSpelling> built_in_spellings() {
  using In = const MapArguments&;
  using Map = AnyFeatureMap;
  return {
      {"tier:SYMBOLS(MAP)", [](In in) { return on_tier(in.names(0), in.inner()); }},
      {"segment:MARKERS:I(MAP)",
       [](In in) { return on_segment(in.names(0), in.count(1), in.inner()); }},
      {"half:I(MAP)", [](In in) { return on_half(in.count(0), in.inner()); }},
      {"part:N:I(MAP)", [](In in) { return on_part(in.count(0), in.count(1), in.inner()); }},
      {"every:N:I(MAP)", [](In in) { return on_every(in.count(0), in.count(1), in.inner()); }},
      {"inside:OPENS:CLOSES(MAP)",
       [](In in) { return on_inside(in.names(0), in.names(1), in.inner()); }},
      {"classes:CLASSES(MAP)",
       [](In in) { return on_classes(parse_classes(in.fields[0]), in.inner()); }},
      {"view:NAME(MAP)",
       [](In in) { return on_view(own_view(undisplayed(in.fields[0])), in.inner()); }},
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
      {"gapped:G:M", [](In in) -> Map { return Gapped(in.count(0), in.count(1)); }},
      {"mismatch:K:M", [](In in) -> Map { return Mismatch(in.count(0), in.count(1)); }},
      {"both-strands(MAP)", [](In in) { return both_strands(in.inner()); }},
      {"one-strand(MAP)", [](In in) { return one_strand(in.inner()); }},
  };
}

class MapRegistry {
 public:
  static MapRegistry& shared() {
    static MapRegistry registry;
    return registry;
  }

  void add(MapSpelling spelling) {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(spellings_, spelling.pattern, &MapSpelling::pattern);
    if (known == spellings_.end()) {
      spellings_.push_back(std::move(spelling));
    } else if (known - spellings_.begin() < built_in_) {
      throw InputError("the feature map " + quote(spelling.pattern, '\'') + " is built in");
    } else {
      *known = std::move(spelling);
    }
  }

  /// A copy, since a factory may itself read a name.
  [[nodiscard]] std::vector<MapSpelling> spellings() const {
    const std::scoped_lock lock(mutex_);
    return spellings_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<MapSpelling> spellings_ = built_in_spellings();
  std::ptrdiff_t built_in_ = std::ssize(spellings_);
};

inline AnyFeatureMap parse_one_map(std::string_view text) {
  std::vector<std::string> patterns;
  for (const MapSpelling& spelling : MapRegistry::shared().spellings()) {
    if (const auto arguments = spelling.match(text)) {
      try {
        return spelling.make(*arguments);
      } catch (const InputError& error) {
        throw InputError("kernel " + quote(text, '\'') + ": " + error.what());
      }
    }
    patterns.push_back(spelling.pattern);
  }
  throw InputError("unknown kernel " + quote(text, '\'') + "; the kernels are " +
                   join_names(patterns, ", ") + ", and sums of them joined by +");
}

}  // namespace detail

LANGSPAN_INLINE std::size_t MapArguments::count(std::size_t i) const {
  const Integer value = parse_integer(fields.at(i));
  if (value < 0 || value > UINT32_MAX) {
    throw InputError(quote(fields[i], '\'') + " is out of range");
  }
  return value.convert_to<std::size_t>();
}

LANGSPAN_INLINE Rational MapArguments::rational(std::size_t i) const {
  return parse_rational(fields.at(i));
}

LANGSPAN_INLINE std::vector<std::string> MapArguments::names(std::size_t i) const {
  std::vector<std::string> found;
  if (!fields.at(i).empty()) {
    std::ranges::transform(detail::split_unnested(fields[i], ','), std::back_inserter(found),
                           detail::undisplayed);
  }
  return found;
}

LANGSPAN_INLINE const AnyFeatureMap& MapArguments::inner() const {
  if (!wrapped) {
    throw InputError("its pattern does not end in (MAP)");
  }
  return *wrapped;
}

LANGSPAN_INLINE std::string spell_names(std::span<const std::string> names) {
  std::vector<std::string> shown(names.size());
  std::ranges::transform(names, shown.begin(), display_name);
  return join_names(shown, ",");
}

LANGSPAN_INLINE void register_feature_map(std::string pattern, MapFactory make) {
  if (pattern.empty() || pattern.find_first_of("0123456789.-(") == 0 ||
      detail::find_unnested(pattern, "+*") != std::string::npos) {
    throw InputError(quote(pattern, '\'') +
                     " cannot name a feature map: start with a letter, and "
                     "leave out + and *");
  }
  detail::MapRegistry::shared().add({std::move(pattern), std::move(make)});
}

LANGSPAN_INLINE AnyFeatureMap parse_feature_map(std::string_view name) {
  kernel_name_limit.require(name.size());
  const auto parts = detail::split_unnested(name, '+');
  for (const std::string_view part : parts) {
    if (part.starts_with('(') || part.starts_with("normalize(") ||
        detail::find_unnested(part, "*") != std::string_view::npos) {
      throw InputError("kernel " + quote(name, '\'') +
                       " is not a sum of feature maps; products and normalize() are for Gram "
                       "matrices and kernel PCA (--method kpca)");
    }
  }
  AnyFeatureMap sum = detail::parse_one_map(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    sum += detail::parse_one_map(parts[i]);
  }
  return sum;
}

}  // namespace langspan
