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
  algebra::IntegerVector intern_row(const FeatureVector& vector, Shape shape) {
    algebra::IntegerVector terms;
    list_terms(vector, shape, terms, [&](Feature::Key key) { return intern(key); });
    algebra::normalise(terms);
    return terms;
  }

  /// The same terms, not yet normalised. Feature i of `unseen` stands in column `size() + i`.
  void find_terms(const FeatureVector& vector, Shape shape, FeatureIndex& unseen,
                  algebra::IntegerVector& terms) const {
    list_terms(vector, shape, terms, [&](Feature::Key key) {
      const Column column = find(key);
      return column != algebra::no_column ? column
                                          : static_cast<Column>(size() + unseen.intern(key));
    });
  }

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
  void import_row(algebra::IntegerVector row, const FeatureIndex& from, WordView renumbered) {
    std::vector<std::uint32_t> key;
    for (auto& term : row) {
      const Feature feature = from[term.column];
      key.assign({feature.part(), feature.tag()});
      for (const Symbol symbol : feature.symbols()) {
        key.push_back(is_mark(symbol) ? symbol : renumbered[symbol]);
      }
      term.column = index.intern(key);
    }
    algebra::normalise(row);
    rows.push_back(std::move(row));
  }

  /// The columns that are not all zero.
  [[nodiscard]] std::vector<algebra::Column> used_columns() const {
    std::vector<bool> used(index.size());
    for (const algebra::IntegerVector& row : rows) {
      for (const auto& term : row) {
        used[term.column] = true;
      }
    }
    std::vector<algebra::Column> columns;
    for (algebra::Column column = 0; column < used.size(); ++column) {
      if (used[column]) {
        columns.push_back(column);
      }
    }
    return columns;
  }

  /// Keeps these columns, in this order. The others are all zero.
  void arrange(std::span<const algebra::Column> columns) {
    FeatureIndex arranged;
    std::vector<algebra::Column> moved(index.size());
    for (const algebra::Column column : columns) {
      moved[column] = arranged.intern(index[column].key());
    }
    for (algebra::IntegerVector& row : rows) {
      for (auto& term : row) {
        term.column = moved[term.column];
      }
      algebra::normalise(row);
    }
    index = std::move(arranged);
  }
};

/// Orders symbols by name, shorter names first, so that numbers come in their natural order.
class NameOrder {
 public:
  explicit NameOrder(const Alphabet& alphabet)
      : sorted_(alphabet.size()), places_(alphabet.size()) {
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::ranges::sort(sorted_, {}, [&](Symbol symbol) {
      return std::pair(alphabet.name(symbol).size(), alphabet.name(symbol));
    });
    for (Symbol place = 0; place < sorted_.size(); ++place) {
      places_[sorted_[place]] = place;
    }
  }

  [[nodiscard]] const Word& symbols() const { return sorted_; }

  /// The order in which people would list features. It does not depend on the symbols' numbers.
  [[nodiscard]] bool simpler(const Feature& a, const Feature& b) const {
    const auto kind = [](const Feature& f) {
      return std::tuple(f.symbols().size(), !FeatureIndex::is_constant(f), f.tag(), f.part());
    };
    const auto place = [&](Symbol symbol) { return is_mark(symbol) ? symbol : places_[symbol]; };
    if (kind(a) != kind(b)) {
      return kind(a) < kind(b);
    }
    return std::ranges::lexicographical_compare(a.symbols(), b.symbols(), {}, place, place);
  }

 private:
  Word sorted_;
  Word places_;
};

}  // namespace langspan
