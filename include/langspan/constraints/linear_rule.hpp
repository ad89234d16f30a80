#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/maps/patterns.hpp>

namespace langspan::constraints {

/// An equation, a congruence or a bound on a weighted sum of features.
class LinearRule final : public Rule {
 public:
  /// Only counts of symbols can be tested on prefixes.
  LinearRule(ValueMapPtr map, Condition condition)
      : map_(std::move(map)), condition_(std::move(condition)) {
    counts_symbols_ = map_ == Patterns::map() &&
                      std::ranges::all_of(condition_.terms, Patterns::is_symbol, &Term::feature);
    if (counts_symbols_) {
      std::ranges::sort(condition_.terms, {}, &Term::feature);
    }
  }

  static RulePtr make(const ValueMapPtr& map, Condition condition) {
    return std::make_shared<LinearRule>(map, std::move(condition));
  }

  static RulePtr read(const Record& record, const ValueMapPtr& map, std::size_t symbols) {
    const auto* const test = std::ranges::find(test_names, record["test"].text());
    Record::require(test != test_names.end(), "has an unknown test");
    Condition condition{.test = static_cast<Test>(test - test_names.begin()),
                        .constant = record["constant"].number(INT64_MIN / 2, INT64_MAX / 2)};
    if (condition.test == Test::congruent) {
      condition.modulus = record["modulus"].number(1, INT32_MAX);
    }
    for (const Record& item : record["terms"].list()) {
      Word feature = read_feature(item["feature"], symbols);
      Record::require(map->has_feature(feature), "has a feature that its map lacks");
      condition.terms.push_back({std::move(feature), item["weight"].number(INT32_MIN, INT32_MAX)});
    }
    const auto rule = std::make_shared<LinearRule>(map, std::move(condition));
    const std::vector<Term>& terms = rule->condition_.terms;
    Record::require(rule->counts_symbols_
                        ? std::ranges::adjacent_find(terms, {}, &Term::feature) == terms.end()
                        : !rule->condition_.on_prefixes(),
                    "has terms that do not fit its test");
    return rule;
  }

  [[nodiscard]] Record record() const override {
    Record terms = Record::of_list();
    for (const auto& [feature, weight] : condition_.terms) {
      terms.items.push_back(Record{}
                                .with("weight", Record::of_number(weight))
                                .with("feature", feature_record(feature)));
    }
    const bool congruent = condition_.test == Test::congruent;
    const char* const kind = condition_.test == Test::equals ? "equation" : "bound";
    Record record =
        Record::of_kind(congruent ? "congruence" : kind)
            .with("map", map_->record())
            .with("terms", std::move(terms))
            .with("test", Record::of_text(test_names[static_cast<std::size_t>(condition_.test)]))
            .with("constant", Record::of_number(condition_.constant));
    if (congruent) {
      record.set("modulus", Record::of_number(condition_.modulus));
    }
    return record;
  }

  [[nodiscard]] const ValueMapPtr& map() const { return map_; }
  [[nodiscard]] const Condition& condition() const { return condition_; }
  /// Whether each term is the count of one symbol, the last number of its feature.
  [[nodiscard]] bool counts_symbols() const { return counts_symbols_; }

  [[nodiscard]] bool holds(const Text& text) const override {
    if (condition_.on_prefixes()) {
      return !first_excess(text);
    }
    const auto [top, bottom] = value(text);
    const Integer excess = top - bottom * condition_.constant;
    if (condition_.test == Test::congruent) {
      return Integer(excess % (bottom * condition_.modulus)).is_zero();
    }
    return condition_.test == Test::equals ? excess.is_zero() : excess.sign() <= 0;
  }

  [[nodiscard]] bool can_doom() const override {
    return condition_.on_prefixes() ||
           (condition_.test != Test::congruent && map_->grows() &&
            std::ranges::all_of(condition_.terms, [](const Term& t) { return t.weight > 0; }));
  }

  [[nodiscard]] bool is_doomed(const Text& prefix) const override {
    if (condition_.on_prefixes()) {
      return first_excess(prefix).has_value();
    }
    return can_doom() && value(prefix).top > condition_.constant;
  }

  [[nodiscard]] Violation violation(const Text& text, const Names& names) const override {
    if (condition_.on_prefixes()) {
      return {.detail = "broken", .position = first_excess(text)};
    }
    std::vector<std::string> values;
    Word symbols;
    for (const Term& term : condition_.terms) {
      values.push_back(describe(term.feature, text, names));
      std::ranges::copy_if(WordView(term.feature).subspan(key_header), std::back_inserter(symbols),
                           [](Symbol symbol) { return !is_mark(symbol); });
    }
    return {.detail = "here " + listing(std::move(values), "and"), .symbols = std::move(symbols)};
  }

  [[nodiscard]] Word triggers() const override {
    const bool bound = condition_.test != Test::equals && condition_.test != Test::congruent;
    Word symbols;
    if (counts_symbols_ && (bound ? condition_.constant >= 0 : condition_.constant == 0)) {
      for (const auto& [feature, weight] : condition_.terms) {
        if (weight > 0 || !bound) {
          symbols.push_back(feature.back());
        }
      }
    }
    return symbols;
  }

