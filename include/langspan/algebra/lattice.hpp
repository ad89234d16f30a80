#pragma once

#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include <langspan/algebra/sparse.hpp>

namespace langspan::algebra {

/// A vector's dot product with `terms` is a multiple of `modulus`.
struct Congruence {
  IntegerVector terms;
  Integer modulus;

  [[nodiscard]] bool holds_for(const IntegerVector& vector) const;
};

/// The sums of whole multiples of integer vectors, kept in Hermite form.
class IntegerLattice {
 public:
  /// By pivot, which is each row's highest column and is positive.
  [[nodiscard]] const std::map<Column, IntegerVector>& rows() const { return rows_; }

  [[nodiscard]] bool contains(IntegerVector vector) const;

  /// Returns whether the lattice grew.
  bool insert(IntegerVector vector);

  /// Multiplies every vector by a positive number.
  void scale(const Integer& factor);

  /// An integer vector in the rows' rational span is in the lattice exactly if these hold: each
  /// says that the vector takes a whole multiple of one row.
  [[nodiscard]] std::vector<Congruence> congruences() const;

 private:
  /// The quotient that leaves a remainder in (-divisor/2, divisor/2].
  static Integer nearest(const Integer& value, const Integer& divisor);

  /// The vector made as small as the rows with pivots before `end` can make it.
  [[nodiscard]] IntegerVector reduced(IntegerVector vector, Column end) const;

  std::map<Column, IntegerVector> rows_;
};

}  // namespace langspan::algebra

#ifndef LANGSPAN_COMPILED
#include <langspan/algebra/detail/lattice_impl.hpp>
#endif
