#pragma once

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/core/config.hpp>

namespace langspan::algebra {

LANGSPAN_INLINE bool Congruence::holds_for(const IntegerVector& vector) const {
  return Integer(dot(terms, vector) % modulus).is_zero();
}

LANGSPAN_INLINE bool IntegerLattice::contains(IntegerVector vector) const {
  return reduced(std::move(vector), no_column).empty();
}

LANGSPAN_INLINE bool IntegerLattice::insert(IntegerVector vector) {
  vector = reduced(std::move(vector), no_column);
  if (vector.empty()) {
    return false;
  }
  // Euclid's algorithm on the pivots, carrying the rest of both rows along.
  std::vector<Column> changed;
  while (!vector.empty()) {
    const Column pivot = vector.back().column;
    if (vector.back().value.sign() < 0) {
      vector = combine(-1, vector, 0, {});
    }
    std::swap(rows_[pivot], vector);
    if (changed.empty() || changed.back() != pivot) {
      changed.push_back(pivot);
    }
    vector = reduced(std::move(vector), no_column);
  }
  // A row is still reduced unless it has a term under a new pivot.
  for (auto entry = rows_.find(changed.back()); entry != rows_.end(); ++entry) {
    IntegerVector& row = entry->second;
    const auto is_in_row = [&](Column pivot) {
      return std::ranges::binary_search(row, pivot, {}, &Term<Integer>::column);
    };
    if (std::ranges::any_of(changed, is_in_row)) {
      row = reduced(std::move(row), entry->first);
    }
  }
  return true;
}

LANGSPAN_INLINE void IntegerLattice::scale(const Integer& factor) {
  for (auto& entry : rows_) {
    entry.second = combine(factor, entry.second, 0, {});
  }
}

LANGSPAN_INLINE std::vector<Congruence> IntegerLattice::congruences() const {
  std::vector<Congruence> found;
  for (auto first = rows_.begin(); first != rows_.end(); ++first) {
    if (first->second.back().value == 1) {
      continue;
    }
    // Solves rows * terms = modulus * (unit vector of the first row), by substitution.
    Congruence congruence{.terms = {{first->first, 1}}, .modulus = first->second.back().value};
    for (auto row = std::next(first); row != rows_.end(); ++row) {
      const Integer sum = dot(row->second, congruence.terms);
      const Integer common = gcd(abs(sum), row->second.back().value);
      const Integer growth = row->second.back().value / common;
      congruence.terms = combine(growth, congruence.terms, -sum / common, {{row->first, 1}});
      congruence.modulus *= growth;
    }
    for (auto& term : congruence.terms) {
      term.value -= congruence.modulus * nearest(term.value, congruence.modulus);
    }
    normalise(congruence.terms);
    found.push_back(std::move(congruence));
  }
  return found;
}

LANGSPAN_INLINE Integer IntegerLattice::nearest(const Integer& value, const Integer& divisor) {
  const Integer shifted = value + (divisor - 1) / 2;
  return (shifted.sign() < 0 ? shifted - divisor + 1 : shifted) / divisor;
}

LANGSPAN_INLINE IntegerVector IntegerLattice::reduced(IntegerVector vector, Column end) const {
  for (;;) {
    const auto after = std::ranges::lower_bound(vector, end, {}, &Term<Integer>::column);
    if (after == vector.begin()) {
      return vector;
    }
    const Term<Integer>& term = *std::prev(after);
    end = term.column;
    if (const auto row = rows_.find(end); row != rows_.end()) {
      if (const Integer times = nearest(term.value, row->second.back().value); !times.is_zero()) {
        vector = combine(1, vector, -times, row->second);
      }
    }
  }
}

}  // namespace langspan::algebra
