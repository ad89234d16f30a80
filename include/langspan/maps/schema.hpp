#pragma once

#include <algorithm>

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// For each word of up to k symbols and wildcards, the positions where it matches.
class Schema {
 public:
  explicit Schema(std::size_t k) : k_(valid_feature_length(k)) {}

  void features(WordView word, FeatureVector& out) const {
    const std::size_t longest = std::min(k_, word.size());
    // The longest schemas alone take this much, so refuse before building any.
    string_features_limit.require(
        ((word.size() - longest + 1) << std::min<std::size_t>(longest, 32)) * longest);
    for_each(word, [&](WordView schema) { out.add(schema); });
  }

  /// Calls `visit` once for each match.
  template <std::invocable<WordView> Visit>
  void for_each(WordView word, Visit visit) const {
    Word schema;
    for (std::size_t start = 0; start < word.size(); ++start) {
      extend(word.subspan(start, std::min(k_, word.size() - start)), schema, visit);
    }
  }

  [[nodiscard]] std::size_t k() const { return k_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const { return "schema:" + std::to_string(k_); }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return count_label(names, " ");
  }

 private:
  template <std::invocable<WordView> Visit>
  static void extend(WordView rest, Word& schema, Visit& visit) {
    if (rest.empty()) {
      return;
    }
    for (const Symbol symbol : {rest[0], wildcard}) {
      schema.push_back(symbol);
      visit(WordView(schema));
      extend(rest.subspan(1), schema, visit);
      schema.pop_back();
    }
  }

  std::size_t k_;
};

}  // namespace langspan
