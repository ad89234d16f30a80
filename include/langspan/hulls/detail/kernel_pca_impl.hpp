#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/pca/eigenpairs.hpp>
#include <langspan/hulls/detail/pca/moments.hpp>
#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/kernels/gram.hpp>

namespace langspan::detail {

inline std::vector<double> rows_times(const std::vector<double>& rows, std::size_t count,
                                      std::span<const double> vector) {
  std::vector<double> products(count);
  multiply_add({count, vector.size(), 1, rows.data(), vector.size(), 1, vector.data(), 1,
                products.data(), 1});
  return products;
}

inline double farthest_square(const KernelPca& plane, const Texts& examples,
                              const Progress& progress) {
  constexpr std::size_t slice = 4 * Frame::batch;
  double farthest = 0;
  for_each_slice(examples.size(), slice, [&](std::size_t first, const WaitForTurn& wait) {
    const std::vector<Projection> found = plane.project_each(examples.slice(first, slice));
    wait();
    farthest = std::max(farthest, std::ranges::max(found, {}, &Projection::distance).distance);
    progress.step("distances", first + found.size(), examples.size());
  });
  return farthest * farthest;
}

/// Steps 2 to 5 through the factor G of the Gram matrix G Gᵀ, since Gᵀ G has the same eigenvalues.
inline KernelPca pca_in_basis(KernelPcaDefinition plane, PlaneBasis basis, const Moments& moments,
                              const Texts& examples, const KernelPcaOptions& options) {
  const std::size_t m = basis.dimension();
  const std::size_t d = options.components == 0 ? m : std::min(m, options.components);
  Eigenpairs pairs = leading_eigenpairs(moments.scatter.data(), m, d, options.progress);
  plane.eigenvalues = std::move(pairs.values);
  plane.axes = std::move(pairs.vectors);
  plane.centre = rows_times(plane.axes, d, moments.mean);
  plane.basis = basis.strings;
  if (d == m) {
    plane.factor = std::move(basis.factor);
    return KernelPca(std::move(plane));
  }
  // A truncated plane folds L⁻¹ into its few axes.
  KernelPcaDefinition::Truncation cut{.mean = moments.mean, .trace = moments.missed};
  basis.triangle().solve_transposed(cut.mean.data(), 1);
  for (std::size_t c = 0; c < d; ++c) {
    basis.triangle().solve_transposed(&plane.axes[c * m], 1);
  }
  for (std::size_t j = 0; j < m; ++j) {
    cut.mean_square += moments.mean[j] * moments.mean[j];
    cut.trace += moments.scatter[j * m + j];
  }
  cut.missed = moments.missed > 0 ? moments.missed / cut.trace : 0;
  plane.truncation = cut;
  cut.threshold = farthest_square(KernelPca(plane), examples, options.progress);
  plane.truncation = std::move(cut);
  return KernelPca(std::move(plane));
}

/// Steps 2 to 5 as the paper has them, with every example in the basis.
inline KernelPca pca_of_gram(KernelPcaDefinition plane, const Sample& examples,
                             const KernelPcaOptions& options) {
  const std::size_t n = examples.size();
  const auto count = static_cast<double>(n);
  GramMatrix<double> matrix = Gram(examples, plane.kernel).matrix(options.progress);
  std::vector<double> means(n);
  for (std::size_t i = 0; i < n; ++i) {
    means[i] = std::accumulate(&matrix(i, 0), &matrix(i, 0) + n, 0.0) / count;
  }
  const double mean = std::accumulate(means.begin(), means.end(), 0.0) / count;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      matrix(i, j) += mean - (means[i] + means[j]);
    }
  }
  require_finite({matrix.data(), n * n});
  const Eigenpairs pairs =
      leading_eigenpairs(matrix.data(), n, options.components, options.progress);

  std::vector<double> squares(n);
  KernelPcaDefinition::Truncation cut{.mean = std::vector(n - 1, 1 / count),
                                      .mean_square = matrix(0, 0)};
  for (std::size_t i = 0; i < n; ++i) {
    cut.trace += squares[i] = matrix(i, i);
  }
  for (std::size_t c = 0; c < options.components; ++c) {
    const double value = pairs.values[c];
    const double scale = value > 1e-13 * pairs.values[0] ? 1 / std::sqrt(value) : 0;
    // Weights that sum to 0 give the same axis from any origin.
    std::vector<double> weights(&pairs.vectors[c * n], &pairs.vectors[c * n] + n);
    const double shift = std::accumulate(weights.begin(), weights.end(), 0.0) / count;
    std::ranges::transform(weights, weights.begin(), [&](double w) { return (w - shift) * scale; });
    std::vector<double> along(n);
    multiply_add({1, n, n, weights.data(), 0, 1, matrix.data(), n, along.data(), 0});
    std::ranges::transform(squares, along, squares.begin(),
                           [](double square, double z) { return square - z * z; });
    plane.axes.insert(plane.axes.end(), weights.begin() + 1, weights.end());
    plane.centre.push_back(-along[0]);
  }
  cut.threshold = std::max(0.0, std::ranges::max(squares));
  plane.basis = examples.strings;
  plane.eigenvalues = pairs.values;
  plane.truncation = std::move(cut);
  return KernelPca(std::move(plane));
}

LANGSPAN_INLINE KernelPca kernel_pca_of(const Sample& sample, const AnyKernel& kernel,
                                        const KernelPcaOptions& options) {
  if (sample.size() == 0) {
    throw InputError("there are no examples to learn from");
  }
  kernel_pca_limit.require(std::min(options.components, sample.size() - 1));
  const Texts examples(sample.strings, sample.alphabet);
  const KernelPcaDefinition plane{kernel, sample.alphabet, {}, sample.size()};
  const bool truncated = options.components > 0 && options.components < sample.size();
  const bool fits = truncated && sample.size() <= options.most_in_memory;
  std::size_t most = kernel_pca_limit.most;
  if (truncated) {
    most = std::max(2 * options.components, fits ? 160 : options.approximate_dimension);
  }
  PlaneBasis basis = sample_basis(kernel, examples, most, options.progress);
  if (basis.complete || (truncated && !fits)) {
    const Moments moments = complete_basis(basis, kernel, examples, most, options.progress);
    if (basis.complete || (truncated && !fits)) {
      return pca_in_basis(plane, std::move(basis), moments, examples, options);
    }
  }
  if (!fits) {
    kernel_pca_limit.refuse(most + 1);
  }
  return pca_of_gram(plane, sample, options);
}

}  // namespace langspan::detail
