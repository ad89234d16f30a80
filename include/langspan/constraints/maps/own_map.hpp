#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/support_rule.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::constraints {

/// Any `FeatureMap`, for every hull. It is saved by its kernel name.
class OwnMap final : public OccurrenceMap, public ValueMap {
 public:
  explicit OwnMap(AnyFeatureMap map) : map_(std::move(map)) {}

  /// Each feature once, with its numerator, which may be zero.
  struct Vector {
    Interner<Symbol> keys;
    std::vector<Integer> numerators;
    Integer denominator;

    [[nodiscard]] Integer numerator(WordView key) const {
      const std::uint32_t index = keys.find(key);
      return index < keys.size() ? numerators[index] : 0;
    }

    [[nodiscard]] bool has_feature_with(Symbol symbol) const {
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!numerators[i].is_zero() &&
            std::ranges::count(Feature(keys[i]).symbols(), symbol) > 0) {
          return true;
        }
      }
      return false;
    }

    bool operator==(const Vector& other) const {
      const auto found_in = [](const Vector& all, const Vector& some) {
        for (std::size_t i = 0; i < some.keys.size(); ++i) {
          if (all.numerator(some.keys[i]) * some.denominator !=
              some.numerators[i] * all.denominator) {
            return false;
          }
        }
        return true;
      };
      return found_in(*this, other) && found_in(other, *this);
    }
  };

  [[nodiscard]] Vector vector_of(const Text& text) const {
    FeatureVector listed;
    map_.features(text, listed);
    Vector sums{.keys = {}, .numerators = {}, .denominator = listed.denominator()};
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const std::uint32_t index = sums.keys.intern(listed.feature(i).key());
      sums.numerators.resize(sums.keys.size());
      sums.numerators[index] += listed.numerator(i);
    }
    return sums;
  }

  void list(const Text& text, Occurrences& out) const override {
    const Vector vector = vector_of(text);
    for (std::size_t i = 0; i < vector.keys.size(); ++i) {
      if (const Feature feature(vector.keys[i]); !vector.numerators[i].is_zero()) {
        out.add(feature.symbols(), text.size(), feature.tag(), feature.part());
      }
    }
  }

  [[nodiscard]] Value sum(const Text& text, std::span<const Term> terms) const override {
    const Vector vector = vector_of(text);
    Value total{.bottom = vector.denominator};
    for (const auto& [key, weight] : terms) {
      total.top += vector.numerator(key) * weight;
    }
    return total;
  }

  [[nodiscard]] bool is_chosen() const override { return true; }

  [[nodiscard]] bool has_feature(WordView key) const override {
    return key[0] < map_.parts().size();
  }

  [[nodiscard]] Record record() const override {
    // One without a name cannot be saved, but must still be told from others.
    const std::string name = map_.kernel_name();
    return name.empty() ? Record::of_kind("unnamed").with(
                              "address", Record::of_number(reinterpret_cast<std::uintptr_t>(this)))
                        : Record::of_kind("kernel").with("name", Record::of_text(name));
  }

  [[nodiscard]] std::string label(WordView key, const Names& names) const override {
    return map_.label(Feature(key), names.alphabet);
  }

  using ValueMap::sentence;
  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    std::vector<std::string> labels;
    labels.reserve(set.features.size());
    for (const Word& key : set.features) {
      labels.push_back(label(key, names));
    }
    if (labels.empty()) {
      return "no feature of " + (map_.kernel_name().empty() ? "the map" : map_.kernel_name()) +
             " occurs";
    }
    if (!set.only) {
      return listing(std::move(labels), "or", names.longest) + " never occurs";
    }
    return (set.scope.empty() ? "only " : "of the features that start alike, only ") +
           listing(std::move(labels), "or", names.longest) + " may occur";
  }

  [[nodiscard]] std::string finding(WordView key, const Names& names) const override {
    return "found " + label(key, names);
  }

 private:
  AnyFeatureMap map_;
};

}  // namespace langspan::constraints
