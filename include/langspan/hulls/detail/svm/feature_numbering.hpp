#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/detail/layout.hpp>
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
    // A place in a dense row costs a small part of what a feature in a list does.
    constexpr std::size_t places_a_feature = 32;
    made->lay_out(texts.alphabet().size(),
                  places_a_feature * listed / std::max<std::size_t>(texts.size(), 1));
    return made;
  }

  explicit InternedFeatures(AnyFeatureMap map) : map_(std::move(map)) {}

  [[nodiscard]] std::size_t size() const override { return keys_.size(); }
  [[nodiscard]] bool takes_unseen() const override { return !map_.traits().needs_whole_alphabet; }
  [[nodiscard]] Word key(std::uint32_t id) const override {
    return {keys_[id].begin(), keys_[id].end()};
  }

  void list(const Text& text, SparseRow& row) const override {
    const auto is_known = [&](Symbol symbol) { return symbol < symbols_; };
    if (layout_ && layout_->mass(text.size()) < INT32_MAX && std::ranges::all_of(text, is_known)) {
      list_by_counting(*layout_, text, row);
    } else {
      list_by_lookup(text, row);
    }
  }

 private:
  /// Prepares `list_by_counting`, if the map has a dense form in which no features share a place.
  void lay_out(std::size_t symbols, std::size_t most_places) {
    std::optional<DenseLayout> layout = DenseLayout::of(map_, symbols, most_places);
    if (!layout) {
      return;
    }
    std::size_t features = 0;
    for (const auto& part : map_.parts()) {
      for (const auto& counter : part->dense_counters(symbols)) {
        features += static_cast<std::size_t>(counter->size()) - counter->first_feature();
      }
    }
    std::vector<bool> unnumbered = layout->feature_places();
    if (std::cmp_not_equal(std::ranges::count(unnumbered, true), features)) {
      return;
    }

    for (std::uint32_t id = 0; id < size(); ++id) {
      places_.push_back(layout->place(Feature(keys_[id])));
      unnumbered[places_.back()] = false;
    }
    for (std::size_t place = 0; place < unnumbered.size(); ++place) {
      if (unnumbered[place]) {
        other_places_.push_back(place);
      }
    }
    symbols_ = symbols;
    layout_ = std::move(layout);
  }

  void list_by_counting(const DenseLayout& layout, WordView word, SparseRow& row) const {
    thread_local std::vector<std::uint32_t> scratch;
    scratch.assign(layout.stride(), 0);
    const std::span counts(scratch);
    layout.count({&word, 1}, counts.data());
    const auto numerator = [&](std::size_t place) {
      return static_cast<std::int32_t>(counts[place]);
    };

    row.ids.resize(size());
    std::size_t listed = 0;
    for (std::uint32_t id = 0; id < places_.size(); ++id) {
      row.ids[listed] = id;
      listed += counts[places_[id]] != 0 ? 1 : 0;
    }
    row.ids.resize(listed);
    row.values.resize(listed);

    const double denominator = counts[layout.denominator_place()];
    std::int64_t square = 0;  // at most the square of the mass
    for (std::size_t i = 0; i < listed; ++i) {
      const std::int64_t value = numerator(places_[row.ids[i]]);
      row.values[i] = static_cast<double>(value) / denominator;
      square += value * value;
    }
    for (const std::size_t place : other_places_) {
      square += std::int64_t{numerator(place)} * numerator(place);
    }
    row.square = static_cast<double>(square) / (denominator * denominator);
  }

  void list_by_lookup(const Text& text, SparseRow& row) const {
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

  AnyFeatureMap map_;
  Interner<std::uint32_t> keys_;
  /// For texts of the first `symbols_` symbols: each feature's place, and those of all the others.
  std::optional<DenseLayout> layout_;
  std::size_t symbols_ = 0;
  std::vector<std::size_t> places_;
  std::vector<std::size_t> other_places_;
};

}  // namespace langspan::detail
