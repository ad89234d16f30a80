#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

inline constexpr Limit exact_features_limit{
    .what = "features of all the columns of an exact Gram matrix, counted once for each string",
    .most = 50'000'000,
    .advice = "use fewer strings as columns, or a smaller k"};

/// Exact kernel values from listed features, through an inverted index.
class ExactListedColumns {
 public:
  using Part = std::shared_ptr<const AnyFeatureMap::Part>;

  ExactListedColumns(Part map, const Texts& columns) : map_(std::move(map)) {
    FeatureVector vector;
    std::size_t entries = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      vector.clear();
      map_->features(columns[column], vector);
      exact_features_limit.require(entries += vector.size());
      denominators_.push_back(vector.denominator());
      for (std::size_t i = 0; i < vector.size(); ++i) {
        const std::uint32_t id = ids_.intern(vector.feature(i).key());
        holders_.resize(ids_.size());
        if (holders_[id].empty() || holders_[id].back().first != column) {
          holders_[id].emplace_back(column, 0);
        }
        holders_[id].back().second += vector.numerator(i);
      }
    }
  }

  void operator()(const Text& text, std::span<Rational> row) const {
    FeatureVector vector;
    map_->features(text, vector);
    std::vector<Integer> sums(denominators_.size());
    Integer term;
    for (std::size_t i = 0; i < vector.size(); ++i) {
      if (const std::uint32_t id = ids_.find(vector.feature(i).key()); id != no_symbol) {
        for (const auto& [column, value] : holders_[id]) {
          if (column >= row.size()) {
            break;
          }
          sums[column] += multiply(term, value, vector.numerator(i));
        }
      }
    }
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = Rational(sums[column], denominators_[column] * vector.denominator());
    }
  }

 private:
  Part map_;
  Interner<std::uint32_t> ids_;
  std::vector<std::vector<std::pair<std::size_t, Integer>>> holders_;
  std::vector<Integer> denominators_;
};

}  // namespace langspan::detail
