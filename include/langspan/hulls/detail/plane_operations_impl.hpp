#pragma once

#include <array>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/plane_geometry.hpp>
#include <langspan/hulls/detail/plane_product.hpp>
#include <langspan/hulls/plane_operations.hpp>

namespace langspan {

namespace detail {

/// Maps that have no name cannot be told apart, and are taken to differ.
inline bool in_same_space(const PlaneDefinition& a, const PlaneDefinition& b) {
  const std::string name = a.map.kernel_name();
  return a.shape == b.shape &&
         (name.empty() ? a.map.parts() == b.map.parts() : name == b.map.kernel_name());
}

inline void require_same_space(const PlaneDefinition& a, const PlaneDefinition& b) {
  if (a.map.kernel_name() != b.map.kernel_name() || a.map.parts().size() != b.map.parts().size()) {
    throw InputError("the planes have different kernels: " + quote(a.map.kernel_name(), '\'') +
                     " and " + quote(b.map.kernel_name(), '\''));
  }
  if (a.shape != b.shape) {
    throw InputError("one plane is affine and the other linear");
  }
}

/// Appends the plane's vectors; the alphabet gains its symbols.
inline void import_plane(const Plane& plane, Alphabet& alphabet, FeatureMatrix& matrix) {
  const Word renumbered = alphabet.absorb(plane.alphabet());
  for (const algebra::IntegerVector& row : plane.geometry().space.rows()) {
    matrix.import_row(row, plane.geometry().index, renumbered);
  }
}

inline algebra::RowSpace span_of(std::span<const algebra::IntegerVector> rows,
                                 algebra::PrimeField field) {
  algebra::RowSpace space(field);
  for (const algebra::IntegerVector& row : rows) {
    space.insert(row);
  }
  return space;
}

}  // namespace detail

LANGSPAN_INLINE Plane join(const Plane& first, const Plane& second) {
  return join(std::array{&first, &second});
}

LANGSPAN_INLINE Plane join(std::span<const Plane* const> planes) {
  if (planes.empty()) {
    throw InputError("there are no planes to join");
  }
  const PlaneDefinition& a = planes.front()->definition();
  bool have_strings = true;
  for (const Plane* plane : planes) {
    detail::require_same_space(a, plane->definition());
    have_strings = have_strings && !plane->definition().vectors;
  }
  if (have_strings) {
    SpanLearner learner(a.map, {.shape = a.shape, .prime = a.field.prime()});
    for (const Plane* plane : planes) {
      learner.add_basis(plane->definition());
    }
    return learner.plane();
  }
  PlaneDefinition joined{.map = a.map, .alphabet = a.alphabet, .shape = a.shape, .field = a.field};
  FeatureMatrix all;
  for (const Plane* plane : planes) {
    detail::import_plane(*plane, joined.alphabet, all);
  }
  all.rows = detail::span_of(all.rows, a.field).rows();
  joined.vectors = std::move(all);
  return Plane(std::move(joined));
}

LANGSPAN_INLINE Plane intersect(const Plane& first, const Plane& second) {
  const PlaneDefinition& a = first.definition();
  if (!detail::in_same_space(a, second.definition())) {
    return detail::product_plane(first, second);
  }
  Alphabet shared(a.alphabet.tokens());
  for (Symbol symbol = 0; symbol < a.alphabet.size(); ++symbol) {
    if (second.alphabet().find(a.alphabet.name(symbol)) != no_symbol) {
      shared.intern(a.alphabet.name(symbol));
    }
  }
  // The shared symbols keep their numbers here, and only they occur in the common vectors.
  Alphabet all = shared;
  FeatureMatrix both;
  detail::import_plane(first, all, both);
  detail::import_plane(second, all, both);
  const std::span<const algebra::IntegerVector> rows = both.rows;
  const Word unchanged = all.absorb(shared);
  FeatureMatrix common;
  for (auto& row : algebra::intersect(detail::span_of(rows.first(first.rank()), a.field),
                                      rows.subspan(first.rank()))) {
    common.import_row(std::move(row), both.index, unchanged);
  }
  if (a.shape == Shape::affine && common.index.find(FeatureIndex::constant) == algebra::no_column) {
    common = {};  // parallel planes share directions but no point
  }
  return Plane({.map = a.map,
                .alphabet = std::move(shared),
                .shape = a.shape,
                .vectors = std::move(common),
                .field = a.field});
}

}  // namespace langspan
