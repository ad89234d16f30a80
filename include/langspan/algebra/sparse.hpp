#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

#include <langspan/core/numbers.hpp>

namespace langspan::algebra {

using Column = std::uint32_t;
inline constexpr Column no_column = UINT32_MAX;

template <std::semiregular Value>
struct Term {
  Column column;
  Value value;

  bool operator==(const Term&) const = default;
};

/// Its terms are in order of rising column, and none is zero. As an equation, it says that its dot
/// product with a vector is zero.
using IntegerVector = std::vector<Term<Integer>>;

/// Makes an `IntegerVector` of terms in any order, with repeats and zeros.
inline void normalise(IntegerVector& terms) {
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

inline Integer value_at(const IntegerVector& vector, Column column) {
  const auto found = std::ranges::lower_bound(vector, column, {}, &Term<Integer>::column);
  return found != vector.end() && found->column == column ? found->value : Integer(0);
}

/// Sets `small` and returns true if the value has under 47 bits.
inline bool as_small(const Integer& value, std::int64_t& small) {
  const auto& limbs = value.backend();
  const std::uint64_t magnitude = limbs.limbs()[0];
  if (limbs.size() != 1 || magnitude >= std::uint64_t{1} << 47U) {
    return false;
  }
  small = static_cast<std::int64_t>(magnitude) * (limbs.sign() ? -1 : 1);
  return true;
}

/// An exact sum of products that stays in machine integers while the factors are small.
class ProductSum {
 public:
  void add(const Integer& left, const Integer& right) {
    std::int64_t a = 0;
    std::int64_t b = 0;
    if (as_small(left, a) && as_small(right, b)) {
      small_ += static_cast<Wide>(a) * b;  // under 2^94 each, and there are under 2^32 columns
    } else {
      large_ += left * right;
    }
  }

  [[nodiscard]] Integer value() const {
    return large_.is_zero() ? Integer(small_) : large_ + small_;
  }
  [[nodiscard]] bool is_zero() const { return large_.is_zero() ? small_ == 0 : value().is_zero(); }

 private:
  using Wide = boost::int128_type;
  Wide small_ = 0;
  Integer large_;
};

inline Integer dot(const IntegerVector& left, const IntegerVector& right) {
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

/// a · left + b · right.
inline IntegerVector combine(const Integer& a, const IntegerVector& left, const Integer& b,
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

/// Divides out the common factor.
inline void make_primitive(IntegerVector& vector) {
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

}  // namespace langspan::algebra
