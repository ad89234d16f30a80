#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/map.hpp>

namespace langspan::constraints {

/// Which features of a map may occur.
class SupportRule final : public Rule {
 public:
  SupportRule(OccurrenceMapPtr map, FeatureSet set) : map_(std::move(map)), set_(std::move(set)) {
    std::ranges::sort(set_.features);
  }

  /// None if nothing is banned.
  static Rules make(const OccurrenceMapPtr& map, FeatureSet set) {
    return set.features.empty() && !set.only
               ? Rules{}
               : Rules{std::make_shared<SupportRule>(map, std::move(set))};
  }

  static RulePtr read(const Record& record, const OccurrenceMapPtr& map, std::size_t symbols) {
    FeatureSet set{.only = record.has("only")};
    if (record.has("scope")) {
      set.scope = read_feature(record["scope"], symbols);
    }
    for (const Record& item : record[set.only ? "only" : "never"].list()) {
      const Word& key = set.features.emplace_back(read_feature(item, symbols));
      Record::require(map->has_feature(key) && starts_with(key, set.scope),
                      "has a feature that its map lacks");
    }
    Record::require(!set.features.empty() || record["map"].has("name"), "lists no feature");
    return std::make_shared<SupportRule>(map, std::move(set));
  }

  [[nodiscard]] Record record() const override {
    Record record = Record::of_kind("support").with("map", map_->record());
    if (!set_.scope.empty()) {
      record.set("scope", feature_record(set_.scope));
    }
    Record list = Record::of_list();
    for (const Word& key : set_.features) {
      list.items.push_back(feature_record(key));
    }
    return std::move(record).with(set_.only ? "only" : "never", std::move(list));
  }

  [[nodiscard]] const OccurrenceMapPtr& map() const { return map_; }
  [[nodiscard]] const FeatureSet& set() const { return set_; }

  [[nodiscard]] bool forbids(WordView key) const {
    return starts_with(key, set_.scope) &&
           set_.only != std::ranges::binary_search(set_.features, key, [](WordView a, WordView b) {
             return std::ranges::lexicographical_compare(a, b);
           });
  }

  [[nodiscard]] bool holds(const Text& text) const override { return !first_fault(text); }
  [[nodiscard]] bool can_doom() const override { return map_->looks_back(); }
  [[nodiscard]] bool is_doomed(const Text& prefix) const override {
    const auto fault = can_doom() ? first_fault(prefix) : std::nullopt;
    return fault && fault->position < prefix.size();
  }

  [[nodiscard]] Violation violation(const Text& text, const Names& names) const override {
    const Fault fault = first_fault(text).value_or(Fault{.key = feature_key({})});
    const bool inside = fault.position < text.size();
    return {.detail = map_->finding(fault.key, names),
            .position = inside ? std::optional(fault.position) : std::nullopt};
  }

  [[nodiscard]] Word triggers() const override {
    const bool named = set_.scope.size() > key_header && !is_mark(set_.scope.back());
    return named && map_->looks_back() ? Word{set_.scope.back()} : Word{};
  }

  [[nodiscard]] WordView context() const override {
    return set_.scope.size() > key_header + 1 ? WordView(set_.scope).subspan(key_header)
                                              : WordView{};
  }

  [[nodiscard]] Rules widened(const Text& text) const override {
    FeatureSet wider = set_;
    for (const WordView key : occurrences(text).keys) {
      if (forbids(key)) {
        const Word feature(key.begin(), key.end());
        std::erase(wider.features, feature);
        if (set_.only) {
          wider.features.push_back(feature);
        }
      }
    }
    return make(map_, std::move(wider));
  }

  [[nodiscard]] bool follows_from(const Rule& other) const override {
    const auto* rule = dynamic_cast<const SupportRule*>(&other);
    if (rule == nullptr || rule->set_.scope != set_.scope ||
        (rule->map_ != map_ && rule->map_->record() != map_->record())) {
      return false;
    }
    if (set_.only) {
      return rule->set_.only && std::ranges::includes(set_.features, rule->set_.features);
    }
    return std::ranges::all_of(set_.features, [&](const Word& key) { return rule->forbids(key); });
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    return map_->sentence(set_, names);
  }

 private:
  struct Fault {
    Word key;
    std::size_t position = 0;
  };

  static bool starts_with(WordView key, WordView start) {
    return key.size() >= start.size() && std::ranges::equal(key.first(start.size()), start);
  }

  /// Valid until the next call on this thread.
  [[nodiscard]] const Occurrences& occurrences(const Text& text) const {
    thread_local Occurrences found;
    found.clear();
    map_->list(text, found);
    return found;
  }

  [[nodiscard]] std::optional<Fault> first_fault(const Text& text) const {
    const Occurrences& found = occurrences(text);
    for (std::size_t i = 0; i < found.keys.size(); ++i) {
      if (const WordView key = found.keys[i]; forbids(key)) {
        return Fault{.key = Word(key.begin(), key.end()), .position = found.positions[i]};
      }
    }
    return std::nullopt;
  }

  OccurrenceMapPtr map_;
  FeatureSet set_;
};

/// The last symbol of each feature.
inline Word last_symbols(const FeatureSet& set) {
  Word symbols;
  for (const Word& key : set.features) {
    symbols.push_back(key.back());
  }
  return symbols;
}

}  // namespace langspan::constraints
