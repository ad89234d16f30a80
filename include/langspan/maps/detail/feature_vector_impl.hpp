#pragma once

#include <langspan/core/config.hpp>
#include <langspan/maps/feature_vector.hpp>

namespace langspan {

LANGSPAN_INLINE void FeatureVector::over(const Integer& denominator) {
  if (denominator.sign() <= 0) {
    throw InputError("a feature map's denominator must be positive");
  }
  if (denominator != denominator_ && !Integer(denominator_ % denominator).is_zero()) {
    const Integer growth = denominator / gcd(denominator_, denominator);
    for (Integer& value : values_) {
      value *= growth;
    }
    denominator_ *= growth;
  }
  rescaled_ = denominator != denominator_;
  if (rescaled_) {
    multiplier_ = denominator_ / denominator;
  }
}

LANGSPAN_INLINE void FeatureVector::rescale_last() { values_.back() *= multiplier_; }

}  // namespace langspan
