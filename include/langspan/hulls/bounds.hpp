#pragma once

// The hull of half-spaces: the least and greatest value of each feature, and of each difference.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/hulls/detail/witnesses.hpp>

namespace langspan {

inline constexpr Limit bounded_features_limit{.what = "features whose differences are bounded",
                                              .most = 1000,
                                              .advice = "turn differences off, or use a smaller k"};

struct BoundsOptions {
  /// Bound the features of every prefix, the empty one too, instead of the whole string's.
  bool prefixes = false;
  /// Bound the difference of every two features as well.
  bool differences = true;
  /// Keep only the bounds that an example of at most this length attains. The others may merely
  /// reflect how long the examples were.
  std::size_t attained_within = SIZE_MAX;
};

class Bounds final : public Language {
 public:
  /// Reads the examples twice: once for their features, and once for the bounds.
  Bounds(const Source& examples, AnyFeatureMap map, BoundsOptions options)
      : map_(std::move(map)), options_(options) {
    examples.expect_rescan();
    const auto each_example = [](auto visit) {
      return [visit](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        wait_for_turn();
        for (const WordView word : chunk.strings) {
          visit(Text(word, chunk.alphabet));
        }
      };
    };
    bool any = false;
    alphabet_ = examples.scan(each_example([&](const Text& text) {
      any = true;
      each_vector(text, [&](const FeatureVector& vector, std::size_t) {
        index_.intern_row(vector, Shape::linear);
        bounded_features_limit.require(options_.differences ? index_.size() : 0);
        return true;
      });
    }));
    if (!any) {
      throw InputError("there are no examples to learn from");
    }
    list_bounds();
    examples.scan_as(alphabet_, each_example([&](const Text& text) { add(text); }));
    keep_witnesses();
    std::erase_if(bounds_, [&](const Bound& bound) {
      return bound.witness.size() > options_.attained_within;
    });
  }

  [[nodiscard]] const AnyFeatureMap& map() const { return map_; }
  [[nodiscard]] const BoundsOptions& options() const { return options_; }
  /// Examples that give the same bounds as all of them.
  [[nodiscard]] const Sample& witnesses() const { return witnesses_; }
  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }

  void print(std::ostream& out) const override {
    for (const Bound& bound : bounds_) {
      out << sentence(bound) << '\n';
    }
  }

  [[nodiscard]] bool contains(WordView word) const override { return !fault(word); }
  [[nodiscard]] Rejection why_not(WordView word) const override {
    return fault(word).value_or(Rejection{});
  }

 private:
  /// Feature `plus` less feature `minus` is at most top / bottom. Index `index_.size()` is zero.
  struct Bound {
    std::size_t plus;
    std::size_t minus;
    Integer top = 0;
    /// Zero until there is an example.
    Integer bottom = 0;
    /// A shortest example that attains it.
    Word witness{};

    /// The sign of the excess over the bound.
    [[nodiscard]] int compare(const std::vector<Integer>& values, const Integer& over) const {
      return bottom.is_zero() ? 1 : ((values[plus] - values[minus]) * bottom).compare(top * over);
    }
  };

  /// Calls `visit(vector, length)` for the string or each prefix, until it returns false.
  template <std::predicate<const FeatureVector&, std::size_t> Visit>
  void each_vector(const Text& text, Visit visit) const {
    FeatureVector vector;
    for (std::size_t end = options_.prefixes ? 0 : text.size(); end <= text.size(); ++end) {
      map_.features({text.first(end), text.alphabet()}, vector);
      if (!visit(vector, end)) {
        return;
      }
    }
  }

  /// The numerators by column, a zero, and then those of the `unseen` features.
  [[nodiscard]] std::vector<Integer> values_of(const FeatureVector& vector,
                                               FeatureIndex& unseen) const {
    algebra::IntegerVector terms;
    index_.find_terms(vector, Shape::linear, unseen, terms);
    std::vector<Integer> values(index_.size() + 1 + unseen.size());
    for (const auto& [column, value] : terms) {
      values[column + (column < index_.size() ? 0 : 1)] += value;
    }
    return values;
  }