  /// A bound that gave way once would again, so an equation keeps only its other side; but a least
  /// count may shrink, and a limit on the user's own feature may move.
  [[nodiscard]] Rules widened(const Text& text) const override {
    const auto [top, bottom] = value(text);
    if (condition_.test == Test::equals) {
      const bool below = top < bottom * condition_.constant;
      Rules sides = bound(below ? 1 : -1, below ? condition_.constant : -condition_.constant);
      if (below && bottom == 1 && top > 0) {
        std::ranges::copy(bound(-1, -top.convert_to<std::int64_t>()), std::back_inserter(sides));
      }
      return sides;
    }
    const bool moves = condition_.test == Test::at_most && bottom == 1 &&
                       (top < 0 || map_->is_chosen()) && abs(top) < INT32_MAX;
    return moves ? bound(1, top.convert_to<std::int64_t>()) : Rules{};
  }

  [[nodiscard]] bool follows_from(const Rule& other) const override {
    const auto* rule = dynamic_cast<const LinearRule*>(&other);
    if (rule == nullptr || rule->condition_.terms.size() != condition_.terms.size() ||
        (rule->map_ != map_ && rule->map_->record() != map_->record())) {
      return false;
    }
    const Condition& known = rule->condition_;
    const bool same = known.terms == condition_.terms;
    if (known.test == Test::equals && (same || known.terms == negated(condition_.terms))) {
      const std::int64_t sum = same ? known.constant : -known.constant;
      return (condition_.test == Test::equals && sum == condition_.constant) ||
             (condition_.test == Test::at_most && sum <= condition_.constant);
    }
    if (!same || known.test != condition_.test) {
      return false;
    }
    return known.test == Test::congruent
               ? known.modulus == condition_.modulus && known.constant == condition_.constant
               : known.constant <= condition_.constant;
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    return map_->sentence(condition_, formula(names), names);
  }

 private:
  static constexpr std::array<std::string_view, 5> test_names{
      "equals", "at most", "at most in every prefix", "congruent", "at most in inner prefixes"};

  [[nodiscard]] std::int64_t weight_of(Symbol symbol) const {
    const auto term = std::ranges::lower_bound(condition_.terms, symbol, {},
                                               [](const Term& t) { return t.feature.back(); });
    return term != condition_.terms.end() && term->feature.back() == symbol ? term->weight : 0;
  }

  [[nodiscard]] ValueMap::Value value(const Text& text) const {
    if (!counts_symbols_) {
      return map_->sum(text, condition_.terms);
    }
    std::int64_t sum = 0;
    for (const Symbol symbol : text) {
      sum += weight_of(symbol);
    }
    return {.top = sum};
  }

  [[nodiscard]] std::optional<std::size_t> first_excess(WordView word) const {
    const std::size_t spared = condition_.test == Test::inside_at_most ? 1 : 0;
    std::int64_t sum = 0;
    for (std::size_t at = 0; at + spared < word.size(); ++at) {
      sum += weight_of(word[at]);
      if (sum > condition_.constant) {
        return at;
      }
    }
    return std::nullopt;
  }

  /// "`sign` times the sum is at most the constant", unless that goes without saying.
  [[nodiscard]] Rules bound(int sign, std::int64_t constant) const {
    std::vector<Term> terms = sign > 0 ? condition_.terms : negated(condition_.terms);
    if (constant >= 0 && map_->grows() &&
        std::ranges::all_of(terms, [](const Term& term) { return term.weight < 0; })) {
      return {};
    }
    return {make(map_, {.terms = std::move(terms), .test = Test::at_most, .constant = constant})};
  }

  [[nodiscard]] std::string describe(const Word& feature, const Text& text,
                                     const Names& names) const {
    const bool indicator = map_ == Patterns::map() && feature[0] > 0;
    const std::array term{Term{feature, 1}};
    const auto [top, bottom] = map_->sum(text, term);
    const std::string label = map_->label(feature, names);
    if (indicator) {
      return top.is_zero() ? "it is false that " + label : label;
    }
    return label + (bit_length(top) > 128 ? " has " + count_of(bit_length(top), "bit")
                                          : " = " + fraction(top, bottom).str());
  }

  /// The terms of that sign, and the constant.
  [[nodiscard]] std::string side(const Names& names, int sign, std::int64_t constant) const {
    std::string text;
    for (const Term& term : condition_.terms) {
      if (const std::int64_t weight = sign * term.weight; weight > 0) {
        text += text.empty() ? "" : " + ";
        text +=
            (weight == 1 ? "" : std::to_string(weight) + ' ') + map_->label(term.feature, names);
      }
    }
    if (text.empty() || constant == 0) {
      return text.empty() ? std::to_string(constant) : text;
    }
    return text + (constant > 0 ? " + " : " - ") + std::to_string(std::abs(constant));
  }

  [[nodiscard]] std::string formula(const Names& names) const {
    const auto positive = [](const Term& term) { return term.weight > 0; };
    const bool any_left = std::ranges::any_of(condition_.terms, positive);
    const bool any_right = !std::ranges::all_of(condition_.terms, positive);
    if (condition_.test == Test::congruent) {
      return side(names, 1, 0) + " = " + side(names, -1, condition_.constant) + " (mod " +
             std::to_string(condition_.modulus) + ')';
    }
    const bool equals = condition_.test == Test::equals;
    std::string where = condition_.on_prefixes() ? " in every prefix" : "";
    where += condition_.test == Test::inside_at_most ? " short of the whole" : "";
    if (!any_left || (condition_.constant < 0 && any_right)) {
      return side(names, -1, 0) + (equals ? " = " : " >= ") + side(names, 1, -condition_.constant) +
             where;
    }
    return side(names, 1, 0) + (equals ? " = " : " <= ") + side(names, -1, condition_.constant) +
           where;
  }

  ValueMapPtr map_;
  Condition condition_;
  bool counts_symbols_ = false;
};

}  // namespace langspan::constraints
