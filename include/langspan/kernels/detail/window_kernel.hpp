#pragma once

// The gapped and mismatch kernels, from the number of places in which two windows match.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/kernels/detail/window_index.hpp>
#include <langspan/kernels/detail/window_lanes.hpp>
#include <langspan/maps/detail/to_double.hpp>
#include <langspan/maps/gapped.hpp>
#include <langspan/maps/mismatch.hpp>

namespace langspan::detail {

/// By the number of places in which two windows match, how many features they share.
using WindowWeights = std::vector<Integer>;

inline WindowWeights window_weights(const Gapped& map, std::size_t /*symbols*/) {
  WindowWeights weights(map.g() + 1);
  for (std::size_t matches = 0; matches <= map.g(); ++matches) {
    weights[matches] = binomial(matches, map.g() - map.m());
  }
  return weights;
}

/// A common neighbour differs from both windows in some places where they match and some where
/// they do not. In each of the other places it sides with the first window or the second.
inline WindowWeights window_weights(const Mismatch& map, std::size_t symbols) {
  const auto choices = [&](std::size_t places, std::size_t changed, std::size_t taken) {
    return binomial(places, changed) *
           pow(Integer(symbols - std::min(symbols, taken)), static_cast<unsigned>(changed));
  };
  WindowWeights weights(map.k() + 1);
  for (std::size_t matches = 0; matches <= map.k(); ++matches) {
    const std::size_t differences = map.k() - matches;
    for (std::size_t agreed = 0; agreed <= std::min(matches, map.m()); ++agreed) {
      for (std::size_t third = 0; third <= std::min(differences, map.m() - agreed); ++third) {
        const std::size_t sided = differences - third;
        const std::size_t spare = map.m() - agreed - third;
        std::uint64_t sidings = 0;
        for (std::size_t first = sided - std::min(sided, spare); first <= std::min(sided, spare);
             ++first) {
          sidings += binomial(sided, first);
        }
        if (sidings > 0) {
          weights[matches] +=
              choices(matches, agreed, 1) * choices(differences, third, 2) * sidings;
        }
      }
    }
  }
  return weights;
}

/// How many pairs of windows match in 0, 1, 2… places.
inline std::vector<std::uint64_t> window_matches(WordView s, WordView t, std::size_t length) {
  std::vector<std::uint64_t> pairs(length + 1);
  const auto diagonal = [&](WordView x, WordView y) {
    std::size_t matches = 0;
    for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) {
      matches += x[i] == y[i] ? 1 : 0;
      if (i + 1 >= length) {
        ++pairs[matches];
        matches -= x[i + 1 - length] == y[i + 1 - length] ? 1 : 0;
      }
    }
  };
  for (std::size_t shift = 0; shift + length <= s.size(); ++shift) {
    diagonal(s.subspan(shift), t);
  }
  for (std::size_t shift = 1; shift + length <= t.size(); ++shift) {
    diagonal(s, t.subspan(shift));
  }
  return pairs;
}

inline Integer exact_window_kernel(WordView s, WordView t, const WindowWeights& weights) {
  exact_pair_work_limit.require(s.size() * t.size());
  const std::vector<std::uint64_t> pairs = window_matches(s, t, weights.size() - 1);
  return std::inner_product(weights.begin(), weights.end(), pairs.begin(), Integer(0));
}

/// A kernel that sums a weight over all pairs of windows. Each tile takes the route that should be
/// fastest for it; all give the same whole numbers. Times are rough, and in nanoseconds.
class WindowColumns {
 public:
  enum class Route : std::uint8_t { pairs, lanes, index };

  /// Refers to the columns.
  WindowColumns(WindowWeights weights, const Texts& columns)
      : columns_(columns), length_(weights.size() - 1) {
    for (const Integer& weight : weights) {
      weights_.push_back(to_double(weight, 1));
    }
    // Newton's differences give the weight as a sum, over j, of a multiple of C(matches, j).
    while (!weights.empty()) {
      by_set_size_.push_back(to_double(weights[0], 1));
      std::adjacent_difference(weights.begin(), weights.end(), weights.begin());
      weights.erase(weights.begin());
    }
    while (by_set_size_.size() > 1 && by_set_size_.back() == 0) {
      by_set_size_.pop_back();
    }
  }

  void operator()(const GramTile& tile) const {
    if (tile.width > 0) {
      fill(plan(tile.rows, columns_.slice(0, tile.width)).route, columns_, tile);
    }
    for (std::size_t i = 0; tile.squares != nullptr && i < tile.rows.size(); ++i) {
      const Texts own = tile.rows.slice(i, 1);
      fill(plan(own, own).route, own, {own, 1, tile.squares + i, 1});
    }
  }

  struct Plan {
    Route route;
    double cost;
  };

  [[nodiscard]] Plan plan(const Texts& rows, const Texts& columns) const {
    const auto height = static_cast<double>(rows.size());
    const double down = rows.mean_length() * height;
    const double across = columns.mean_length() * static_cast<double>(columns.size());
    std::size_t longest = 0;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      longest = std::max(longest, columns[j].size());
    }
    const std::size_t symbols = symbols_of(rows);

