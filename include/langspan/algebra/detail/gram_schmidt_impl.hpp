#pragma once

#include <langspan/algebra/gram_schmidt.hpp>
#include <langspan/core/config.hpp>

namespace langspan::algebra {

LANGSPAN_INLINE Rational GramSchmidt::squared_distance(const Products& products) const {
  const Row row = orthogonalise(products);
  return {row.minors.back(), determinant(rank()) * row.scale * row.scale};
}

LANGSPAN_INLINE bool GramSchmidt::insert(const Products& products) {
  Row row = orthogonalise(products);
  if (row.minors.back().is_zero()) {
    return false;
  }
  rows_.push_back(std::move(row));
  return true;
}

LANGSPAN_INLINE Integer GramSchmidt::determinant(std::size_t size) const {
  return size == 0 ? Integer(1) : rows_[size - 1].minors.back();
}

LANGSPAN_INLINE GramSchmidt::Row GramSchmidt::orthogonalise(const Products& products) const {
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

}  // namespace langspan::algebra
