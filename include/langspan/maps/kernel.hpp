#pragma once

#include <concepts>
#include <type_traits>
#include <vector>

#include <langspan/core/hash.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

template <class T>
concept ExactNumber =
    std::integral<T> || (!std::floating_point<T> && std::constructible_from<Rational, T>);

/// A symmetric, positive semi-definite function of two strings, with integer or rational values.
template <class K>
concept ExactKernel = std::copy_constructible<K> && requires(const K& kernel, const Text& text) {
  { kernel(text, text) } -> ExactNumber;
};

/// The same with floating values, which is enough for kernel PCA but not for SPAN.
template <class K>
concept RealKernel = std::copy_constructible<K> && requires(const K& kernel, const Text& text) {
  { kernel(text, text) } -> std::floating_point;
};

/// A feature map is a kernel too, through `inner_product`.
template <class K>
concept Kernel = FeatureMap<K> || ExactKernel<K> || RealKernel<K>;

Rational inner_product(const FeatureVector& left, const FeatureVector& right);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/kernel_impl.hpp>
#endif
