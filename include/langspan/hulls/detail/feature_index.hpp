#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include <langspan/algebra/sparse.hpp>
#include <langspan/core/hash.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// An affine plane holds the examples' combinations whose weights sum to 1, as in the paper. A
/// linear one holds all their combinations, and so passes through the origin.
enum class Shape : std::uint8_t { affine, linear };

inline constexpr Limit feature_limit{.what = "distinct features in the examples",
                                     .most = 20'000'000,
                                     .advice = "use a smaller k, or a kernel with fewer features"};

/// Numbers features as the columns of a matrix. An affine plane is a linear one with one more
/// feature, `constant`, whose value is always 1; a row may then be scaled to whole numbers.
class FeatureIndex {
 public:
  using Column = algebra::Column;
  static constexpr std::array<std::uint32_t, 2> constant{UINT32_MAX, 0};

  static bool is_constant(const Feature& feature) { return feature.part() == constant[0]; }

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] Feature operator[](std::size_t column) const { return Feature(keys_[column]); }
  /// The column, or `no_column`.
  [[nodiscard]] Column find(Feature::Key key) const { return keys_.find(key); }

  Column intern(Feature::Key key) {
    const Column column = keys_.intern(key);
    feature_limit.require(size());
    return column;
  }

  /// The vector times its denominator. The index gains the features that it lacks.
  algebra::IntegerVector intern_row(const FeatureVector& vector, Shape shape);

  /// The same terms, not yet normalised. Feature i of `unseen` stands in column `size() + i`.
  void find_terms(const FeatureVector& vector, Shape shape, FeatureIndex& unseen,
                  algebra::IntegerVector& terms) const;

 private:
  template <std::invocable<Feature::Key> ColumnOf>
  static void list_terms(const FeatureVector& vector, Shape shape, algebra::IntegerVector& terms,
                         ColumnOf column_of) {
    const std::size_t first = shape == Shape::affine ? 1 : 0;
    terms.resize(first + vector.size());
    if (shape == Shape::affine) {
      terms[0] = {column_of(constant), vector.denominator()};
    }
    for (std::size_t i = 0; i < vector.size(); ++i) {
      terms[first + i].column = column_of(vector.feature(i).key());
      terms[first + i].value = vector.numerator(i);
    }
  }

  Interner<std::uint32_t> keys_;
};

/// Vectors with the features that their columns stand for.
struct FeatureMatrix {
  FeatureIndex index;
  std::vector<algebra::IntegerVector> rows;

  /// Adds a row of another index, whose symbol s is `renumbered[s]` here.
  void import_row(algebra::IntegerVector row, const FeatureIndex& from, WordView renumbered);

  /// The columns that are not all zero.
  [[nodiscard]] std::vector<algebra::Column> used_columns() const;

  /// Keeps these columns, in this order. The others are all zero.
  void arrange(std::span<const algebra::Column> columns);
};

/// Orders symbols by name, shorter names first, so that numbers come in their natural order.
class NameOrder {
 public:
  explicit NameOrder(const Alphabet& alphabet);

  [[nodiscard]] const Word& symbols() const { return sorted_; }

  /// The order in which people would list features. It does not depend on the symbols' numbers.
  [[nodiscard]] bool simpler(const Feature& a, const Feature& b) const;

 private:
  Word sorted_;
  Word places_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/feature_index_impl.hpp>
#endif
