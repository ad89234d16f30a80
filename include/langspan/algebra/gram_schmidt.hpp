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

  [[nodiscard]] Rational squared_distance(const Products& products) const {
    const Row row = orthogonalise(products);
    return {row.minors.back(), determinant(rank()) * row.scale * row.scale};
  }

  /// Adds the vector unless it is in the span.
  bool insert(const Products& products) {
    Row row = orthogonalise(products);
    if (row.minors.back().is_zero()) {
      return false;
    }
    rows_.push_back(std::move(row));
    return true;
  }

 private:
  /// The vector is first multiplied by `scale`, which makes its products whole.
  struct Row {
    Integer scale = 1;
    std::vector<Integer> minors;
  };

  [[nodiscard]] Integer determinant(std::size_t size) const {
    return size == 0 ? Integer(1) : rows_[size - 1].minors.back();
  }

  [[nodiscard]] Row orthogonalise(const Products& products) const {
    Row row;
    for (const Rational& product : products) {
      row.scale = lcm(row.scale, denominator(product));
    }
    for (std::size_t j = 0; j <= rank(); ++j) {
      const Row& other = j < rank() ? rows_[j] : row;
      Integer minor = numerator(products[j]) * (row.scale / denominator(products[j])) * other.scale;
      for (std::size_t i = 0; i < j; ++i) {
        minor = (rows_[i].minors.back() * minor - row.minors[i] * other.minors[i]) / determinant(i);
      }
      row.minors.push_back(std::move(minor));
    }
    if (row.minors.back().sign() < 0) {
      throw InputError("the kernel is not positive semi-definite: a squared distance is negative");
    }
    return row;
  }

  std::vector<Row> rows_;
};

}  // namespace langspan::algebra
