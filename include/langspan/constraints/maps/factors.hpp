#pragma once

#include <array>
#include <string>
#include <vector>

#include <langspan/constraints/support_rule.hpp>

namespace langspan::constraints {

/// The k-spectrum of `^string$`, with the place of each factor.
class Factors final : public OccurrenceMap {
 public:
  static constexpr std::size_t longest = 8;

  explicit Factors(std::size_t k) : k_(k) {}

  [[nodiscard]] std::size_t k() const { return k_; }

  void list(const Text& text, Occurrences& out) const override {
    const WordView word = text;
    std::array<Symbol, longest> window{};
    window[k_ - 1] = start_mark;
    for (std::size_t at = 0; at <= word.size(); ++at) {
      // NOLINTNEXTLINE(modernize-use-ranges): ranges::shift_left is C++23
      std::shift_left(window.begin(), window.end(), 1);
      window[k_ - 1] = at < word.size() ? word[at] : end_mark;
      if (at + 2 >= k_) {
        out.add(WordView(window).first(k_), at);
      }
    }
  }

  [[nodiscard]] bool looks_back() const override { return true; }
  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header + k_ && key[0] == 0 && key[1] == 0;
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("factors").with("length", Record::of_number(k_));
  }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    if (set.scope.size() != key_header + k_ - 1) {
      std::vector<std::string> factors;
      factors.reserve(set.features.size());
      for (const Word& key : set.features) {
        factors.push_back(spell(key, names));
      }
      return (set.only ? "only these come in a row: " : "never in a row: ") +
             listing(std::move(factors), "or", names.longest);
    }
    Word next = last_symbols(set);
    const bool ends = next.back() == end_mark;
    if (k_ == 2 && set.scope.back() == start_mark) {
      std::erase(next, end_mark);
      if (next.empty()) {
        return set.only ? "the string is empty" : "the string is never empty";
      }
      return set.only
                 ? "the string starts with " + names.any_of(next) + (ends ? ", or is empty" : "")
                 : "the string never starts with " + names.any_of(next) +
                       (ends ? ", nor is it empty" : "");
    }
    const std::string context = k_ == 2 ? names(set.scope.back()) : spell(set.scope, names);
    if (ends && next.size() == 1 && !set.only) {
      return "the string never ends with " + context;
    }
    return context +
           (set.only ? " is directly followed only by " : " is never directly followed by ") +
           names.any_of(next);
  }

  [[nodiscard]] std::string finding(WordView key, const Names& names) const override {
    if (k_ > 2) {
      return "found " + spell(key, names);
    }
    return key.back() == end_mark ? "broken at the end" : OccurrenceMap::finding(key, names);
  }

 private:
  static std::string spell(WordView key, const Names& names) {
    std::string text;
    for (const Symbol symbol : key.subspan(key_header)) {
      text += text.empty() ? '(' : ' ';
      text += is_mark(symbol) ? std::string(symbol == start_mark ? "^" : "$") : names(symbol);
    }
    return text + ')';
  }

  std::size_t k_;
};

}  // namespace langspan::constraints
