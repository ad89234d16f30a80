#pragma once

// The intersection of planes in different spaces: their product, in the sum of the two spaces.

#include <algorithm>
#include <utility>
#include <vector>

#include <langspan/hulls/detail/plane_geometry.hpp>
#include <langspan/hulls/plane.hpp>

namespace langspan::detail {

/// Leaves rows that span the vectors which are zero in the column. Returns the row that it took
/// out, which is empty if all were zero there.
inline algebra::IntegerVector eliminate_column(std::vector<algebra::IntegerVector>& rows,
                                               algebra::Column column) {
  algebra::IntegerVector pivot;
  for (algebra::IntegerVector& row : rows) {
    const Integer value = algebra::value_at(row, column);
    if (!value.is_zero() && pivot.empty()) {
      std::swap(pivot, row);
    } else if (!value.is_zero()) {
      row = algebra::combine(algebra::value_at(pivot, column), row, -value, pivot);
      algebra::make_primitive(row);
    }
  }
  std::erase(rows, algebra::IntegerVector{});
  return pivot;
}

/// The symbols of either plane that the other does not reject out of hand.
inline Alphabet symbols_for_both(const Plane& first, const Plane& second) {
  Alphabet both(first.alphabet().tokens());
  for (const auto& [plane, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    const bool tolerant = other->definition().map.traits().classifies_symbols;
    for (Symbol symbol = 0; symbol < plane->alphabet().size(); ++symbol) {
      const std::string_view name = plane->alphabet().name(symbol);
      if (tolerant || other->alphabet().find(name) != no_symbol) {
        both.intern(name);
      }
    }
  }
  return both;
}

/// The plane's vectors that hold only symbols of the alphabet, in the columns of `index`, where its
/// map's parts start at `first_part`.
inline std::vector<algebra::IntegerVector> rows_in_sum(const Plane& plane, const Alphabet& alphabet,
                                                       std::size_t first_part,
                                                       FeatureIndex& index) {
  const PlaneGeometry& geometry = plane.geometry();
  std::vector<algebra::IntegerVector> rows = geometry.space.rows();
  std::vector<algebra::Column> moved(geometry.index.size());
  for (algebra::Column column = 0; column < moved.size(); ++column) {
    const Feature feature = geometry.index[column];
    std::vector<std::uint32_t> key(feature.key().begin(), feature.key().end());
    key[0] += FeatureIndex::is_constant(feature) ? 0 : static_cast<std::uint32_t>(first_part);
    for (Symbol& symbol : std::span(key).subspan(2)) {
      symbol = is_mark(symbol) ? symbol : alphabet.find(plane.alphabet().name(symbol));
    }
    if (std::ranges::count(Feature(key).symbols(), no_symbol) > 0) {
      eliminate_column(rows, column);
    } else {
      moved[column] = index.intern(key);
    }
  }
  for (algebra::IntegerVector& row : rows) {
    for (auto& term : row) {
      term.column = moved[term.column];
    }
    algebra::normalise(row);
  }
  return rows;
}

inline Plane product_plane(const Plane& first, const Plane& second) {
  PlaneDefinition product{.map = first.definition().map + second.definition().map,
                          .alphabet = symbols_for_both(first, second)};
  if (product.map.traits().needs_whole_alphabet) {
    throw InputError("a kernel depends on its plane's alphabet; use intersect(Model(a), b)");
  }

  // The directions of both planes, and one point that has a point of each side by side.
  FeatureMatrix matrix;
  const algebra::Column constant = matrix.index.intern(FeatureIndex::constant);
  algebra::IntegerVector point{{constant, 1}};
  std::size_t first_part = 0;
  for (const Plane* plane : {&first, &second}) {
    auto rows = rows_in_sum(*plane, product.alphabet, first_part, matrix.index);
    first_part += plane->definition().map.parts().size();
    if (plane->definition().shape == Shape::affine) {
      algebra::IntegerVector own = eliminate_column(rows, constant);
      const Integer weight = algebra::value_at(own, constant);
      std::erase_if(own, [&](const auto& term) { return term.column == constant; });
      point = algebra::combine(weight, point, algebra::value_at(point, constant), own);
    }
    std::ranges::move(rows, std::back_inserter(matrix.rows));
  }
  matrix.rows.push_back(point);

  // If either plane has no point, the weight of 0 has left none here.
  product.vectors = algebra::value_at(point, constant).is_zero() ? FeatureMatrix{} : matrix;
  return Plane(std::move(product));
}

}  // namespace langspan::detail
