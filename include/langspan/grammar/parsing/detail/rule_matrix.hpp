#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/grammar/types/detail/sentential_form.hpp>

namespace langspan::detail {

/// A context-free grammar that can be parsed between any two edits. It has a row for each
/// nonterminal and a column for each body, and the cells that are set are its rules. The start
/// symbol is nonterminal 0.
class RuleMatrix {
 public:
  using Bits = boost::dynamic_bitset<std::uint64_t>;
  using Body = std::uint32_t;

  /// A place in a body, and the symbol after it: `no_symbol` at the end.
  struct Dot {
    Body body;
    Symbol next;
  };

  RuleMatrix() = default;

  /// Each rule's number is that of its body.
  RuleMatrix(std::span<const Rule> rules, std::size_t nonterminals)
      : rows_(nonterminals, Bits(rules.size())),
        columns_(rules.size(), Bits(nonterminals)),
        first_dots_(rules.size()) {
    for (Body body = 0; body < rules.size(); ++body) {
      set_form(body, form_of(rules[body]));
      set(rules[body].head, body, true);
    }
  }

  [[nodiscard]] std::size_t nonterminal_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t body_count() const { return columns_.size(); }
  [[nodiscard]] const Bits& bodies_of(Nonterminal head) const { return rows_[head]; }
  [[nodiscard]] const Bits& heads_of(Body body) const { return columns_[body]; }

  /// The dots of a body are consecutive.
  [[nodiscard]] const std::vector<Dot>& dots() const { return dots_; }
  [[nodiscard]] std::uint32_t first_dot(Body body) const { return first_dots_[body]; }

  /// The other symbol that this one may be read as, or `no_symbol`.
  [[nodiscard]] Symbol class_of(Symbol symbol) const {
    return symbol < classes_.size() ? classes_[symbol] : no_symbol;
  }
  [[nodiscard]] bool matches(Symbol wanted, Symbol given) const {
    return wanted == given || wanted == class_of(given);
  }

  /// Lets each terminal be read as another symbol too, such as a digit as the nonterminal of all
  /// digits, at no cost in rules.
  void set_classes(Word classes) { classes_ = std::move(classes); }

  void add_nonterminal() {
    rows_.emplace_back(columns_.size());
    for (Bits& column : columns_) {
      column.push_back(false);
    }
  }

  /// It is empty, and has no head.
  void add_body() {
    columns_.emplace_back(rows_.size());
    for (Bits& row : rows_) {
      row.push_back(false);
    }
    first_dots_.emplace_back();
    set_form(static_cast<Body>(columns_.size() - 1), {});
  }

  /// The body's old dots stay behind, unused.
  void set_form(Body body, WordView form) {
    first_dots_[body] = static_cast<std::uint32_t>(dots_.size());
    for (const Symbol symbol : form) {
      dots_.push_back({body, symbol});
    }
    dots_.push_back({body, no_symbol});
  }

  void set(Nonterminal head, Body body, bool is_rule) {
    rows_[head][body] = is_rule;
    columns_[body][head] = is_rule;
  }

 private:
  std::vector<Bits> rows_;
  std::vector<Bits> columns_;
  std::vector<std::uint32_t> first_dots_;
  std::vector<Dot> dots_;
  Word classes_;
};

}  // namespace langspan::detail
