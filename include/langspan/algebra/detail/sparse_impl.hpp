#pragma once

#include <algorithm>

#include <langspan/algebra/sparse.hpp>
#include <langspan/core/config.hpp>

namespace langspan::algebra {

LANGSPAN_INLINE void normalise(IntegerVector& terms) {
  // Sorting plain words is several times faster than moving big integers about.
  thread_local std::vector<std::uint64_t> order;
  order.clear();
  for (std::size_t i = 0; i < terms.size(); ++i) {
    order.push_back(std::uint64_t{terms[i].column} << 32U | i);
  }
  std::ranges::sort(order);
  IntegerVector sorted;
  sorted.reserve(terms.size());
  for (const std::uint64_t key : order) {
    Term<Integer>& term = terms[static_cast<std::uint32_t>(key)];
    if (!sorted.empty() && sorted.back().column == term.column) {
      sorted.back().value += term.value;
    } else {
      sorted.push_back(std::move(term));
    }
  }
  std::erase_if(sorted, [](const auto& term) { return term.value.is_zero(); });
  terms = std::move(sorted);
}

LANGSPAN_INLINE Integer value_at(const IntegerVector& vector, Column column) {
  const auto found = std::ranges::lower_bound(vector, column, {}, &Term<Integer>::column);
  return found != vector.end() && found->column == column ? found->value : Integer(0);
}

LANGSPAN_INLINE Integer dot(const IntegerVector& left, const IntegerVector& right) {
  ProductSum sum;
  auto other = right.begin();
  for (const auto& [column, value] : left) {
    while (other != right.end() && other->column < column) {
      ++other;
    }
    if (other != right.end() && other->column == column) {
      sum.add(value, other->value);
    }
  }
  return sum.value();
}

LANGSPAN_INLINE IntegerVector combine(const Integer& a, const IntegerVector& left, const Integer& b,
                                      const IntegerVector& right) {
  IntegerVector sum;
  sum.reserve(left.size() + right.size());
  for (const auto& [column, value] : left) {
    sum.push_back({column, a * value});
  }
  for (const auto& [column, value] : right) {
    sum.push_back({column, b * value});
  }
  normalise(sum);
  return sum;
}

LANGSPAN_INLINE void make_primitive(IntegerVector& vector) {
  Integer factor = 0;
  for (const auto& term : vector) {
    factor = gcd(factor, abs(term.value));
    if (factor == 1) {
      return;
    }
  }
  for (auto& term : vector) {
    term.value /= factor;
  }
}

LANGSPAN_INLINE Integer ProductSum::value() const {
  return large_.is_zero() ? Integer(small_) : large_ + small_;
}

LANGSPAN_INLINE void ProductSum::add_large(const Integer& left, const Integer& right) {
  large_ += left * right;
}

}  // namespace langspan::algebra
