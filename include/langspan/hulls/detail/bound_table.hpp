#pragma once

// A difference-bound matrix: the greatest value that the examples give to each difference.

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <langspan/hulls/detail/bound_thresholds.hpp>
#include <langspan/hulls/detail/feature_index.hpp>

namespace langspan::detail {

/// The fraction top / bottom, which need not be reduced. Until there is an example, bottom is 0.
struct Bound {
  Integer top = 0;
  Integer bottom = 0;
  /// Whether an example that is short enough attains it. The others are needed only for joining.
  bool kept = false;

  /// The sign of this less the other.
  [[nodiscard]] int compare(const Bound& other) const {
    return other.bottom.is_zero() ? 1 : (top * other.bottom).compare(other.top * bottom);
  }

  /// Twice a whole difference is over this if the difference passes the bound. One more than twice
  /// is also over it if the difference attains a bound that is not kept.
  [[nodiscard]] std::int64_t threshold() const {
    if (bottom.is_zero()) {
      return INT64_MIN;
    }
    const bool whole = Integer(top % bottom).is_zero();
    const Integer floor = top / bottom - (!whole && top.sign() < 0 ? 1 : 0);
    std::int64_t small = 0;
    if (algebra::as_small(floor, small)) {
      return 2 * small + (kept || !whole ? 1 : 0);
    }
    // A threshold that is too low costs only time.
    return floor.sign() > 0 ? INT32_MAX : INT64_MIN;
  }
};

/// Coordinate 0 is zero, and coordinate i + 1 is feature i. Without differences, only row 0 and
/// column 0 are there.
class BoundTable {
 public:
  BoundTable(AnyFeatureMap map, BoundsOptions options) : map_(std::move(map)), options_(options) {
    thresholds_.add_row();
    thresholds_.append(0, Bound().threshold());
  }

  [[nodiscard]] const AnyFeatureMap& map() const { return map_; }
  [[nodiscard]] const BoundsOptions& options() const { return options_; }
  [[nodiscard]] bool has_examples() const { return !at(0, 0).bottom.is_zero(); }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t row_size(std::size_t plus) const { return rows_[plus].size(); }
  [[nodiscard]] const FeatureIndex& features() const { return features_; }
  [[nodiscard]] const Bound& at(std::size_t plus, std::size_t minus) const {
    return rows_[plus][minus];
  }

  /// The bound on a difference that those on its two features give.
  [[nodiscard]] Bound implied(std::size_t plus, std::size_t minus) const {
    if (plus == minus) {
      return at(0, 0);
    }
    const Bound& above = at(plus, 0);
    const Bound& below = at(0, minus);
    return {.top = above.top * below.bottom + below.top * above.bottom,
            .bottom = above.bottom * below.bottom,
            .kept = above.kept && below.kept};
  }

  void set(std::size_t plus, std::size_t minus, Bound bound) {
    thresholds_.set(plus, minus, bound.threshold());
    rows_[plus][minus] = std::move(bound);
  }

  /// A new feature was zero in every example so far, so it starts with the bounds of zero.
  std::size_t coordinate_of(Feature::Key key) {
    const std::size_t coordinate = features_.intern(key) + std::size_t{1};
    if (coordinate == size()) {
      (options_.differences ? bounded_differences_limit : bounded_features_limit)
          .require(coordinate);
      copy_zero();
    }
    return coordinate;
  }

  void add(const Text& example) {
    const bool kept = example.size() <= options_.attained_within;
    const auto widen = [&](const BoundPoint& point, std::size_t /*length*/) {
      thresholds_.for_each_over(point, kept ? 1 : 0, [&](std::size_t plus, std::size_t minus) {
        raise(plus, minus, {point.difference(plus, minus), point.denominator, kept});
      });
      return true;
    };
    for_each_point(
        map_, options_.prefixes, example, [&] { return size(); },
        [&](Feature::Key key) { return coordinate_of(key); }, widen);
  }

  /// Adds the examples of a table whose symbol s is `renumbered[s]` here.
  void absorb(const BoundTable& other, WordView renumbered) {
    std::vector<std::size_t> theirs(size());
    std::vector<std::uint32_t> key;
    for (std::size_t i = 0; i < other.features_.size(); ++i) {
      key.assign(other.features_[i].key().begin(), other.features_[i].key().end());
      for (Symbol& symbol : std::span(key).subspan(2)) {
        symbol = is_mark(symbol) ? symbol : renumbered[symbol];
      }
      const std::size_t coordinate = coordinate_of(key);
      theirs.resize(size());
      theirs[coordinate] = i + 1;
    }
    for (std::size_t plus = 0; plus < size(); ++plus) {
      for (std::size_t minus = 0; minus < row_size(plus); ++minus) {
        raise(plus, minus, other.at(theirs[plus], theirs[minus]));
      }
    }
  }

  /// The same bounds with the simplest features first, whatever order the examples came in.
  [[nodiscard]] BoundTable sorted(const Alphabet& alphabet) const {
    const NameOrder order(alphabet);
    std::vector<std::size_t> columns(features_.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::ranges::sort(columns,
                      [&](auto a, auto b) { return order.simpler(features_[a], features_[b]); });

    BoundTable table(map_, options_);
    for (const std::size_t column : columns) {
      table.coordinate_of(features_[column].key());
    }
    Word unchanged(alphabet.size());
    std::iota(unchanged.begin(), unchanged.end(), 0);
    table.absorb(*this, unchanged);
    return table;
  }

 private:
  void copy_zero() {
    const std::size_t fresh = size();
    for (std::size_t plus = 0; plus < (options_.differences ? fresh : 1); ++plus) {
      rows_[plus].push_back(Bound(at(plus, 0)));
      thresholds_.append(plus, thresholds_.at(plus, 0));
    }
    rows_.push_back(options_.differences ? rows_[0] : std::vector{at(0, 0)});
    thresholds_.add_row();
    for (std::size_t minus = 0; minus < row_size(fresh); ++minus) {
      thresholds_.append(fresh, thresholds_.at(0, minus));
    }
  }

  void raise(std::size_t plus, std::size_t minus, const Bound& attained) {
    const int excess = attained.compare(at(plus, minus));
    if (excess > 0 || (excess == 0 && attained.kept && !at(plus, minus).kept)) {
      set(plus, minus, attained);
    }
  }

  AnyFeatureMap map_;
  BoundsOptions options_;
  FeatureIndex features_;
  std::vector<std::vector<Bound>> rows_{std::vector<Bound>(1)};
  Thresholds thresholds_;
};

}  // namespace langspan::detail
