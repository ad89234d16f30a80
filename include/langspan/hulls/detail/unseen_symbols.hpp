#pragma once

// What hulls of feature vectors say about symbols that no example has, and about prefixes.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

#include <langspan/core/check.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

/// Whether the feature, once a prefix has it, is at least as large in all that start so.
inline bool never_falls(const AnyFeatureMap& map, const Feature& feature) {
  return map.parts()[feature.part()]->traits().monotone &&
         std::ranges::count(feature.symbols(), end_mark) == 0;
}

/// Rejects a text for a symbol past the first `known`, unless the map has placed every such symbol
/// in a class, so that no feature holds it. A map refuses a symbol by throwing `InputError`.
inline std::optional<Rejection> unplaced_symbol(const AnyFeatureMap& map, const Text& text,
                                                std::size_t known,
                                                Ending ending = Ending::finished) {
  std::optional<Rejection> first = first_unknown_symbol(text, known);
  if (!first || !map.traits().classifies_symbols) {
    return first;
  }
  FeatureVector vector;
  try {
    map.features(text, vector);
  } catch (const InputError&) {
    return ending == Ending::finished || map.traits().monotone ? first : std::nullopt;
  }
  for (std::size_t i = 0; i < vector.size(); ++i) {
    const Feature feature = vector.feature(i);
    for (const Symbol symbol : feature.symbols()) {
      if (symbol >= known && !is_mark(symbol) && !vector.numerator(i).is_zero() &&
          (ending == Ending::finished || never_falls(map, feature))) {
        const auto position = std::ranges::find(text, symbol) - text.begin();
        return Rejection::unknown_symbol(text.alphabet().name(symbol),
                                         static_cast<std::size_t>(position));
      }
    }
  }
  return std::nullopt;
}

/// The strangeness of a rejected text: `distance()`, but never 0, and infinite if it overflows or
/// the map refuses the text.
template <std::invocable Distance>
double rejected_distance(Distance distance) {
  try {
    const double found = distance();
    return std::isnan(found) ? HUGE_VAL : std::max(found, DBL_MIN);
  } catch (const InputError&) {
    return HUGE_VAL;
  }
}

}  // namespace langspan::detail
