#pragma once

// The eigenproblems of kernel PCA.

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/random.hpp>
#include <langspan/core/threads.hpp>
#include <langspan/kernels/detail/multiply.hpp>

namespace langspan::detail {

struct Eigenpairs {
  /// Largest first, and never negative.
  std::vector<double> values{};
  /// One after another, each of unit length with its largest element positive.
  std::vector<double> vectors{};
};

inline void fix_signs(Eigenpairs& pairs, std::size_t size) {
  for (std::size_t first = 0; first < pairs.vectors.size(); first += size) {
    const auto vector = std::span(pairs.vectors).subspan(first, size);
    if (std::ranges::max(vector, {}, [](double x) { return std::abs(x); }) < 0) {
      std::ranges::transform(vector, vector.begin(), std::negate{});
    }
  }
}

/// The first `count` eigenpairs of a symmetric matrix, of which it reads the upper triangle.
inline Eigenpairs dense_eigenpairs(const double* matrix, std::size_t size, std::size_t stride,
                                   std::size_t count) {
  Eigenpairs pairs;
  if (count == 0) {
    return pairs;
  }
  const auto n = static_cast<Eigen::Index>(size);
  const Eigen::MatrixXd copy = Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<>>(
      matrix, n, n, Eigen::OuterStride<>(static_cast<Eigen::Index>(stride)));
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(copy);
  if (solver.info() != Eigen::Success) {
    throw Error("the eigenvalues of the Gram matrix did not converge");
  }
  for (Eigen::Index i = n - 1; pairs.values.size() < count; --i) {
    pairs.values.push_back(std::max(solver.eigenvalues()[i], 0.0));
    const double* vector = &solver.eigenvectors()(0, i);
    pairs.vectors.insert(pairs.vectors.end(), vector, vector + n);
  }
  fix_signs(pairs, size);
  return pairs;
}

/// A few leading eigenpairs of a large matrix, from a Krylov space that is cut back to its best
/// vectors whenever it is full. A block of vectors goes through the matrix in the time of one, and
/// finds repeated eigenvalues.
class BlockLanczos {
 public:
  BlockLanczos(const double* matrix, std::size_t size, std::size_t block)
      : matrix_(matrix), n_(size), block_(block) {}

  Eigenpairs leading(std::size_t count, const Progress& progress) {
    const std::size_t kept = ((count + count / 2) / block_ + 3) * block_;
    capacity_ = kept + block_ * std::max<std::size_t>(8, kept / block_);
    if (2 * capacity_ < n_) {
      next_.resize(n_ * block_);
      std::ranges::generate(next_, [&] { return random_.unit() - 0.5; });
      projected_.resize(capacity_ * capacity_);
      for (std::size_t round = 1; round <= 500; ++round) {
        while (size_ < capacity_) {
          progress.step("Lanczos rounds", round);
          grow();
        }
        if (Eigenpairs pairs = restart(kept); worst_residual(count) <= 1e-10 * pairs.values[0]) {
          pairs.values.resize(count);
          pairs.vectors.assign(space_.data(), &space_[count * n_]);
          fix_signs(pairs, n_);
          return pairs;
        }
      }
    }
    return dense_eigenpairs(matrix_, n_, n_, count);
  }

 private:
  /// The inner products of the space's vectors from `first` on with the block's columns.
  [[nodiscard]] AlignedDoubles overlaps(std::size_t first) const {
    AlignedDoubles found((size_ - first) * block_);
    multiply_add({size_ - first, n_, block_, space_.data() + first * n_, n_, 1, next_.data(),
                  block_, found.data(), block_});
    return found;
  }

  /// Twice, since once is not enough after cancellation.
  void orthogonalise(std::size_t first) {
    for (int pass = 0; pass < 2; ++pass) {
      const AlignedDoubles found = overlaps(first);
      multiply_add({n_, size_ - first, block_, space_.data() + first * n_, 1, n_, found.data(),
                    block_, next_.data(), block_, -1});
    }
  }

