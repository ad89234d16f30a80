#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/held_out.hpp>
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
  plane.truncation = std::move(cut);
  plane.threshold = farthest_square(KernelPca(plane), examples, options.progress);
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
  plane.threshold = std::max(0.0, std::ranges::max(squares));
  plane.basis = examples.strings;
  plane.eigenvalues = pairs.values;
  plane.truncation = std::move(cut);
  return KernelPca(std::move(plane));
}

inline KernelPca principal_plane(const Sample& sample, const AnyKernel& kernel,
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

/// For a plane with all components: each example's squared distance from the plane of the others.
/// It is 0 unless the example is a basis string with leverage 1. Then, with S the scatter matrix,
/// S⁻¹ z is the gradient of the affine function that is 1 on it and 0 on the rest.
inline std::vector<double> left_out_squares(const KernelPca& model) {
  const KernelPcaDefinition& plane = model.definition();
  std::vector<double> squares;
  for (const Projection& found : model.project_each({plane.basis, plane.alphabet})) {
    double leverage = 1 / static_cast<double>(plane.examples);
    double gradient = 0;
    for (std::size_t c = 0; c < model.dimension(); ++c) {
      const double slope = found.coordinates[c] / plane.eigenvalues[c];
      leverage += slope * found.coordinates[c];
      gradient += slope * slope;
    }
    if (std::abs(leverage - 1) < 1e-6 && gradient > 0) {
      squares.push_back(1 / gradient);
    }
  }
  return squares;
}

/// For a truncated plane: the squared distances of a fifth of the examples from that of the rest.
inline std::vector<double> held_out_squares(const Sample& sample, const AnyKernel& kernel,
                                            const KernelPcaOptions& options) {
  const std::vector<std::size_t> chosen = spread_over(sample.size(), sample.size() / 5);
  Sample rest(sample.alphabet, {});
  Corpus held;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const bool is_held = held.size() < chosen.size() && chosen[held.size()] == i;
    (is_held ? held : rest.strings).add(sample.strings[i]);
  }
  std::vector<double> squares(held.size());
  principal_plane(rest, kernel, options).strangeness_each(held, sample.alphabet, squares);
  std::ranges::transform(squares, squares, squares.begin(), std::multiplies{});
  return squares;
}

LANGSPAN_INLINE KernelPca kernel_pca_of(const Sample& sample, const AnyKernel& kernel,
                                        const KernelPcaOptions& options) {
  // Fewer examples than this off the plane are rare members, and no sign that it is inexact.
  constexpr std::size_t fewest_off = 10;
  const double false_reject = options.false_reject.value_or(0.01);
  require_share(false_reject, "the share of false rejections");
  KernelPca model = principal_plane(sample, kernel, options);
  if (!options.held_out) {
    return model;
  }

  // A plane of very few components fits new strings as well as it fits its examples.
  std::vector<double> squares;
  if (!model.definition().truncation) {
    squares = left_out_squares(model);
  } else if (options.false_reject || 100 * model.dimension() > sample.size()) {
    squares = sample.size() < 5 * fewest_off ? squares : held_out_squares(sample, kernel, options);
  }
  if (std::ranges::count_if(squares, [](double square) { return square > 0; }) <
      std::ptrdiff_t{fewest_off}) {
    return model;
  }
  KernelPcaDefinition plane = model.definition();
  squares.resize(plane.truncation ? squares.size() : sample.size());
  const double limit = held_out_limit(std::move(squares), false_reject);
  plane.threshold = options.false_reject ? limit : std::max(plane.threshold, limit);
  return KernelPca(std::move(plane));
}

}  // namespace langspan::detail