    const double codes = std::pow(symbols, by_set_size_.size() - 1);
    double by_index = codes <= WindowIndex::most_codes && down < 0x1p29 ? codes / 2 : HUGE_VAL;
    const double chance = by_index < HUGE_VAL ? match_chance(rows) : 0;
    for (std::size_t size = 0; size < by_set_size_.size(); ++size) {
      const double links = std::min(height, down * std::pow(chance, size));
      if (std::abs(by_set_size_[size]) > 0x1p24) {  // sums of both signs could lose digits
        by_index = HUGE_VAL;
      } else if (by_set_size_[size] != 0) {
        by_index +=
            static_cast<double>(binomial(length_, size)) * (8 * down + (2 + links) * across);
      }
    }
    const double by_lanes =
        WindowLanes(weights_).cost(down, columns.size(), columns.mean_length(), longest, symbols);
    return std::ranges::min({Plan{Route::pairs, 1.5 * down * across}, Plan{Route::lanes, by_lanes},
                             Plan{Route::index, by_index}},
                            {}, &Plan::cost);
  }

  void fill(Route route, const Texts& columns, const GramTile& tile) const {
    if (route == Route::index) {
      fill_by_index(columns, tile);
      return;
    }
    std::size_t longest = 0;
    for (std::size_t j = 0; j < tile.width; ++j) {
      longest = std::max(longest, columns[j].size());
    }
    for (std::size_t i = 0; i < tile.rows.size(); ++i) {
      pair_work_limit.require(tile.rows[i].size() * longest);
      for (std::size_t j = 0; route == Route::pairs && j < tile.width; ++j) {
        const std::vector<std::uint64_t> pairs = window_matches(tile.rows[i], columns[j], length_);
        tile.row(i)[j] = std::inner_product(pairs.begin(), pairs.end(), weights_.begin(), 0.0);
      }
    }
    if (route == Route::lanes) {
      WindowLanes(weights_).fill(columns, tile, symbols_of(tile.rows));
    }
  }

 private:
  [[nodiscard]] std::size_t symbols_of(const Texts& rows) const {
    return std::max(rows.alphabet().size(), columns_.alphabet().size());
  }

  /// How often two symbols are the same, judged from some that lie a fixed distance apart.
  static double match_chance(const Texts& texts) {
    constexpr std::size_t distance = 17;
    double same = 1;
    auto tried = static_cast<double>(texts.alphabet().size() + 1);
    for (std::size_t i = 0; i < texts.size() && tried < 20'000; ++i) {
      const WordView word = texts[i];
      for (std::size_t at = distance; at < std::min<std::size_t>(word.size(), 2000);
           ++at, ++tried) {
        same += word[at] == word[at - distance] ? 1 : 0;
      }
    }
    return same / tried;
  }

  void fill_by_index(const Texts& columns, const GramTile& tile) const {
    GramTile values = tile;
    values.squares = nullptr;
    values.fill_with(0);
    for (std::size_t first = 0; first < tile.rows.size(); first += WindowIndex::most_rows) {
      const GramTile band = tile.slice(first, WindowIndex::most_rows);
      WindowIndex index(band.rows, columns.slice(0, tile.width), length_, symbols_of(tile.rows),
                        by_set_size_.size() - 1);
      for (std::size_t size = 0; size < by_set_size_.size(); ++size) {
        if (by_set_size_[size] != 0) {
          for_each_place_set(length_, size, [&](auto places) { index.count_pairs(places); });
          index.add_to(band, by_set_size_[size]);
        }
      }
    }
  }

  Texts columns_;
  std::size_t length_;
  std::vector<double> weights_;
  std::vector<double> by_set_size_;
};

template <class Map>
concept WindowMap = requires(const Map& map) { window_weights(map, 0); };

/// `listed` prepares columns from a list of features, which pays over a large alphabet. A window
/// has `features` of them, or infinitely many if they are not to be listed.
template <WindowMap Map>
KernelRoutes window_routes(const Map& map,
                           const std::function<GramColumns(const Texts&)>& listed = {},
                           double features = HUGE_VAL) {
  const auto real = [=](const Texts& columns, std::size_t rows) -> GramColumns {
    const std::size_t symbols = columns.alphabet().size();
    const WindowColumns windows(window_weights(map, symbols), columns);
    const Texts band = columns.slice(0, std::clamp<std::size_t>(rows / 6, 32, 1024));
    const WindowColumns::Plan plan = windows.plan(band, columns);
    const double cost = plan.cost / static_cast<double>(band.size() * columns.size() + 1);

    const auto width = static_cast<double>(columns.size());
    const auto height = static_cast<double>(rows);
    const double each = features * columns.mean_length();
    if (width > 0 && each * width < 5e7 && 200 * each * (width + height) < cost * width * height) {
      return listed(columns);
    }
    return {windows, cost, plan.route == WindowColumns::Route::index ? band.size() : 32};
  };
  const auto exact = [map](const Texts& columns, std::size_t /*rows*/) -> ExactColumns {
    return [columns, weights = window_weights(map, columns.alphabet().size())](
               const Text& text, std::span<Rational> row) {
      for (std::size_t j = 0; j < row.size(); ++j) {
        row[j] = exact_window_kernel(text, columns[j], weights);
      }
    };
  };
  return {real, exact};
}

}  // namespace langspan::detail
