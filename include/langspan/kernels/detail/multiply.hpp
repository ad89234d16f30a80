#pragma once

// The matrix product under Gram matrices and kernel PCA. Eigen's is limited to the vector
// instructions named at compile time, and this one uses the widest that the processor has.

#include <algorithm>
#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <vector>

#include <langspan/core/detail/simd.hpp>

namespace langspan::detail {

/// Vectors that straddle two cache lines load at half the speed.
using AlignedDoubles = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;

/// Rounds a number of columns up to a multiple of the widest vector.
constexpr std::size_t whole_vectors(std::size_t columns) { return (columns + 7) / 8 * 8; }

/// C += factor * A B, where A is `rows` by `inner`. Element (i, j) of B is at `b + i * b_row + j`,
/// and likewise for C; A has a stride for each direction, so it may be a transpose.
struct Product {
  std::size_t rows;
  std::size_t inner;
  std::size_t columns;
  const double* a;
  std::size_t a_row;
  std::size_t a_column;
  const double* b;
  std::size_t b_row;
  double* c;
  std::size_t c_row;
  double factor = 1;
};

/// The block of C at (i, j), summed in registers over the inner indices from `first` to `last`.
template <std::size_t Bytes, std::size_t Rows, std::size_t Vectors>
[[gnu::always_inline]] inline void multiply_block(const Product& p, std::size_t i, std::size_t j,
                                                  std::size_t first, std::size_t last) {
  using V = Vector<double, Bytes>;
  V sums[Rows][Vectors] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops V's attributes
  for (std::size_t k = first; k < last; ++k) {
    const auto* b = reinterpret_cast<const V*>(p.b + k * p.b_row + j);
#pragma GCC unroll 8
    for (std::size_t r = 0; r < Rows; ++r) {
      const double a = p.a[(i + r) * p.a_row + k * p.a_column];
#pragma GCC unroll 8
      for (std::size_t v = 0; v < Vectors; ++v) {
        sums[r][v] += a * b[v];
      }
    }
  }
#pragma GCC unroll 8
  for (std::size_t r = 0; r < Rows; ++r) {
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Vectors; ++v) {
      reinterpret_cast<V*>(p.c + (i + r) * p.c_row + j)[v] += p.factor * sums[r][v];
    }
  }
}

/// Does as many columns from j on as fill whole blocks, and returns the first that is left.
template <std::size_t Bytes, std::size_t Vectors>
[[gnu::always_inline]] inline std::size_t multiply_columns(const Product& p, std::size_t j,
                                                           std::size_t first, std::size_t last) {
  constexpr std::size_t width = Vectors * Bytes / sizeof(double);
  for (; j + width <= p.columns; j += width) {
    std::size_t i = 0;
    if constexpr (Vectors == 1) {  // eight sums hide the latency of an addition
      for (; i + 8 <= p.rows; i += 8) {
        multiply_block<Bytes, 8, Vectors>(p, i, j, first, last);
      }
    }
    for (; i + 4 <= p.rows; i += 4) {
      multiply_block<Bytes, 4, Vectors>(p, i, j, first, last);
    }
    for (; i < p.rows; ++i) {
      multiply_block<Bytes, 1, Vectors>(p, i, j, first, last);
    }
  }
  return j;
}

inline void multiply_add(const Product& product) {
  with_vectors([&](auto bytes) {
    constexpr std::size_t depth = 128;  // keeps a strip of B in the first cache
    const Product p = product;          // a copy that stores to C cannot alias
    for (std::size_t first = 0; first < p.inner; first += depth) {
      const std::size_t last = std::min(first + depth, p.inner);
      std::size_t j = multiply_columns<bytes, (bytes == 64 ? 4 : 2)>(p, 0, first, last);
      j = multiply_columns<bytes, 1>(p, j, first, last);
      for (; j < p.columns; ++j) {
        for (std::size_t i = 0; i < p.rows; ++i) {
          double sum = 0;
          for (std::size_t k = first; k < last; ++k) {
            sum += p.a[i * p.a_row + k * p.a_column] * p.b[k * p.b_row + j];
          }
          p.c[i * p.c_row + j] += p.factor * sum;
        }
      }
    }
  });
}

}  // namespace langspan::detail
