#pragma once

// Views and hulls by their definitions.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <langspan/hulls/bounds_options.hpp>
#include <langspan/maps/feature_map.hpp>

#include "hulls/support.hpp"

namespace langspan::testing::hulls {

using SlowView = std::function<Lines(const std::string&)>;
/// By feature, without zeros.
using Point = std::map<Word, Rational>;
using PointOf = std::function<Point(const std::string&)>;
using Acceptor = std::function<bool(const std::string&)>;

inline Rational value_in(const Point& point, const Word& feature) {
  return point.contains(feature) ? point.at(feature) : Rational(0);
}

/// The sum of the map over the view's pieces.
inline Point slow_point(const SlowView& view, const AnyFeatureMap& map, const std::string& string) {
  Alphabet alphabet;
  encode("abc#V", alphabet);
  Point point;
  FeatureVector vector;
  for (const std::string& piece : view(string)) {
    const Word word = encode(piece, alphabet);
    map.features({word, alphabet}, vector);
    for (std::size_t i = 0; i < vector.size(); ++i) {
      const auto key = vector.feature(i).key();
      point[Word(key.begin(), key.end())] += fraction(vector.numerator(i), vector.denominator());
    }
  }
  std::erase_if(point, [](const auto& entry) { return entry.second == 0; });
  return point;
}

/// Rows in echelon form, which take only whole multiples of each other if `whole`.
struct SlowRows {
  bool whole = false;
  std::map<Word, Point> rows{};

  /// Returns what is left when the first entry cannot be made zero.
  [[nodiscard]] Point reduced(Point row) const {
    while (!row.empty() && rows.contains(row.begin()->first)) {
      const Point& pivot = rows.at(row.begin()->first);
      Rational times = row.begin()->second / pivot.begin()->second;
      times = whole ? Rational(numerator(times) / denominator(times)) : times;
      if (times == 0) {
        break;
      }
      for (const auto& [feature, value] : pivot) {
        row[feature] -= times * value;
      }
      std::erase_if(row, [](const auto& entry) { return entry.second == 0; });
    }
    return row;
  }

  /// With whole multiples, this is Euclid's algorithm.
  void insert(Point row) {
    for (row = reduced(row); !row.empty(); row = reduced(row)) {
      std::swap(rows[row.begin()->first], row);
    }
  }
};

inline Acceptor slow_combinations(const Lines& examples, const PointOf& point_of, bool whole) {
  const auto affine = [point_of](const std::string& string) {
    Point point = point_of(string);
    point[Word{}] = 1;
    return point;
  };
  SlowRows rows{.whole = whole};
  for (const std::string& example : examples) {
    rows.insert(affine(example));
  }
  return [rows, affine](const std::string& string) { return rows.reduced(affine(string)).empty(); };
}

inline Acceptor slow_support(const Lines& examples, const PointOf& point_of) {
  Point seen;
  for (const std::string& example : examples) {
    seen.merge(point_of(example));
  }
  return [seen, point_of](const std::string& string) {
    return std::ranges::all_of(point_of(string),
                               [&](const auto& entry) { return seen.contains(entry.first); });
  };
}

inline Acceptor slow_bounds(const Lines& examples, const PointOf& point_of, BoundsOptions options) {
  const auto points_of = [=](const std::string& string) {
    std::vector<Point> points;
    for (std::size_t end = options.prefixes ? 0 : string.size(); end <= string.size(); ++end) {
      points.push_back(point_of(string.substr(0, end)));
    }
    return points;
  };
  std::vector<std::pair<Point, bool>> seen;
  std::set<Word> features{Word{}};  // the empty key stands for zero
  for (const std::string& example : examples) {
    for (const Point& point : points_of(example)) {
      seen.emplace_back(point, example.size() <= options.attained_within);
      for (const auto& entry : point) {
        features.insert(entry.first);
      }
    }
  }

  std::map<std::pair<Word, Word>, Rational> bounds;
  for (const Word& plus : features) {
    for (const Word& minus : features) {
      std::set<std::pair<Rational, bool>> attained;
      for (const auto& [point, is_short] : seen) {
        attained.emplace(value_in(point, plus) - value_in(point, minus), is_short);
      }
      if (attained.rbegin()->second && (options.differences || plus.empty() || minus.empty())) {
        bounds[{plus, minus}] = attained.rbegin()->first;
      }
    }
  }

  const auto within = [features, bounds](const Point& point) {
    const auto known = [&](const auto& entry) { return features.contains(entry.first); };
    return std::ranges::all_of(point, known) && std::ranges::all_of(bounds, [&](const auto& bound) {
             return value_in(point, bound.first.first) - value_in(point, bound.first.second) <=
                    bound.second;
           });
  };
  return [=](const std::string& string) { return std::ranges::all_of(points_of(string), within); };
}

}  // namespace langspan::testing::hulls
