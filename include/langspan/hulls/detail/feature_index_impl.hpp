#pragma once

#include <algorithm>
#include <numeric>
#include <tuple>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/feature_index.hpp>

namespace langspan {

LANGSPAN_INLINE algebra::IntegerVector FeatureIndex::intern_row(const FeatureVector& vector,
                                                                Shape shape) {
  algebra::IntegerVector terms;
  list_terms(vector, shape, terms, [&](Feature::Key key) { return intern(key); });
  algebra::normalise(terms);
  return terms;
}

LANGSPAN_INLINE void FeatureIndex::find_terms(const FeatureVector& vector, Shape shape,
                                              FeatureIndex& unseen,
                                              algebra::IntegerVector& terms) const {
  list_terms(vector, shape, terms, [&](Feature::Key key) {
    const Column column = find(key);
    return column != algebra::no_column ? column : static_cast<Column>(size() + unseen.intern(key));
  });
}

LANGSPAN_INLINE void FeatureMatrix::import_row(algebra::IntegerVector row, const FeatureIndex& from,
                                               WordView renumbered) {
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

LANGSPAN_INLINE std::vector<algebra::Column> FeatureMatrix::used_columns() const {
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

LANGSPAN_INLINE void FeatureMatrix::arrange(std::span<const algebra::Column> columns) {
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

LANGSPAN_INLINE NameOrder::NameOrder(const Alphabet& alphabet)
    : sorted_(alphabet.size()), places_(alphabet.size()) {
  std::iota(sorted_.begin(), sorted_.end(), 0);
  std::ranges::sort(sorted_, {}, [&](Symbol symbol) {
    return std::pair(alphabet.name(symbol).size(), alphabet.name(symbol));
  });
  for (Symbol place = 0; place < sorted_.size(); ++place) {
    places_[sorted_[place]] = place;
  }
}

LANGSPAN_INLINE bool NameOrder::simpler(const Feature& a, const Feature& b) const {
  const auto kind = [](const Feature& f) {
    return std::tuple(f.symbols().size(), !FeatureIndex::is_constant(f), f.tag(), f.part());
  };
  const auto place = [&](Symbol symbol) { return is_mark(symbol) ? symbol : places_[symbol]; };
  if (kind(a) != kind(b)) {
    return kind(a) < kind(b);
  }
  return std::ranges::lexicographical_compare(a.symbols(), b.symbols(), {}, place, place);
}

}  // namespace langspan
