#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/algebra/prime_field.hpp>
#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/hulls/equation.hpp>

namespace langspan {

namespace detail {
class PlaneGeometry;
}  // namespace detail

/// All that defines a plane, and all that is saved of it.
struct PlaneDefinition {
  AnyFeatureMap map;
  Alphabet alphabet;
  Shape shape = Shape::affine;
  /// Independent strings that span it, and how many examples came before each.
  Corpus basis{};
  std::vector<std::uint64_t> arrivals{};
  std::uint64_t examples = 0;
  /// Independent vectors in place of `basis`, for a plane that strings may not span.
  std::optional<FeatureMatrix> vectors{};
  algebra::PrimeField field{};
};

/// A planar language: the strings whose vectors lie in a plane of feature space. It is immutable
/// and cheap to copy. Its equations are worked out when first needed.
class Plane final : public Language {
 public:
  explicit Plane(PlaneDefinition definition);

  [[nodiscard]] const PlaneDefinition& definition() const;
  [[nodiscard]] const Alphabet& alphabet() const override { return definition().alphabet; }

  /// The number of basis strings.
  [[nodiscard]] std::size_t rank() const {
    const auto& vectors = definition().vectors;
    return vectors ? vectors->rows.size() : definition().basis.size();
  }

  /// The R of the paper's Table 2: one less than the rank if the plane is affine.
  [[nodiscard]] std::ptrdiff_t dimension() const {
    return static_cast<std::ptrdiff_t>(rank()) - (definition().shape == Shape::affine ? 1 : 0);
  }

  /// The examples that span the plane, in order of arrival. An intersection has none.
  [[nodiscard]] std::vector<std::string> basis() const {
    return spell_each(definition().basis, alphabet());
  }

  [[nodiscard]] std::size_t examples_held() const override { return definition().basis.size(); }

  /// The equations with small coefficients, simplest first. With `long_equations`, and the absence
  /// of every feature that no example has, they are the plane.
  [[nodiscard]] const std::vector<Equation>& equations() const;

  /// A plane that its examples have filled seldom has any. They can take seconds to work out.
  [[nodiscard]] std::vector<Equation> long_equations() const;
  [[nodiscard]] std::size_t long_equation_count() const;

  /// The equations and the absent features, as `print` lists them.
  [[nodiscard]] std::vector<std::string> rules() const;

  /// The exact square of the Euclidean distance of a string's vector from the plane.
  template <StringLike String>
  [[nodiscard]] Rational squared_distance(String&& string) const {
    Alphabet extended = alphabet();
    const Word word = encode(string, extended);
    return squared_distance_of({word, extended});
  }

  LANGSPAN_INLINE void print(std::ostream& out) const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  /// It can tell from a feature that no example has, or a sum of counts that has passed its value.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  /// The distance from the plane, in floating point; 0 exactly for accepted strings.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

  /// Whether the basis is as independent as the definition says.
  [[nodiscard]] bool has_full_rank() const;
  [[nodiscard]] const detail::PlaneGeometry& geometry() const;

 private:
  class State;

  [[nodiscard]] Rational squared_distance_of(const Text& text) const;

  std::shared_ptr<const State> state_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/plane_impl.hpp>
#endif
