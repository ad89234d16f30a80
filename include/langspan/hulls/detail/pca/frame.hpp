#pragma once

// Coordinates in the plane through some basis strings, from kernel values alone. The first basis
// string is the origin o, and L Lᵀ is the Gram matrix of the others' vectors bⱼ - o.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

#include <langspan/kernels/any_kernel.hpp>
#include <langspan/kernels/detail/combine.hpp>
#include <langspan/kernels/detail/multiply.hpp>

namespace langspan::detail {

/// A view of the lower triangle of a square matrix. Its solvers work on `size` rows of `width`.
struct Triangle {
  const double* values;
  std::size_t size;
  std::size_t stride;

  void solve(double* rows, std::size_t width) const {
    for (std::size_t first = 0; first < size; first += 4) {
      const std::size_t last = std::min(first + 4, size);
      multiply_add({last - first, first, width, values + first * stride, stride, 1, rows, width,
                    rows + first * width, width, -1});
      for (std::size_t i = first; i < last; ++i) {
        multiply_add({1, i - first, width, values + i * stride + first, 0, 1, rows + first * width,
                      width, rows + i * width, 0, -1});
        divide(i, rows, width);
      }
    }
  }

  void solve_transposed(double* rows, std::size_t width) const {
    for (std::size_t last = size, first = 0; last > 0; last = first) {
      first = last - std::min<std::size_t>(last, 4);
      if (last < size) {
        multiply_add({last - first, size - last, width, values + last * stride + first, 1, stride,
                      rows + last * width, width, rows + first * width, width, -1});
      }
      divide(last - 1, rows, width);
      for (std::size_t i = last - 1; i-- > first;) {
        multiply_add({1, last - i - 1, width, values + (i + 1) * stride + i, 0, stride,
                      rows + (i + 1) * width, width, rows + i * width, 0, -1});
        divide(i, rows, width);
      }
    }
  }

 private:
  void divide(std::size_t i, double* rows, std::size_t width) const {
    const double inverse = 1 / values[i * stride + i];
    std::for_each_n(rows + i * width, width, [=](double& value) { value *= inverse; });
  }
};

/// The size of the numbers that go into x - o.
inline double reach_of(double square, double origin_square) {
  return std::sqrt(std::max(square, 0.0)) + std::sqrt(std::max(origin_square, 0.0));
}

inline constexpr double rounding_unit = 8 * DBL_EPSILON;

/// How far from 0 rounding can take the squared distance of strings that lie in the plane. If
/// x - o = Σ αⱼ (bⱼ - o), that distance is a quadratic form in kernel values, each wrong by a few ε
/// times the product of two norms, so its error is a few ε (|x| + Σ |αⱼ| |bⱼ|)².
/// `coordinates` has a column for each string, and `reaches` may be shorter than its rows.
inline std::vector<double> rounding_bounds(const Triangle& factor,
                                           std::span<const double> basis_reaches,
                                           AlignedDoubles coordinates, std::size_t width,
                                           std::vector<double> reaches) {
  factor.solve_transposed(coordinates.data(), width);
  for (std::size_t j = 0; j < factor.size; ++j) {
    for (std::size_t i = 0; i < reaches.size(); ++i) {
      reaches[i] += std::abs(coordinates[j * width + i]) * basis_reaches[j];
    }
  }
  for (double& reach : reaches) {
    reach *= rounding_unit * reach;
  }
  return reaches;
}

/// Some strings as seen from a `Frame`. String i is column i.
struct Placement {
  std::size_t width;  // the number of strings, rounded up to whole vectors
  AlignedDoubles coordinates;
  std::vector<double> squares;
  std::vector<double> bounds;
};

/// It refers to the basis strings.
class Frame {
 public:
  /// Strings are best placed this many at a time.
  static constexpr std::size_t batch = 64;

  Frame(const AnyKernel& kernel, const Texts& basis)
      : columns_(kernel.columns(basis, 1'000'000)), with_origin_(basis.size()) {
    columns_.fill({basis.slice(0, 1), basis.size(), with_origin_.data(), basis.size()});
    for (const double square : kernel.squares(basis.slice(1, basis.size()))) {
      reaches_.push_back(reach_of(square, with_origin_[0]));
    }
  }

  [[nodiscard]] std::size_t size() const { return reaches_.size(); }

  /// Gives the inner products ⟨x - o, bⱼ - o⟩, |x - o|², and each string's reach as its bound.
  [[nodiscard]] Placement products(const Texts& texts) const {
    const std::size_t count = texts.size();
    const std::size_t width = whole_vectors(count);
    const std::size_t stride = size() + 1;
    Placement placed{width, AlignedDoubles(size() * width), std::vector<double>(count),
                     std::vector<double>(count)};
    Buffer<double> values(count * stride);
    columns_.fill({texts, stride, values.data(), stride, placed.squares.data()});
    for (std::size_t i = 0; i < count; ++i) {
      const double* row = &values[i * stride];
      const double shift = row[0] - with_origin_[0];
      for (std::size_t j = 1; j < stride; ++j) {
        placed.coordinates[(j - 1) * width + i] = (row[j] - with_origin_[j]) - shift;
      }
      placed.bounds[i] = reach_of(placed.squares[i], with_origin_[0]);
      placed.squares[i] = (placed.squares[i] - row[0]) - shift;
    }
    return placed;
  }

  /// Gives orthonormal coordinates, squared distances from the plane, and their rounding bounds.
  [[nodiscard]] Placement place(const Texts& texts, const Triangle& factor) const {
    Placement placed = products(texts);
    factor.solve(placed.coordinates.data(), placed.width);
    for (std::size_t j = 0; j < size(); ++j) {
      const double* row = &placed.coordinates[j * placed.width];
      for (std::size_t i = 0; i < texts.size(); ++i) {
        placed.squares[i] -= row[i] * row[i];
      }
    }
    placed.bounds = rounding_bounds(factor, reaches_, placed.coordinates, placed.width,
                                    std::move(placed.bounds));
    return placed;
  }

 private:
  GramColumns columns_;
  std::vector<double> with_origin_;
  std::vector<double> reaches_;
};

}  // namespace langspan::detail
