#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include <langspan/constraints/map.hpp>

namespace langspan::constraints {

/// Counts of symbols, factors, subsequences and their mixtures. Bit i of a feature's tag allows a
/// gap before its symbol i. If its part t is not 0, its value is whether it occurs t times or more.
class Patterns final : public ValueMap {
 public:
  static constexpr std::size_t longest = 16;

  static const ValueMapPtr& map() {
    static const ValueMapPtr only = std::make_shared<Patterns>();
    return only;
  }

  static Word symbol(Symbol counted) { return {0, 0, counted}; }
  static bool is_symbol(const Word& key) { return key.size() == key_header + 1 && key[0] == 0; }

  [[nodiscard]] Value sum(const Text& text, std::span<const Term> terms) const override {
    Value total;
    for (const auto& [key, weight] : terms) {
      total.top += Integer(count(key, text)) * weight;
    }
    return total;
  }

  [[nodiscard]] bool grows() const override { return true; }

  /// Plain counts of longer patterns could overflow.
  [[nodiscard]] bool has_feature(WordView key) const override {
    const WordView symbols = key.subspan(key_header);
    return !symbols.empty() && symbols.size() <= (key[0] == 0 ? 2 : longest) &&
           std::ranges::none_of(symbols, is_mark);
  }

  [[nodiscard]] Record record() const override { return Record::of_kind("patterns"); }

  [[nodiscard]] std::string label(WordView key, const Names& names) const override {
    if (key[0] == 0) {
      return '#' + spell(key, names);
    }
    return spell(key, names) +
           (key[0] == 1 ? " occurs" : " occurs at least " + std::to_string(key[0]) + " times");
  }

  [[nodiscard]] std::string sentence(const Condition& condition, const std::string& formula,
                                     const Names& names) const override {
    const std::vector<Term>& terms = condition.terms;
    if (const std::string clause = as_clause(condition, names); !clause.empty()) {
      return clause;
    }
    if (!std::ranges::all_of(terms, is_symbol, &Term::feature)) {
      return formula;
    }
    if (condition.test == Test::always_at_most && condition.constant == 0 && terms.size() == 2 &&
        terms[0].weight * terms[1].weight == -1) {
      const std::size_t first = terms[0].weight == 1 ? 0 : 1;
      return names(terms[first].feature.back()) + " never outnumbers " +
             names(terms[1 - first].feature.back()) + " in a prefix";
    }
    const bool units = std::ranges::all_of(terms, [](const Term& t) { return t.weight == 1; });
    if (condition.test == Test::congruent && units && terms.size() == names.size()) {
      return "the length" + remainder(condition);
    }
    return condition.test == Test::congruent && units && terms.size() == 1
               ? label(terms[0].feature, names) + remainder(condition)
               : formula;
  }

 private:
  static std::uint64_t count(WordView key, WordView word) {
    const WordView symbols = key.subspan(key_header);
    const std::uint64_t enough = key[0] == 0 ? UINT64_MAX : key[0];
    const std::uint32_t lasting = key[1] >> 1U | 1U << (symbols.size() - 1);
    const auto matches_of = [&](auto length) {
      // The matches of the first i + 1 symbols that the next can follow.
      std::array<std::uint64_t, longest> matches{};
      for (const Symbol next : word) {
        for (std::size_t i = length; i-- > 0;) {
          const std::uint64_t before = i == 0 ? 1 : matches[i - 1];
          const std::uint64_t kept = (lasting >> i & 1U) != 0 ? matches[i] : 0;
          matches[i] = std::min(enough, kept + (symbols[i] == next ? before : 0));
        }
      }
      return matches[length - 1];
    };
    // Most patterns are pairs, whose matches stay in registers if the length is a constant.
    const std::uint64_t found = symbols.size() == 2
                                    ? matches_of(std::integral_constant<std::size_t, 2>{})
                                    : matches_of(symbols.size());
    return key[0] == 0 ? found : found / enough;
  }

  static std::string spell(WordView key, const Names& names) {
    const WordView symbols = key.subspan(key_header);
    std::string text = names(symbols[0]);
    for (std::size_t i = 1; i < symbols.size(); ++i) {
      text += ((key[1] >> i & 1U) != 0 ? ".." : " ") + names(symbols[i]);
    }
    return symbols.size() == 1 ? text : '(' + text + ')';
  }

  /// A bound on features that are 0 or 1 forbids one combination of their values.
  [[nodiscard]] std::string as_clause(const Condition& condition, const Names& names) const {
    const std::vector<Term>& terms = condition.terms;
    const auto indicator = [](const Term& t) {
      return t.feature[0] > 0 && t.weight * t.weight == 1;
    };
    const auto positives = std::ranges::count(terms, 1, &Term::weight);
    if (condition.test != Test::at_most || terms.empty() ||
        !std::ranges::all_of(terms, indicator) || condition.constant != positives - 1) {
      return "";
    }
    const Word& first = terms.front().feature;
    if (terms.size() == 1 && positives == 1) {
      return spell(first, names) + (first[0] == 1
                                        ? " never occurs"
                                        : " occurs at most " + count_of(first[0] - 1, "time"));
    }
    if (terms.size() == 1) {
      return first[0] == 1 ? spell(first, names) + " always occurs" : label(first, names);
    }
    std::array<std::string, 2> sides;
    for (const auto& [feature, weight] : terms) {
      std::string& side = sides[weight == 1 ? 0 : 1];
      side += side.empty() ? "" : (weight == 1 ? " and " : " or ");
      side += label(feature, names);
    }
    if (sides[0].empty() || sides[1].empty()) {
      return sides[0].empty() ? sides[1] : "never at once: " + sides[0];
    }
    return "if " + sides[0] + ", then " + sides[1];
  }

  static std::string remainder(const Condition& condition) {
    if (condition.modulus == 2) {
      return condition.constant % 2 == 0 ? " is even" : " is odd";
    }
    const std::string more =
        condition.constant == 0 ? "" : std::to_string(condition.constant) + " more than ";
    return " is " + more + "a multiple of " + std::to_string(condition.modulus);
  }
};

}  // namespace langspan::constraints
