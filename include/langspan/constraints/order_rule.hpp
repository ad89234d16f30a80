#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/rule.hpp>

namespace langspan::constraints {

/// "After a trigger, nothing banned may come until a release." This one shape says that events
/// precede, answer, exclude or alternate with each other. It needs one bit of state, so that
/// hundreds are checked in one vector. The lists are sorted.
struct Order {
  /// The start of the string is a trigger.
  bool from_start = false;
  Word triggers{};
  Word releases{};
  /// The end of the string is banned.
  bool bans_end = false;
  Word banned{};
};

class OrderRule final : public Rule {
 public:
  explicit OrderRule(Order order) : order_(std::move(order)) {}

  /// None if nothing is banned.
  static Rules make(Order order) {
    return order.banned.empty() && !order.bans_end
               ? Rules{}
               : Rules{std::make_shared<OrderRule>(std::move(order))};
  }

  static RulePtr read(const Record& record, std::size_t symbols) {
    return std::make_shared<OrderRule>(Order{.from_start = record["from_start"].flag(),
                                             .triggers = record["after"].symbol_set(symbols),
                                             .releases = record["until"].symbol_set(symbols),
                                             .bans_end = record["bans_end"].flag(),
                                             .banned = record["bans"].symbol_set(symbols)});
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("order")
        .with("from_start", Record::of_flag(order_.from_start))
        .with("after", Record::of_word(order_.triggers))
        .with("until", Record::of_word(order_.releases))
        .with("bans_end", Record::of_flag(order_.bans_end))
        .with("bans", Record::of_word(order_.banned));
  }

  [[nodiscard]] const Order& order() const { return order_; }

  [[nodiscard]] bool holds(const Text& text) const override { return !first_fault(text); }
  [[nodiscard]] bool can_doom() const override { return !order_.banned.empty(); }
  [[nodiscard]] bool is_doomed(const Text& prefix) const override {
    return first_fault(prefix).value_or(prefix.size()) < prefix.size();
  }

  [[nodiscard]] Violation violation(const Text& text, const Names& names) const override {
    const std::size_t at = first_fault(text).value_or(text.size());
    if (at < text.size()) {
      return {.detail = "broken by " + names(text[at]), .position = at};
    }
    return {.detail = order_.triggers.empty() ? "it is missing" : "broken at the end",
            .symbols = order_.triggers};
  }

  [[nodiscard]] Word triggers() const override {
    if (!order_.from_start) {
      return order_.triggers;
    }
    return order_.bans_end ? Word{} : order_.banned;
  }

  [[nodiscard]] Rules widened(const Text& text) const override {
    Order wider = order_;
    if (const std::size_t at = first_fault(text).value_or(text.size()); at < text.size()) {
      std::erase(wider.banned, WordView(text)[at]);
    } else {
      wider.bans_end = false;
    }
    return make(std::move(wider));
  }

  [[nodiscard]] bool follows_from(const Rule& other) const override {
    const auto* rule = dynamic_cast<const OrderRule*>(&other);
    return rule != nullptr && (rule->order_.from_start || !order_.from_start) &&
           (rule->order_.bans_end || !order_.bans_end) &&
           std::ranges::includes(rule->order_.triggers, order_.triggers) &&
           std::ranges::includes(order_.releases, rule->order_.releases) &&
           std::ranges::includes(rule->order_.banned, order_.banned);
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    const std::string after = either(names, order_.triggers, order_.from_start, start_mark);
    const std::string banned = either(names, order_.banned, order_.bans_end, end_mark);
    if (order_.releases.empty()) {
      return ban_sentence(names, after, banned);
    }
    const std::string releases = names.any_of(order_.releases);
    if (order_.triggers.empty()) {
      if (order_.banned.empty()) {
        return releases + " always occurs";
      }
      return releases + (order_.bans_end ? " always occurs, and" : "") + " must come before " +
             names.any_of(order_.banned);
    }
    if (!order_.from_start && order_.banned.empty()) {
      return after + " is always followed, sooner or later, by " + releases;
    }
    if (order_.from_start && !order_.bans_end && order_.banned == order_.triggers) {
      return "each " + banned + " needs a new " + releases + " before it";
    }
    return "after " + after + ", " + releases + " must come before " + banned;
  }

 private:
  /// The place of the first banned symbol, or the word's length for a banned end.
  [[nodiscard]] std::optional<std::size_t> first_fault(WordView word) const {
    bool armed = order_.from_start;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (armed && has_symbol(order_.banned, word[at])) {
        return at;
      }
      armed = (armed && !has_symbol(order_.releases, word[at])) ||
              has_symbol(order_.triggers, word[at]);
    }
    return armed && order_.bans_end ? std::optional(word.size()) : std::nullopt;
  }

  static std::string either(const Names& names, Word symbols, bool marked, Symbol mark) {
    if (marked) {
      symbols.push_back(mark);
    }
    return names.any_of(symbols);
  }

  /// Lists what is allowed where that is shorter than what is banned.
  [[nodiscard]] std::string ban_sentence(const Names& names, const std::string& after,
                                         const std::string& banned) const {
    if (order_.triggers.empty()) {
      return banned + " never occurs";
    }
    if (2 * order_.banned.size() > names.size() && names.view == nullptr) {
      Word rest;
      for (Symbol symbol = 0; symbol < names.size(); ++symbol) {
        if (!has_symbol(order_.banned, symbol)) {
          rest.push_back(symbol);
        }
      }
      return rest.empty() ? "nothing comes after " + after
                          : "only " + names.any_of(rest) + " may come after " + after;
    }
    return order_.banned == order_.triggers ? banned + " occurs at most once"
                                            : banned + " never comes after " + after;
  }

  Order order_;
};

}  // namespace langspan::constraints
