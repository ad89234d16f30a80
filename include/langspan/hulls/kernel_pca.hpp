#pragma once

// Kernel PCA: section 5.1 of "Languages as hyperplanes".

#include <optional>

#include <langspan/core/progress.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/pca_plane.hpp>

namespace langspan {

inline constexpr Limit kernel_pca_limit{
    .what = "components in kernel PCA",
    .most = 3000,
    .advice = "ask for a few with --components, or use a kernel with fewer features"};

struct KernelPcaOptions {
  /// How many to keep. With 0 they are all kept, and the plane holds every example.
  std::size_t components = 0;
  /// When the examples' dimension is in the hundreds or more, `components` are taken from the whole
  /// Gram matrix of up to this many examples…
  std::size_t most_in_memory = 10'000;
  /// …and beyond that from a plane of this dimension, which may miss some of the variance.
  std::size_t approximate_dimension = 1000;
  Progress progress{};
  /// If held-out examples lie off the plane, the threshold lets about this share of new members be
  /// rejected; by default 1%, and no example. With `held_out` false it is the paper's threshold.
  std::optional<double> false_reject{};
  bool held_out = true;
};

namespace detail {
KernelPca kernel_pca_of(const Sample& sample, const AnyKernel& kernel,
                        const KernelPcaOptions& options);
}  // namespace detail

/// The floating-point counterpart of SPAN, for any kernel.
template <Examples Strings = std::initializer_list<std::string_view>>
KernelPca learn_kernel_pca(Strings&& examples, const AnyKernel& kernel,
                           const KernelPcaOptions& options = {}) {
  if constexpr (std::same_as<std::remove_cvref_t<Strings>, Sample>) {
    return detail::kernel_pca_of(examples, kernel, options);
  } else {
    return detail::kernel_pca_of(Sample(examples), kernel, options);
  }
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/kernel_pca_impl.hpp>
#endif
