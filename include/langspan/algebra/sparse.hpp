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
void normalise(IntegerVector& terms);

Integer value_at(const IntegerVector& vector, Column column);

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
      add_large(left, right);
    }
  }

  [[nodiscard]] Integer value() const;
  [[nodiscard]] bool is_zero() const { return large_.is_zero() ? small_ == 0 : value().is_zero(); }

 private:
  using Wide = boost::int128_type;
  void add_large(const Integer& left, const Integer& right);

  Wide small_ = 0;
  Integer large_;
};

Integer dot(const IntegerVector& left, const IntegerVector& right);

/// a · left + b · right.
IntegerVector combine(const Integer& a, const IntegerVector& left, const Integer& b,
                      const IntegerVector& right);

/// Divides out the common factor.
void make_primitive(IntegerVector& vector);

}  // namespace langspan::algebra

#ifndef LANGSPAN_COMPILED
#include <langspan/algebra/detail/sparse_impl.hpp>
#endif
