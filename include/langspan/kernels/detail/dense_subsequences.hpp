#pragma once

// When a string has most of the |Σ|^k subsequences, as DNA does, they are weighed all at once in an
// array, with no keys to look up.

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <langspan/kernels/detail/dense_strips.hpp>
#include <langspan/maps/detail/subsequence_walk.hpp>

namespace langspan::detail {

class DenseSubsequenceColumns {
 public:
  DenseSubsequenceColumns(std::size_t k, double lambda, const Texts& columns)
      : lambda_(lambda), symbols_(columns.alphabet().size()), starts_{0} {
    std::size_t size = 1;
    for (std::size_t level = 0; level < k; ++level, size *= symbols_) {
      starts_.push_back(starts_.back() + size);
    }
    strips_ = DenseStrips(size, columns.size());
    constexpr std::size_t batch = 64;
    parallel_for((columns.size() + batch - 1) / batch, [&](std::size_t b) {
      // Eight columns fill a cache line of the strips.
      for (std::size_t first = b * batch; first < std::min((b + 1) * batch, columns.size());
           first += 8) {
        const Texts some = columns.slice(first, 8);
        const AlignedDoubles rows = weigh(some);
        for (std::size_t f = 0; f < size; ++f) {
          for (std::size_t i = 0; i < some.size(); ++i) {
            strips_.at(f, first + i) = rows[i * size + f];
          }
        }
      }
    });
  }

  /// The squares leave out subsequences with a symbol that the columns' alphabet lacks.
  void operator()(const GramTile& tile) const {
    for (std::size_t first = 0; first < tile.rows.size(); first += strips_.height()) {
      const GramTile band = tile.slice(first, strips_.height());
      band.fill_with(0);
      strips_.add_products(weigh(band.rows).data(), band);
    }
  }

 private:
  [[nodiscard]] AlignedDoubles weigh(const Texts& texts) const {
    AlignedDoubles rows(texts.size() * strips_.features());
    std::vector<double> open(starts_.back());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      std::ranges::fill(open, 0.0);
      with_vectors(
          [&](auto bytes) { weigh<bytes>(texts[i], open.data(), &rows[i * strips_.features()]); });
    }
    return rows;
  }

  /// Level l of `open` weighs each subsequence of length l from its start to the next position. A
  /// symbol c adds each level to block c of the next, and the last to block c of the result.
  template <std::size_t Bytes>
  [[gnu::always_inline]] void weigh(WordView word, double* open, double* result) const {
    const std::size_t last = starts_.size() - 2;
    open[0] = lambda_;
    for (const Symbol symbol : word) {
      for (std::size_t level = last + 1; level-- > 0;) {
        const std::size_t size = starts_[level + 1] - starts_[level];
        double* from = open + starts_[level];
        if (symbol < symbols_) {
          double* to = (level == last ? result : from + size) + symbol * size;
          update<Bytes>(to, 1, from, level == last ? 1 : lambda_, size);
        }
        if (level > 0 && lambda_ != 1) {
          update<Bytes>(from, lambda_, from, 0, size);
        }
      }
    }
  }

  /// to = keep * to + factor * from
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void update(double* to, double keep, const double* from,
                                            double factor, std::size_t size) {
    using V = Vector<double, Bytes>;
    std::size_t i = 0;
    for (; i + Bytes / 8 <= size; i += Bytes / 8) {
      V& target = *reinterpret_cast<V*>(to + i);
      target = keep * target + factor * *reinterpret_cast<const V*>(from + i);
    }
    for (; i < size; ++i) {
      to[i] = keep * to[i] + factor * from[i];
    }
  }

  double lambda_;
  std::size_t symbols_;
  std::vector<std::size_t> starts_;  // of each level in `open`
  DenseStrips strips_;
};

/// The subsequence kernel through arrays where they pay, and by the `other` routes elsewhere.
struct DenseSubsequenceRoute {
  std::size_t k;
  double lambda;
  /// The dynamic program's nanoseconds for a pair of positions.
  double cell_cost;
  KernelRoutes other;

  /// Whether to weigh `strings` strings like these for the sake of `values` kernel values.
  [[nodiscard]] bool pays(const Texts& texts, double strings, double values) const {
    const auto symbols = static_cast<double>(texts.alphabet().size());
    const double size = std::pow(symbols, static_cast<double>(k));
    const double length = texts.mean_length();
    if (symbols < 2 || size > 2e6 || size * static_cast<double>(texts.size() + 32) > 2e8 ||
        size > std::max(64.0, 4 * subsequence_mass(static_cast<std::size_t>(length), k, 1))) {
      return false;
    }
    return strings * (size + length * (5 + 0.3 * size / symbols)) + values * 0.025 * size <
           values * (50 + cell_cost * length * length);
  }

  GramColumns operator()(const Texts& columns, std::size_t rows) const {
    if (columns.size() == 0) {
      return {[*this, none = other.real(columns, rows)](const GramTile& tile) {
        const auto count = static_cast<double>(tile.rows.size());
        if (pays(tile.rows, count, count)) {
          DenseSubsequenceColumns(k, lambda, tile.rows.slice(0, 0))(tile);
        } else {
          none.fill(tile);
        }
      }};
    }
    if (!pays(columns, static_cast<double>(rows + columns.size()),
              static_cast<double>(rows * columns.size()))) {
      return other.real(columns, rows);
    }
    const std::size_t symbols = columns.alphabet().size();
    return {[symbols, squares = (*this)(columns.slice(0, 0), rows),
             dense = std::make_shared<const DenseSubsequenceColumns>(k, lambda, columns)](
                const GramTile& tile) {
              (*dense)(tile);
              if (tile.squares != nullptr && tile.rows.alphabet().size() > symbols) {
                squares.fill({.rows = tile.rows, .squares = tile.squares});
              }
            },
            0.3 + 0.025 * std::pow(static_cast<double>(symbols), static_cast<double>(k))};
  }
};

}  // namespace langspan::detail