  [[nodiscard]] double column_norm(std::size_t column) const {
    double square = 0;
    for (std::size_t i = column; i < next_.size(); i += block_) {
      square += next_[i] * next_[i];
    }
    return std::sqrt(square);
  }

  /// Moves the block into the space, and replaces it by its product with the matrix.
  void grow() {
    const std::size_t first = size_;
    AlignedDoubles added(n_ * block_);
    std::vector<double> norms(block_);
    std::ranges::generate(norms, [&, c = std::size_t{0}]() mutable { return column_norm(c++); });
    orthogonalise(0);
    for (std::size_t column = 0; column < block_; ++column) {
      orthogonalise(first);
      double norm = column_norm(column);
      if (norm <= 1e-4 * norms[column]) {  // mostly rounding error, or nothing at all
        for (std::size_t i = column; i < next_.size(); i += block_) {
          next_[i] = norm > 1e-14 * norms[column] ? next_[i] / norm : random_.unit() - 0.5;
        }
        orthogonalise(0);
        norm = column_norm(column);
      }
      for (std::size_t i = column; i < next_.size(); i += block_) {
        space_.push_back(added[i] = next_[i] / norm);
      }
      ++size_;
    }
    std::ranges::fill(next_, 0.0);
    parallel_for((n_ + 63) / 64, [&](std::size_t part) {
      for (std::size_t i = 64 * part; i < std::min(64 * (part + 1), n_); i += 8) {
        multiply_add({std::min<std::size_t>(8, n_ - i), n_, block_, matrix_ + i * n_, n_, 1,
                      added.data(), block_, &next_[i * block_], block_});
      }
    });
    const AlignedDoubles found = overlaps(0);
    for (std::size_t i = 0; i < size_; ++i) {
      std::copy_n(&found[i * block_], block_, &projected_[i * capacity_ + first]);
    }
  }

  /// Replaces the space by its leading Ritz vectors, and returns their values.
  Eigenpairs restart(std::size_t kept) {
    Eigenpairs ritz = dense_eigenpairs(projected_.data(), size_, size_, kept);
    orthogonalise(0);
    // What the matrix sends outside the space comes from the last block alone.
    residuals_.assign(kept, 0);
    for (std::size_t column = 0; column < block_; ++column) {
      const double norm = column_norm(column);
      for (std::size_t c = 0; c < kept; ++c) {
        residuals_[c] += norm * std::abs(ritz.vectors[(c + 1) * size_ - block_ + column]);
      }
    }
    std::vector<double> best(kept * n_);
    multiply_add(
        {kept, size_, n_, ritz.vectors.data(), size_, 1, space_.data(), n_, best.data(), n_});
    space_ = std::move(best);
    size_ = kept;
    std::ranges::fill(projected_, 0.0);
    for (std::size_t c = 0; c < kept; ++c) {
      projected_[c * capacity_ + c] = ritz.values[c];
    }
    return ritz;
  }

  [[nodiscard]] double worst_residual(std::size_t count) const {
    return *std::max_element(residuals_.data(), residuals_.data() + count);
  }

  const double* matrix_;
  std::size_t n_;
  std::size_t block_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Random random_{0};
  std::vector<double> space_;      // orthonormal rows, Q
  AlignedDoubles next_;            // n rows, and a column for each vector of the block
  std::vector<double> projected_;  // the upper triangle of Q A Qᵀ
  std::vector<double> residuals_;  // bounds, for the vectors kept at the last restart
};

inline Eigenpairs leading_eigenpairs(const double* matrix, std::size_t size, std::size_t count,
                                     const Progress& progress) {
  constexpr std::size_t block = 8;
  Eigenpairs pairs = BlockLanczos(matrix, size, block).leading(count, progress);
  if (2 * count >= size) {  // solved densely
    return pairs;
  }
  // A block finds only as many copies of one eigenvalue as it has vectors.
  for (std::size_t i = 0; i + block < count; ++i) {
    if (pairs.values[i] - pairs.values[i + block - 1] <= 1e-8 * pairs.values[0]) {
      return BlockLanczos(matrix, size, whole_vectors(count)).leading(count, progress);
    }
  }
  return pairs;
}

}  // namespace langspan::detail
