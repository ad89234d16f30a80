#pragma once

#include <string>
#include <vector>

#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/maps/detail/whole_alphabet.hpp>

namespace langspan::detail {

/// What the columns of a plane's matrix mean.
class PlaneColumns {
 public:
  /// Refers to the alphabet.
  PlaneColumns(AnyFeatureMap feature_map, const Alphabet& symbols, Shape kind)
      : map(std::move(feature_map)), alphabet(symbols), shape(kind), order(symbols) {}

  /// A string's vector. Columns past those of the index are features that the plane never has.
  struct Point {
    FeatureIndex unseen;
    algebra::IntegerVector row;
    Integer denominator;
  };

  /// Reuses the point's storage, and leaves its row not normalised.
  void list_terms(const Text& text, Point& point) const {
    thread_local FeatureVector vector;
    map.features(within(alphabet, text), vector);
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
};

}  // namespace langspan::detail
