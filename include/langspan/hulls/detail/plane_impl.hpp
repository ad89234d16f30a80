#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/hulls/detail/plane_distance.hpp>
#include <langspan/hulls/detail/plane_explainer.hpp>
#include <langspan/hulls/plane.hpp>

namespace langspan {

namespace detail {

inline FeatureMatrix basis_vectors(const PlaneDefinition& plane) {
  FeatureMatrix matrix;
  FeatureVector vector;
  for (const WordView word : plane.basis) {
    plane.map.features({word, plane.alphabet}, vector);
    matrix.rows.push_back(matrix.index.intern_row(vector, plane.shape));
  }
  return matrix;
}

}  // namespace detail

struct Plane::State {
  explicit State(PlaneDefinition given) : definition(std::move(given)) {}

  PlaneDefinition definition;
  Lazy<detail::PlaneGeometry> geometry;
  Lazy<detail::PlaneChecker> checker;
  Lazy<detail::PlaneExplainer> explainer;
  Lazy<detail::PlaneDistance> distance;
};

LANGSPAN_INLINE Plane::Plane(PlaneDefinition definition)
    : state_(std::make_shared<const State>(std::move(definition))) {}

LANGSPAN_INLINE const PlaneDefinition& Plane::definition() const { return state_->definition; }

LANGSPAN_INLINE const std::vector<Equation>& Plane::equations() const {
  return explainer().short_equations();
}

LANGSPAN_INLINE std::vector<Equation> Plane::long_equations() const {
  return explainer().long_equations();
}

LANGSPAN_INLINE std::size_t Plane::long_equation_count() const {
  return checker().hard().columns().size();
}

LANGSPAN_INLINE std::vector<std::string> Plane::rules() const { return explainer().lines(); }

LANGSPAN_INLINE void Plane::print(std::ostream& out) const {
  const std::string kernel = definition().map.kernel_name();
  out << (definition().shape == Shape::affine ? "affine" : "linear") << " plane"
      << (kernel.empty() ? "" : " of " + kernel) << ": dimension " << dimension() << ", rank "
      << rank() << ", over " << count_of(alphabet().size(), "symbol") << '\n';
  if (dimension() < 0) {
    out << "it is empty, and accepts no string\n";
    return;
  }
  const std::vector<std::string> lines = rules();
  for (const std::string& line : lines) {
    out << line << '\n';
  }
  if (lines.empty()) {
    out << "no equations: it accepts every string over these symbols\n";
  }
}

LANGSPAN_INLINE bool Plane::contains(WordView word) const { return checker().contains(word); }

LANGSPAN_INLINE void Plane::contains_each(const Corpus& words,
                                          std::span<std::uint8_t> accepted) const {
  checker().contains_each(words, accepted);
}

LANGSPAN_INLINE Rejection Plane::why_not(WordView word) const { return explainer().why_not(word); }

LANGSPAN_INLINE const detail::PlaneGeometry& Plane::geometry() const {
  return state_->geometry.get([&] {
    const PlaneDefinition& plane = definition();
    return std::make_unique<const detail::PlaneGeometry>(
        plane.map, plane.alphabet, plane.shape,
        plane.vectors ? *plane.vectors : detail::basis_vectors(plane), plane.field);
  });
}

LANGSPAN_INLINE Rational Plane::squared_distance_of(const Text& text) const {
  const auto& distance = state_->distance.get(
      [&] { return std::make_unique<const detail::PlaneDistance>(geometry()); });
  return distance.squared(geometry().locate(text));
}

LANGSPAN_INLINE const detail::PlaneChecker& Plane::checker() const {
  return state_->checker.get(
      [&] { return std::make_unique<const detail::PlaneChecker>(geometry()); });
}

LANGSPAN_INLINE const detail::PlaneExplainer& Plane::explainer() const {
  return state_->explainer.get(
      [&] { return std::make_unique<const detail::PlaneExplainer>(geometry(), checker()); });
}

}  // namespace langspan
