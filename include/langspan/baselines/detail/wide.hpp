#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <numbers>
#include <utility>

#include <langspan/core/detail/simd.hpp>

namespace langspan::detail {

/// A non-negative number with a double's precision that cannot underflow or overflow.
class Wide {
 public:
  Wide() = default;
  Wide(double value) : Wide(value, 0) {}

  friend bool is_zero(const Wide& x) { return x.digits_ == 0; }
  friend double logarithm(const Wide& x) {
    return std::log(x.digits_) + static_cast<double>(x.steps_) * 256 * std::numbers::ln2;
  }
  friend double narrow(const Wide& x) {
    return std::ldexp(x.digits_, static_cast<int>(std::clamp<std::int64_t>(x.steps_, -8, 8)) * 256);
  }

  friend Wide operator*(const Wide& x, const Wide& y) {
    return {x.digits_ * y.digits_, x.steps_ + y.steps_};
  }
  friend Wide operator/(const Wide& x, const Wide& y) {
    return {x.digits_ / y.digits_, x.steps_ - y.steps_};
  }
  Wide& operator+=(Wide other) {
    if (is_zero(*this) || (!is_zero(other) && other.steps_ > steps_)) {
      std::swap(*this, other);
    }
    if (const std::int64_t gap = steps_ - other.steps_; gap <= 1) {
      *this = {digits_ + (gap == 0 ? other.digits_ : other.digits_ * 0x1p-256), steps_};
    }
    return *this;
  }

 private:
  Wide(double digits, std::int64_t steps) : digits_(digits), steps_(steps) {
    for (; digits_ > 0x1p128; ++steps_) {
      digits_ *= 0x1p-256;
    }
    for (; digits_ < 0x1p-128 && digits_ > 0; --steps_) {
      digits_ *= 0x1p256;
    }
  }

  // The value is digits_ * 2^(256 * steps_).
  double digits_ = 0;
  std::int64_t steps_ = 0;
};

inline bool is_zero(double x) { return x == 0; }
inline double logarithm(double x) { return std::log(x); }
inline double narrow(double x) { return x; }

/// The baselines run in `double`, and again in `Wide` for a string on which that underflows.
template <class T>
concept Weight = std::same_as<T, double> || std::same_as<T, Wide>;

/// out += factor * in, over `size` elements.
template <std::size_t Bytes, Weight Out, Weight Factor, Weight In>
[[gnu::always_inline]] inline void add_multiple(Out* out, Factor factor, const In* in,
                                                std::size_t size) {
  if (is_zero(factor)) {
    return;
  }
  std::size_t i = 0;
  if constexpr (std::same_as<Factor, double>) {
    using V = Vector<double, Bytes>;
    for (; i + Bytes / 8 <= size; i += Bytes / 8) {
      *reinterpret_cast<V*>(out + i) += factor * *reinterpret_cast<const V*>(in + i);
    }
  }
  for (; i < size; ++i) {
    out[i] += factor * in[i];
  }
}

template <std::size_t Bytes, Weight Number, Weight Other>
[[gnu::always_inline]] inline Number inner_product(const Number* x, const Other* y,
                                                   std::size_t size) {
  Number total = 0;
  std::size_t i = 0;
  if constexpr (std::same_as<Number, double>) {
    using V = Vector<double, Bytes>;
    V sums{};
    for (; i + Bytes / 8 <= size; i += Bytes / 8) {
      sums += *reinterpret_cast<const V*>(x + i) * *reinterpret_cast<const V*>(y + i);
    }
    for (std::size_t lane = 0; lane < Bytes / 8; ++lane) {
      total += sums[lane];
    }
  }
  for (; i < size; ++i) {
    total += x[i] * y[i];
  }
  return total;
}

}  // namespace langspan::detail
