#pragma once

#include <map>
#include <vector>

#include <langspan/core/strings.hpp>
#include <langspan/hulls/detail/feature_index.hpp>

namespace langspan::testing {

/// SPAN by textbook elimination over the rationals.
class SlowSpan {
 public:
  explicit SlowSpan(AnyFeatureMap map, Shape shape = Shape::affine)
      : map_(std::move(map)), shape_(shape) {}

  bool add(const std::string& string) {
    Row row = residual(string);
    return !row.empty() && rows_.emplace(row.begin()->first, row).second;
  }
  bool accepts(const std::string& string) { return residual(string).empty(); }
  [[nodiscard]] std::size_t rank() const { return rows_.size(); }

 private:
  using Row = std::map<Word, Rational>;

  Row residual(const std::string& string) {
    const Word word = encode(string, alphabet_);
    FeatureVector vector;
    map_.features({word, alphabet_}, vector);
    Row row{{Word{}, shape_ == Shape::affine ? 1 : 0}};
    for (std::size_t i = 0; i < vector.size(); ++i) {
      const auto key = vector.feature(i).key();
      row[Word(key.begin(), key.end())] += Rational(vector.numerator(i), vector.denominator());
    }
    for (const auto& [pivot, other] : rows_) {
      if (const Rational factor = row[pivot] / other.at(pivot); factor != 0) {
        for (const auto& [key, value] : other) {
          row[key] -= factor * value;
        }
      }
    }
    std::erase_if(row, [](const auto& entry) { return entry.second == 0; });
    return row;
  }

  AnyFeatureMap map_;
  Shape shape_;
  Alphabet alphabet_;
  std::map<Word, Row> rows_;
};

}  // namespace langspan::testing
