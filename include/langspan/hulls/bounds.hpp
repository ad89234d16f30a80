#pragma once

// The bounds hull: the least and greatest value of each feature, and of each difference.

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/core/source.hpp>
#include <langspan/hulls/bounds_options.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

namespace detail {
class BoundChecker;
class BoundTable;
}  // namespace detail

/// The strings whose features lie within bounds. It holds numbers and no examples. It is immutable
/// and cheap to copy.
class Bounds final : public Language {
 public:
  /// The table's features hold symbols of the alphabet.
  Bounds(Alphabet alphabet, const detail::BoundTable& table);

  [[nodiscard]] const AnyFeatureMap& map() const;
  [[nodiscard]] const BoundsOptions& options() const;
  [[nodiscard]] const detail::BoundTable& table() const;

  /// The bounds as `print` lists them, but for the differences that follow from two other bounds.
  [[nodiscard]] std::vector<std::string> rules() const;

  [[nodiscard]] LANGSPAN_INLINE const Alphabet& alphabet() const override;
  LANGSPAN_INLINE void print(std::ostream& out) const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  /// Any bound on prefixes, or else the upper bound of a feature that can only grow.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  /// The greatest amount by which the text passes a bound.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

 private:
  std::shared_ptr<const detail::BoundChecker> checker_;
};

namespace detail {
Bounds bounds_of(const Source& examples, const AnyFeatureMap& map, BoundsOptions options);
}  // namespace detail

/// Reads the examples once. Each takes time linear in the number of features, and with differences
/// that for each feature that it has.
template <Examples Strings = std::initializer_list<std::string_view>>
Bounds learn_bounds(Strings&& examples, const AnyFeatureMap& map, BoundsOptions options = {}) {
  return detail::bounds_of(as_source(examples), map, options);
}

/// The bounds of both sets of examples, which must have been learned with the same map and options.
Bounds join(const Bounds& first, const Bounds& second);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/bounds_impl.hpp>
#endif
