#pragma once

// Maps of the symbols at fixed places.

#include <algorithm>
#include <array>
#include <string>

#include <langspan/constraints/support_rule.hpp>

namespace langspan::constraints {

/// The symbol at each distance from one end, which is the tag. Beyond the string stands `$`.
class Places final : public OccurrenceMap {
 public:
  static constexpr std::uint32_t farthest = 32;

  explicit Places(bool from_end) : from_end_(from_end) {}

  void list(const Text& text, Occurrences& out) const override {
    const WordView word = text;
    for (std::uint32_t offset = 0; offset < farthest; ++offset) {
      if (offset < word.size()) {
        const std::size_t at = from_end_ ? word.size() - 1 - offset : offset;
        out.add(word.subspan(at, 1), at, offset);
      } else {
        out.add(std::array{end_mark}, word.size(), offset);
      }
    }
  }

  [[nodiscard]] bool looks_back() const override { return !from_end_; }
  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header + 1;
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("places").with("from_end", Record::of_flag(from_end_));
  }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    Word symbols = last_symbols(set);
    const bool required = (std::erase(symbols, end_mark) > 0) != set.only;
    const std::string place = "symbol " + std::to_string(set.features[0][1] + std::size_t{1}) +
                              (from_end_ ? " from the end" : " from the start");
    if (symbols.empty()) {
      return place + (required ? " exists" : " does not exist");
    }
    return place + (required ? " exists, and" : "") + (set.only ? " is " : " is never ") +
           names.any_of(symbols);
  }

  [[nodiscard]] std::string finding(WordView key, const Names& names) const override {
    return key.back() == end_mark ? "the string is too short" : OccurrenceMap::finding(key, names);
  }

 private:
  bool from_end_;
};

/// The first symbol with the last: matching quotes, or the outcomes of a kind of request.
class Ends final : public OccurrenceMap {
 public:
  void list(const Text& text, Occurrences& out) const override {
    if (const WordView word = text; !word.empty()) {
      out.add(std::array{word.front(), word.back()}, word.size() - 1);
    }
  }

  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header + 2;
  }
  [[nodiscard]] Record record() const override { return Record::of_kind("ends"); }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    return "a string that starts with " + names(set.features[0][key_header]) +
           (set.only ? " ends with " : " never ends with ") + names.any_of(last_symbols(set));
  }
};

}  // namespace langspan::constraints
