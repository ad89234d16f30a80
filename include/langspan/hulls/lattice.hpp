#pragma once

// The lattice hull: the examples' vectors, and all that whole steps between them reach.

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/hulls/span.hpp>

namespace langspan {

namespace detail {
class LatticeSteps;
}  // namespace detail

/// The examples' plane, thinned by congruences such as "the length is even". It holds a basis in
/// Hermite form, and no examples. It is immutable and cheap to copy.
class Lattice final : public Language {
 public:
  /// The whole combinations of the definition's `vectors`, which must be affine. They are divided
  /// by the greatest common divisor of their constants.
  explicit Lattice(PlaneDefinition generators);

  /// Its `vectors` are the lattice's basis.
  [[nodiscard]] const Plane& plane() const { return plane_; }

  /// What the lattice says beyond its plane.
  [[nodiscard]] std::vector<std::string> congruences() const;

  [[nodiscard]] const Alphabet& alphabet() const override { return plane_.alphabet(); }
  LANGSPAN_INLINE void print(std::ostream& out) const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  /// Those of the plane, or if the text lies in it, the broken congruences.
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  /// In the plane, the share of the congruences that are broken. Outside it, 1 more than the
  /// plane's score.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

 private:
  std::shared_ptr<const detail::LatticeSteps> steps_;
  Plane plane_;
};

namespace detail {
Lattice lattice_of(const Source& examples, const AnyFeatureMap& map, const Progress& progress);
}  // namespace detail

/// Reads the examples twice: once for the plane, and once for the steps within it.
template <Examples Strings = std::initializer_list<std::string_view>>
Lattice learn_lattice(Strings&& examples, const AnyFeatureMap& map, const Progress& progress = {}) {
  return detail::lattice_of(as_source(examples), map, progress);
}

/// The lattice of both sets of examples, which must have been learned with the same map.
Lattice join(const Lattice& first, const Lattice& second);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/lattice_impl.hpp>
#endif