  void list_bounds() {
    const std::size_t zero = index_.size();
    for (std::size_t feature = 0; feature < zero; ++feature) {
      bounds_.push_back({.plus = zero, .minus = feature});
      bounds_.push_back({.plus = feature, .minus = zero});
    }
    for (std::size_t pair = 0; options_.differences && pair < zero * zero; ++pair) {
      if (pair / zero != pair % zero) {
        bounds_.push_back({.plus = pair / zero, .minus = pair % zero});
      }
    }
  }

  void add(const Text& text) {
    each_vector(text, [&](const FeatureVector& vector, std::size_t) {
      FeatureIndex unseen;
      const std::vector<Integer> values = values_of(vector, unseen);
      for (Bound& bound : bounds_) {
        const int excess = bound.compare(values, vector.denominator());
        if (excess > 0 || (excess == 0 && text.size() < bound.witness.size())) {
          bound.top = values[bound.plus] - values[bound.minus];
          bound.bottom = vector.denominator();
          bound.witness.assign(text.begin(), text.end());
        }
      }
      return true;
    });
  }

  void keep_witnesses() {
    Interner<Symbol> distinct;
    witnesses_.alphabet = alphabet_;
    for (const Bound& bound : bounds_) {
      if (distinct.intern(bound.witness) == witnesses_.size()) {
        witnesses_.strings.add(bound.witness);
      }
    }
  }

  [[nodiscard]] std::optional<Rejection> fault(WordView word) const {
    std::optional<Rejection> found;
    each_vector({word, alphabet_}, [&](const FeatureVector& vector, std::size_t end) {
      FeatureIndex unseen;
      const std::vector<Integer> values = values_of(vector, unseen);
      for (std::size_t i = 0; !found && i < unseen.size(); ++i) {
        if (!values[index_.size() + 1 + i].is_zero()) {
          found = {.rule = map_.label(unseen[i], alphabet_) + " never occurs in the examples"};
        }
      }
      for (auto bound = bounds_.begin(); !found && bound != bounds_.end(); ++bound) {
        if (bound->compare(values, vector.denominator()) > 0) {
          found = {.rule = sentence(*bound)};
        }
      }
      if (found && options_.prefixes && end > 0) {
        found->detail = "broken at position " + std::to_string(end);
        found->position = end - 1;
      }
      return !found;
    });
    return found;
  }

  [[nodiscard]] std::string sentence(const Bound& bound) const {
    const auto label = [&](std::size_t column) { return map_.label(index_[column], alphabet_); };
    const std::string where = options_.prefixes ? " in every prefix" : "";
    if (bound.plus == index_.size()) {
      return label(bound.minus) + " >= " + fraction(-bound.top, bound.bottom).str() + where;
    }
    return label(bound.plus) + (bound.minus == index_.size() ? "" : " - " + label(bound.minus)) +
           " <= " + fraction(bound.top, bound.bottom).str() + where;
  }

  AnyFeatureMap map_;
  BoundsOptions options_;
  Alphabet alphabet_;
  FeatureIndex index_;
  std::vector<Bound> bounds_;
  Sample witnesses_;
};

template <Examples Strings, FeatureMap Map>
Bounds learn_bounds(Strings&& examples, Map map, BoundsOptions options = {}) {
  return Bounds(as_source(examples), AnyFeatureMap(std::move(map)), options);
}

/// The bounds of both sets of examples, which must have been learned with the same map and options.
template <std::same_as<Bounds> Hull>
Hull join(const Hull& first, const Hull& second) {
  return learn_bounds(
      detail::pooled_witnesses(first.witnesses(), first.map(), second.witnesses(), second.map()),
      first.map(), first.options());
}

}  // namespace langspan
