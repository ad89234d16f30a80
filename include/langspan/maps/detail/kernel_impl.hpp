#pragma once

#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/hash.hpp>
#include <langspan/maps/kernel.hpp>

namespace langspan {

LANGSPAN_INLINE Rational inner_product(const FeatureVector& left, const FeatureVector& right) {
  Interner<std::uint32_t> features;
  std::vector<Integer> values(left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    values[features.intern(left.feature(i).key())] += left.numerator(i);
  }
  Integer sum;
  for (std::size_t i = 0; i < right.size(); ++i) {
    if (const auto id = features.find(right.feature(i).key()); id < values.size()) {
      sum += values[id] * right.numerator(i);
    }
  }
  return {sum, left.denominator() * right.denominator()};
}

}  // namespace langspan
