#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/kernels/detail/multiply.hpp>

namespace langspan::detail {

/// The columns' dense features, in strips of a few columns that a product reads straight through.
class DenseStrips {
 public:
  DenseStrips() = default;
  DenseStrips(std::size_t features, std::size_t columns)
      : features_(features), values_((columns + strip - 1) / strip * strip * features) {}

  [[nodiscard]] std::size_t features() const { return features_; }
  /// How many rows to multiply at once.
  [[nodiscard]] std::size_t height() const {
    return std::clamp<std::size_t>(1'000'000 / (features_ + 1), 4, most_rows);
  }

  double& at(std::size_t feature, std::size_t column) {
    return values_[(column / strip * features_ + feature) * strip + column % strip];
  }

  /// Adds to the tile the products and squares of `rows`, which lie end to end.
  void add_products(const double* rows, const GramTile& tile) const {
    const std::size_t count = tile.rows.size();
    for (std::size_t i = 0; i < count && tile.squares != nullptr; ++i) {
      std::array<double, 4> sums{};
      for (std::size_t f = 0; f < features_; ++f) {
        sums[f % 4] += rows[i * features_ + f] * rows[i * features_ + f];
      }
      tile.squares[i] += (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    for (std::size_t first = 0; first < tile.width && features_ > 0; first += strip) {
      const std::size_t width = std::min(strip, tile.width - first);
      const double* columns = &values_[first * features_];
      if (width % 8 == 0) {
        multiply_add({count, features_, width, rows, features_, 1, columns, strip,
                      tile.values + first, tile.stride});
        continue;
      }
      // Whole vectors here too, so that every value is rounded alike.
      std::vector<double> block(count * strip);
      for (std::size_t i = 0; i < count; ++i) {
        std::copy_n(&tile.row(i)[first], width, &block[i * strip]);
      }
      multiply_add({count, features_, whole_vectors(width), rows, features_, 1, columns, strip,
                    block.data(), strip});
      for (std::size_t i = 0; i < count; ++i) {
        std::copy_n(&block[i * strip], width, &tile.row(i)[first]);
      }
    }
  }

 private:
  static constexpr std::size_t strip = 32;
  static constexpr std::size_t most_rows = 64;

  std::size_t features_ = 0;
  AlignedDoubles values_;
};

}  // namespace langspan::detail
