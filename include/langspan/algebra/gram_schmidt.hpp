#pragma once

#include <vector>

#include <langspan/core/error.hpp>
#include <langspan/core/numbers.hpp>

namespace langspan::algebra {

/// Exact distances from a span whose vectors are known only by their inner products. This is
/// Gram–Schmidt without fractions: every number kept is a minor of the Gram matrix.
class GramSchmidt {
 public:
  /// A vector's inner products with each basis vector in turn, then with itself.
  using Products = std::vector<Rational>;

  [[nodiscard]] std::size_t rank() const { return rows_.size(); }

  [[nodiscard]] Rational squared_distance(const Products& products) const;

  /// Adds the vector unless it is in the span.
  bool insert(const Products& products);

 private:
  /// The vector is first multiplied by `scale`, which makes its products whole.
  struct Row {
    Integer scale = 1;
    std::vector<Integer> minors;
  };

  [[nodiscard]] Integer determinant(std::size_t size) const;

  [[nodiscard]] Row orthogonalise(const Products& products) const;

  std::vector<Row> rows_;
};

}  // namespace langspan::algebra

#ifndef LANGSPAN_COMPILED
#include <langspan/algebra/detail/gram_schmidt_impl.hpp>
#endif
