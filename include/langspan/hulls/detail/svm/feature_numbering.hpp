#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/detail/to_double.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

/// A string's features by number, each once.
struct SparseRow {
  Buffer<std::uint32_t> ids;
  Buffer<double> values;
  /// The squared length of the whole vector, features without a number included.
  double square = 0;

  [[nodiscard]] double dot(std::span<const double> dense) const {
    return std::transform_reduce(ids.begin(), ids.end(), values.begin(), 0.0, std::plus{},
                                 [&](std::uint32_t id, double value) { return dense[id] * value; });
  }

  void add_to(std::span<double> dense, double factor) const {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      dense[ids[i]] += factor * values[i];
    }
  }

  /// What makes the vector's length 1, or 0 if it has none.
  [[nodiscard]] double inverse_norm() const { return square > 0 ? 1 / std::sqrt(square) : 0; }
};

/// Gives a map's features places in an array.
class FeatureNumbering {
 public:
  FeatureNumbering() = default;
  FeatureNumbering(const FeatureNumbering&) = delete;
  FeatureNumbering& operator=(const FeatureNumbering&) = delete;
  virtual ~FeatureNumbering() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  /// False if it cannot list a text with symbols outside the alphabet that it was made for.
  [[nodiscard]] virtual bool takes_unseen() const = 0;
  virtual void list(const Text& text, SparseRow& row) const = 0;
  /// The key of a `Feature`.
  [[nodiscard]] virtual Word key(std::uint32_t id) const = 0;
};

/// For any map: the features that some strings have, in order of arrival.
class InternedFeatures final : public FeatureNumbering {
 public:
  /// Null if the strings have too many.
  static std::unique_ptr<FeatureNumbering> of(const AnyFeatureMap& map, const Texts& texts) {
    constexpr std::size_t most_listed = 100'000'000;
    constexpr std::size_t most_distinct = 5'000'000;
    auto made = std::make_unique<InternedFeatures>(map);
    FeatureVector vector;
    std::size_t listed = 0;
    try {
      for (std::size_t i = 0; i < texts.size(); ++i) {
        map.features(texts[i], vector);
        listed += vector.size();
        // After a few strings, their rate tells whether all will fit.
        if (listed / std::max<std::size_t>(i + 1, 16) * texts.size() > most_listed ||
            made->size() > most_distinct) {
          return nullptr;
        }
        for (std::size_t f = 0; f < vector.size(); ++f) {
          made->keys_.intern(vector.feature(f).key());
        }
      }
    } catch (const LimitError&) {
      return nullptr;
    }
    return made;
  }

  explicit InternedFeatures(AnyFeatureMap map) : map_(std::move(map)) {}

  [[nodiscard]] std::size_t size() const override { return keys_.size(); }
  [[nodiscard]] bool takes_unseen() const override { return !map_.traits().needs_whole_alphabet; }
  [[nodiscard]] Word key(std::uint32_t id) const override {
    return {keys_[id].begin(), keys_[id].end()};
  }

  void list(const Text& text, SparseRow& row) const override {
    FeatureVector vector;
    map_.features(text, vector);
    Interner<std::uint32_t> others;
    std::vector<std::pair<std::size_t, double>> terms;
    for (std::size_t i = 0; i < vector.size(); ++i) {
      const Feature::Key feature = vector.feature(i).key();
      const std::uint32_t id = keys_.find(feature);
      terms.emplace_back(id != no_symbol ? id : size() + others.intern(feature),
                         to_double(vector.numerator(i), vector.denominator()));
    }
    std::ranges::sort(terms);

    row = {};
    double sum = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      sum += terms[i].second;
      if (i + 1 == terms.size() || terms[i + 1].first != terms[i].first) {
        if (terms[i].first < size()) {
          row.ids.push_back(static_cast<std::uint32_t>(terms[i].first));
          row.values.push_back(sum);
        }
        row.square += std::pow(std::exchange(sum, 0), 2);
      }
    }
  }

 private:
  AnyFeatureMap map_;
  Interner<std::uint32_t> keys_;
};

}  // namespace langspan::detail
