#pragma once

// Kernels made from others, tile by tile.

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <memory>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/detail/to_double.hpp>

namespace langspan::detail {

/// Each column's value with itself.
inline std::vector<double> squares_of(const KernelRoutes& kernel, const Texts& texts) {
  constexpr std::size_t batch = 64;
  std::vector<double> squares(texts.size());
  const GramColumns none = kernel.real(texts.slice(0, 0), texts.size());
  const GramTile all{.rows = texts, .squares = squares.data()};
  parallel_for((texts.size() + batch - 1) / batch,
               [&](std::size_t b) { none.fill(all.slice(b * batch, batch)); });
  return squares;
}

/// Updates its first argument, for both kinds of number.
template <class T>
concept KernelOperation =
    std::invocable<T, double&, double> && std::invocable<T, Rational&, Rational>;

struct Add {
  void operator()(double& left, double right) const { left += right; }
  void operator()(Rational& left, const Rational& right) const { left += right; }
};

struct Multiply {
  void operator()(double& left, double right) const {
    const bool zero = left == 0 || right == 0;
    left *= right;
    if (!zero && std::abs(left) < DBL_MIN) {
      throw LimitError("a product of kernel values underflows a double; use exact values");
    }
  }
  void operator()(Rational& left, const Rational& right) const { left *= right; }
};

template <KernelOperation Operation>
GramColumns combine_columns(const GramColumns& left, const GramColumns& right) {
  return {[=](const GramTile& tile) {
            left.fill(tile);
            const std::size_t height = tile.rows.size();
            Buffer<double> values(height * tile.width);
            std::vector<double> squares(tile.squares == nullptr ? 0 : height);
            const GramTile other{tile.rows, tile.width, values.data(), tile.width,
                                 squares.empty() ? nullptr : squares.data()};
            right.fill(other);
            for (std::size_t i = 0; i < height; ++i) {
              const std::span<double> row = tile.row(i);
              for (std::size_t j = 0; j < row.size(); ++j) {
                Operation{}(row[j], values[i * row.size() + j]);
              }
            }
            for (std::size_t i = 0; i < squares.size(); ++i) {
              Operation{}(tile.squares[i], squares[i]);
            }
          },
          left.cost + right.cost, std::max(left.least_rows, right.least_rows)};
}

template <KernelOperation Operation>
KernelRoutes combine(KernelRoutes left_routes, KernelRoutes right_routes) {
  // Shared, so that a long expression is not copied at each step.
  const auto left = std::make_shared<const KernelRoutes>(std::move(left_routes));
  const auto right = std::make_shared<const KernelRoutes>(std::move(right_routes));
  KernelRoutes routes{[=](const Texts& columns, std::size_t rows) {
    return combine_columns<Operation>(left->real(columns, rows), right->real(columns, rows));
  }};
  if (left->exact && right->exact) {
    routes.exact = [=](const Texts& columns, std::size_t rows) -> ExactColumns {
      return [first = left->exact(columns, rows), second = right->exact(columns, rows)](
                 const Text& text, std::span<Rational> row) {
        std::vector<Rational> other(row.size());
        first(text, row);
        second(text, other);
        for (std::size_t j = 0; j < row.size(); ++j) {
          Operation{}(row[j], other[j]);
        }
      };
    };
  }
  return routes;
}

inline KernelRoutes constant_routes(const Rational& value) {
  return {[=](const Texts&, std::size_t) -> GramColumns {
            const double real = to_double(value);
            if (!value.is_zero() && real < DBL_MIN) {
              throw LimitError("a kernel's constant underflows a double; use exact values");
            }
            return {[=](const GramTile& tile) { tile.fill_with(real); }};
          },
          [=](const Texts&, std::size_t) -> ExactColumns {
            return [=](const Text&, std::span<Rational> row) { std::ranges::fill(row, value); };
          }};
}

inline void require_finite(std::span<const double> values) {
  // Without an early exit, so that it vectorises.
  std::uint64_t carries = 0;
  for (const double value : values) {
    carries |= (std::bit_cast<std::uint64_t>(value) & ~(std::uint64_t{1} << 63U)) +
               (std::uint64_t{1} << 52U);
  }
  if (carries >> 63U != 0) {
    throw LimitError(
        "a kernel value overflows a double or is not a number; use a smaller k or λ, shorter "
        "strings or exact values");
  }
}

inline void require_finite(const GramTile& tile) {
  for (std::size_t i = 0; i < tile.rows.size(); ++i) {
    require_finite(tile.row(i));
  }
  require_finite({tile.squares, tile.squares == nullptr ? 0 : tile.rows.size()});
}

/// Replaces each square by 1 over the norm, or by 0 for a string with no features.
inline void invert_norms(std::span<double> squares) {
  require_finite(squares);
  for (double& square : squares) {
    square = square > 0 ? 1 / std::sqrt(square) : 0;
  }
}

inline KernelRoutes cosine_routes(KernelRoutes kernel) {
  return {[inner = std::make_shared<const KernelRoutes>(std::move(kernel))](
              const Texts& columns, std::size_t rows) -> GramColumns {
    const auto scales = std::make_shared<std::vector<double>>(squares_of(*inner, columns));
    invert_norms(*scales);
    GramColumns plain = inner->real(columns, rows);
    return {[scales, fill = std::move(plain.fill)](const GramTile& tile) {
              std::vector<double> own(tile.rows.size());
              fill({tile.rows, tile.width, tile.values, tile.stride, own.data()});
              invert_norms(own);
              for (std::size_t i = 0; i < own.size(); ++i) {
                const std::span<double> row = tile.row(i);
                for (std::size_t j = 0; j < row.size(); ++j) {
                  // Parallel vectors give exactly 1, whichever way the sums were rounded.
                  const double cosine = row[j] * (own[i] * (*scales)[j]);
                  row[j] = std::abs(cosine - 1) < 1e-14 ? 1 : cosine;
                }
                if (tile.squares != nullptr) {
                  tile.squares[i] = own[i] > 0 ? 1 : 0;
                }
              }
            },
            plain.cost + 0.5, plain.least_rows};
  }};
}

}  // namespace langspan::detail
