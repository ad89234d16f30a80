#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <langspan/hulls/detail/figure.hpp>
#include <langspan/hulls/detail/svm/window_features.hpp>

namespace langspan::detail {

/// The normal of a half-space as one weight for each feature, so that a string takes one pass.
class FeatureWeights {
 public:
  using Weighted = std::pair<double, std::uint32_t>;

  /// Refers to the map and the alphabet of the support strings.
  FeatureWeights(const AnyFeatureMap& map, std::unique_ptr<FeatureNumbering> features,
                 const Texts& support, std::span<const double> coefficients, bool normalized)
      : map_(&map),
        alphabet_(&support.alphabet()),
        features_(std::move(features)),
        weights_(features_->size()),
        normalized_(normalized) {
    SparseRow row;
    for (std::size_t i = 0; i < support.size(); ++i) {
      features_->list(support[i], row);
      row.add_to(weights_, coefficients[i] * scale(row));
    }
    heaviest_ = extremes(32, 1);
  }

  [[nodiscard]] bool takes_unseen() const { return features_->takes_unseen(); }

  /// `row` is working space.
  [[nodiscard]] double value(const Text& text, SparseRow& row) const {
    features_->list(text, row);
    return row.dot(weights_) * scale(row);
  }

  /// The features whose weight, times `sign`, is greatest and positive, with that product.
  [[nodiscard]] std::vector<Weighted> extremes(std::size_t count, double sign) const {
    std::vector<Weighted> best;
    for (std::uint32_t id = 0; id < weights_.size(); ++id) {
      keep_if_among(best, count, {sign * weights_[id], id});
    }
    return best;
  }

  [[nodiscard]] std::string label(std::uint32_t id) const {
    const Word key = features_->key(id);
    return map_->label(Feature(key), *alphabet_);
  }

  /// Names the text's features that count most against it, and the heaviest that it lacks.
  [[nodiscard]] std::string deciding_features(const Text& text) const {
    constexpr std::size_t named = 3;
    SparseRow row;
    features_->list(text, row);
    std::vector<Weighted> against;
    for (std::size_t i = 0; i < row.ids.size(); ++i) {
      keep_if_among(against, named, {-weights_[row.ids[i]] * row.values[i], row.ids[i]});
    }

    std::vector<std::string> names;
    names.reserve(named);
    for (const auto& [loss, id] : against) {
      names.push_back(label(id) + " (" + figure(-loss * scale(row)) + ')');
    }
    const std::string has = names.empty() ? "" : "; most against it are " + join_names(names, ", ");
    names.clear();
    for (const Weighted& heavy : heaviest_) {
      if (names.size() < named && std::ranges::find(row.ids, heavy.second) == row.ids.end()) {
        names.push_back(label(heavy.second));
      }
    }
    return has + (names.empty() ? "" : "; it lacks " + join_names(names, ", "));
  }

 private:
  /// Keeps the `count` greatest positive ones, in falling order.
  static void keep_if_among(std::vector<Weighted>& best, std::size_t count, Weighted next) {
    if (count > 0 && next.first > (best.size() < count ? 0 : best.back().first)) {
      best.insert(std::ranges::upper_bound(best, next.first, std::greater{}, &Weighted::first),
                  next);
      best.resize(std::min(best.size(), count));
    }
  }

  [[nodiscard]] double scale(const SparseRow& row) const {
    return normalized_ ? row.inverse_norm() : 1;
  }

  const AnyFeatureMap* map_;
  const Alphabet* alphabet_;
  std::unique_ptr<FeatureNumbering> features_;
  std::vector<double> weights_;
  bool normalized_;
  std::vector<Weighted> heaviest_;
};

}  // namespace langspan::detail
