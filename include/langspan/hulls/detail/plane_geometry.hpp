#pragma once

#include <langspan/algebra/row_space.hpp>
#include <langspan/hulls/detail/feature_index.hpp>

namespace langspan::detail {

/// A plane as a row space, with what its columns mean.
class PlaneGeometry {
 public:
  /// Refers to the alphabet. Rows that depend on earlier ones are dropped.
  PlaneGeometry(AnyFeatureMap feature_map, const Alphabet& symbols, Shape kind,
                FeatureMatrix matrix, algebra::PrimeField field)
      : map(std::move(feature_map)), alphabet(symbols), shape(kind), order(symbols), space(field) {
    // Elimination takes pivots from the highest columns. With the simplest features there, each
    // equation explains a feature by simpler ones, whatever order the examples came in. But a huge
    // matrix is tractable only while it stays sparse, which its order of arrival favours.
    std::vector<algebra::Column> columns = matrix.used_columns();
    const auto rank = static_cast<double>(matrix.rows.size());
    if (rank * rank * static_cast<double>(columns.size()) < 2e10) {
      std::ranges::sort(
          columns, [&](auto a, auto b) { return order.simpler(matrix.index[b], matrix.index[a]); });
    }
    matrix.arrange(columns);
    index = std::move(matrix.index);
    for (const algebra::IntegerVector& vector : matrix.rows) {
      space.insert(vector);
    }
  }

  /// A string's vector. Columns past those of the index are features that the plane never has.
  struct Point {
    FeatureIndex unseen;
    algebra::IntegerVector row;
    Integer denominator;
  };

  /// Reuses the point's storage, and leaves its row not normalised.
  void list_terms(const Text& text, Point& point) const {
    thread_local FeatureVector vector;
    map.features(text, vector);
    if (point.unseen.size() > 0) {
      point.unseen = {};
    }
    index.find_terms(vector, shape, point.unseen, point.row);
    point.denominator = vector.denominator();
  }

  [[nodiscard]] Point locate(const Text& text) const {
    Point point;
    list_terms(text, point);
    algebra::normalise(point.row);
    return point;
  }

  [[nodiscard]] bool is_absent(algebra::Column column) const { return column >= index.size(); }

  [[nodiscard]] Feature feature(algebra::Column column, const Point& point) const {
    return column < index.size() ? index[column] : point.unseen[column - index.size()];
  }

  /// The map's label, with a prime for each earlier part of the sum that uses the same one.
  [[nodiscard]] std::string label(const Feature& feature) const {
    if (FeatureIndex::is_constant(feature)) {
      return "1";
    }
    const std::string plain = map.label(feature, alphabet);
    std::string primes;
    std::vector<std::uint32_t> key(feature.key().begin(), feature.key().end());
    for (key[0] = 0; key[0] < feature.part(); ++key[0]) {
      if (index.find(key) != algebra::no_column && map.label(Feature(key), alphabet) == plain) {
        primes += '\'';
      }
    }
    return plain + primes;
  }

  AnyFeatureMap map;
  const Alphabet& alphabet;
  Shape shape;
  NameOrder order;
  FeatureIndex index;
  algebra::RowSpace space;
};

}  // namespace langspan::detail
