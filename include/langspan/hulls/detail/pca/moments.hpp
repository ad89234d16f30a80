#pragma once

// A basis for the examples' plane, and their mean and scatter in it. No step holds a row for every
// example, so memory beyond the strings depends only on the rank.

#include <algorithm>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/hulls/detail/pca/cholesky.hpp>

namespace langspan::detail {

struct PlaneBasis {
  Corpus strings;
  std::vector<double> factor;
  /// False if it stopped at the largest dimension allowed.
  bool complete;

  explicit PlaneBasis(const PivotedCholesky& found)
      : strings(found.basis()), factor(found.factor()), complete(found.complete()) {}

  [[nodiscard]] std::size_t dimension() const { return strings.size() - 1; }
  [[nodiscard]] Triangle triangle() const { return {factor.data(), dimension(), dimension()}; }
};

/// One number from each of `count` equal stretches of those below `size`.
inline std::vector<std::size_t> spread_over(std::size_t size, std::size_t count) {
  Random random(0);
  std::vector<std::size_t> chosen(std::min(size, count));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = random.between(i * size / chosen.size(), (i + 1) * size / chosen.size() - 1);
  }
  return chosen;
}

/// Pivots among a sample that is larger than the dimension, so that there is a choice.
inline PlaneBasis sample_basis(const AnyKernel& kernel, const Texts& examples, std::size_t most,
                               const Progress& progress) {
  const std::size_t largest = std::min(examples.size(), most + most / 4);
  for (std::size_t count = 512;; count = std::min(3 * count, largest)) {
    Corpus sample;
    for (const std::size_t i : spread_over(examples.size(), count)) {
      sample.add(examples[i]);
    }
    const bool last = count >= largest;
    const PivotedCholesky found(kernel, {sample, examples.alphabet()}, 0, last ? most : count / 3,
                                progress);
    if (last || found.complete()) {
      return PlaneBasis(found);
    }
  }
}

struct Moments {
  std::vector<double> mean;
  /// Σ (y - mean) (y - mean)ᵀ, whose eigenvalues are those of the centred Gram matrix.
  std::vector<double> scatter;
  /// The examples that are off the plane, and the sum of their squared distances from it.
  std::vector<std::size_t> outside{};
  double missed = 0;
};

/// Adds some examples' coordinates and their products, not yet centred.
inline void accumulate(const Placement& placed, std::size_t first, Moments& sums) {
  const std::size_t m = sums.mean.size();
  const std::size_t count = placed.squares.size();
  const std::size_t padded = whole_vectors(m);
  AlignedDoubles rows(count * padded);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < m; ++j) {
      sums.mean[j] += rows[i * padded + j] = placed.coordinates[j * placed.width + i];
    }
    if (placed.squares[i] > placed.bounds[i]) {
      sums.outside.push_back(first + i);
      sums.missed += placed.squares[i];
    }
  }
  multiply_add({m, count, padded, placed.coordinates.data(), placed.width, 1, rows.data(), padded,
                sums.scatter.data(), padded});
}

inline Moments moments_in(const PlaneBasis& basis, const AnyKernel& kernel, const Texts& examples,
                          const Progress& progress) {
  constexpr std::size_t slice = 4 * Frame::batch;
  const Frame frame(kernel, {basis.strings, examples.alphabet()});
  const std::size_t m = basis.dimension();
  const std::size_t padded = whole_vectors(m);
  Moments all{std::vector<double>(m), std::vector<double>(m * m)};
  for_each_slice(examples.size(), slice, [&](std::size_t first, const WaitForTurn& wait) {
    const std::size_t last = std::min(first + slice, examples.size());
    Moments part{std::vector<double>(m), std::vector<double>(m * padded)};
    for (std::size_t at = first; at < last; at += Frame::batch) {
      accumulate(frame.place(examples.slice(at, Frame::batch), basis.triangle()), at, part);
    }
    wait();
    for (std::size_t i = 0; i < m; ++i) {
      all.mean[i] += part.mean[i];
      for (std::size_t j = 0; j < m; ++j) {
        all.scatter[i * m + j] += part.scatter[i * padded + j];
      }
    }
    all.outside.insert(all.outside.end(), part.outside.begin(), part.outside.end());
    all.missed += part.missed;
    progress.step("examples", last, examples.size());
  });
  const auto n = static_cast<double>(examples.size());
  std::ranges::transform(all.mean, all.mean.begin(), [&](double sum) { return sum / n; });
  for (std::size_t i = 0; i < m; ++i) {
    for (std::size_t j = 0; j < m; ++j) {
      all.scatter[i * m + j] -= n * all.mean[i] * all.mean[j];
    }
  }
  require_finite(all.scatter);
  return all;
}

/// Extends the basis until it spans every example or has dimension `most`. Usually the sample has
/// found it all, and this is one pass.
inline Moments complete_basis(PlaneBasis& basis, const AnyKernel& kernel, const Texts& examples,
                              std::size_t most, const Progress& progress) {
  for (;;) {
    Moments moments = moments_in(basis, kernel, examples, progress);
    if (moments.outside.empty() || basis.dimension() >= most) {
      basis.complete = moments.outside.empty();
      return moments;
    }
    Corpus candidates = basis.strings;
    for (const std::size_t i : spread_over(moments.outside.size(), 4096)) {
      candidates.add(examples[moments.outside[i]]);
    }
    PlaneBasis grown(PivotedCholesky(kernel, {candidates, examples.alphabet()},
                                     basis.strings.size(), most, progress));
    if (grown.dimension() <= basis.dimension()) {
      throw InputError(
          "the kernel gives different values for the same strings, or is not symmetric");
    }
    basis = std::move(grown);
  }
}

}  // namespace langspan::detail
