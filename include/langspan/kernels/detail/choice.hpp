#pragma once

// Whether to list features or run a dynamic program, by which should take less time on the strings
// at hand. Times here are rough, and in nanoseconds.

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>

#include <langspan/kernels/detail/exact_listed.hpp>
#include <langspan/kernels/detail/listed.hpp>
#include <langspan/maps/detail/to_double.hpp>

namespace langspan::detail {

using MapPart = std::shared_ptr<const AnyFeatureMap::Part>;

inline GramColumns pairwise_columns(const RealPair& kernel, const Texts& columns, double cost) {
  return {[=](const GramTile& tile) {
            for (std::size_t i = 0; i < tile.rows.size(); ++i) {
              for (std::size_t j = 0; j < tile.width; ++j) {
                tile.row(i)[j] = kernel(tile.rows[i], columns[j]);
              }
              if (tile.squares != nullptr) {
                tile.squares[i] = kernel(tile.rows[i], tile.rows[i]);
              }
            }
          },
          cost};
}

inline ExactColumns exact_pairwise_columns(const ExactPair& kernel, const Texts& columns) {
  return [=](const Text& text, std::span<Rational> row) {
    for (std::size_t j = 0; j < row.size(); ++j) {
      row[j] = kernel(text, columns[j]);
    }
  };
}

inline ExactColumns exact_listed_columns(const MapPart& map, const Texts& columns) {
  return [listed = std::make_shared<const ExactListedColumns>(map, columns)](
             const Text& text, std::span<Rational> row) { (*listed)(text, row); };
}

/// A kernel that can be computed both ways.
struct TwoWays {
  MapPart map;
  FeatureLister lister;
  /// How many features a string of that length has, over that many symbols.
  std::function<double(double length, double symbols)> features;
  /// The program's time for a pair of positions.
  double cell_cost;
  std::function<GramColumns(const Texts&, double cost)> program;
  ExactPair exact_program;

  [[nodiscard]] double listing_cost(double length, std::size_t symbols) const {
    const auto size = static_cast<double>(std::max<std::size_t>(symbols, 1));
    const double count = features(length, size);
    return count > 2e7 ? HUGE_VAL : count * (25 + 2 * length / size);
  }

  [[nodiscard]] bool should_list(const Texts& columns, std::size_t rows, double cell) const {
    const std::size_t symbols = columns.alphabet().size();
    double entries = 0;
    double listing = 0;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const auto length = static_cast<double>(columns[j].size());
      entries += features(length, static_cast<double>(symbols));
      listing += listing_cost(length, symbols);
    }
    const auto height = static_cast<double>(rows);
    const auto width = static_cast<double>(columns.size());
    const double length = columns.mean_length();
    return width > 0 && entries < 1e8 &&
           listing * (1 + height / width) + 0.05 * entries * height <
               cell * length * length * height * width;
  }

  [[nodiscard]] GramColumns real(const Texts& columns, std::size_t rows) const {
    const double length = columns.mean_length();
    const GramColumns by_program = program(columns, 20 + cell_cost * length * length);
    const bool listed = should_list(columns, rows, cell_cost);
    const GramColumns by_listing = listed_columns(lister, listed ? columns : columns.slice(0, 0));
    // Rows may be much longer than the columns, or be wanted for their squares alone.
    return {[=, *this](const GramTile& tile) {
              double listing = 0;
              double cells = 0;
              for (std::size_t i = 0; i < tile.rows.size(); ++i) {
                const auto n = static_cast<double>(tile.rows[i].size());
                listing += listing_cost(n, tile.rows.alphabet().size());
                cells += n * (length * static_cast<double>(tile.width) +
                              (tile.squares == nullptr ? 0 : n));
              }
              const double bias = listed ? 100 : 1;
              const bool list = (listed || tile.width == 0) && listing < bias * cell_cost * cells;
              (list ? by_listing : by_program).fill(tile);
            },
            listed ? by_listing.cost : by_program.cost};
  }

  [[nodiscard]] ExactColumns exact(const Texts& columns, std::size_t rows) const {
    ExactColumns by_program = exact_pairwise_columns(exact_program, columns);
    if (!should_list(columns, rows, 20 * cell_cost)) {
      return by_program;
    }
    return [=, *this, by_listing = exact_listed_columns(map, columns)](const Text& text,
                                                                       std::span<Rational> row) {
      const double cost = listing_cost(static_cast<double>(text.size()), text.alphabet().size());
      (cost < 1e8 ? by_listing : by_program)(text, row);
    };
  }

  [[nodiscard]] KernelRoutes routes() const {
    return {std::bind_front(&TwoWays::real, *this), std::bind_front(&TwoWays::exact, *this)};
  }
};

}  // namespace langspan::detail
