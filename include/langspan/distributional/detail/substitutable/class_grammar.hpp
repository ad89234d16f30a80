#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/substitutable/occurrences.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// A context-free grammar being written over the classes. A *form* is a sequence of codes: the
/// terminals, then one for each class, then any further nonterminals.
class ClassGrammar {
 public:
  using Code = std::uint32_t;
  using Form = std::span<const Code>;

  ClassGrammar(const Alphabet& alphabet, std::size_t class_count)
      : grammar_{.alphabet = alphabet},
        terminals_(static_cast<Code>(alphabet.size())),
        nonterminals_(class_count, none) {
    grammar_.start = grammar_.add_nonterminal();
  }

  [[nodiscard]] bool is_terminal(Code code) const { return code < terminals_; }
  [[nodiscard]] Code of_class(std::uint32_t its_class) const { return terminals_ + its_class; }
  [[nodiscard]] std::size_t rule_count() const { return grammar_.rules.size(); }

  Code fresh() {
    nonterminals_.push_back(none);
    return of_class(static_cast<std::uint32_t>(nonterminals_.size() - 1));
  }

  void add(Code head, Form form) { write(nonterminal_of(head), form); }
  void add_start(Form form) { write(grammar_.start, form); }
  /// Makes the class itself the start symbol. It must not have been used yet.
  void start_with(Code code) { nonterminals_[code - terminals_] = grammar_.start; }

  Rules take() { return std::move(grammar_); }

 private:
  static constexpr Nonterminal none = UINT32_MAX;

  Nonterminal nonterminal_of(Code code) {
    Nonterminal& nonterminal = nonterminals_[code - terminals_];
    if (nonterminal == none) {
      nonterminal = grammar_.add_nonterminal();
    }
    return nonterminal;
  }

  void write(Nonterminal head, Form form) {
    rule_count_limit.require(rule_count() + 1);
    Rule rule{.head = head};
    rule.body.reserve(form.size());
    rule.children.reserve(
        form.size() - std::ranges::count_if(form, [&](Code code) { return is_terminal(code); }));
    for (const Code code : form) {
      if (is_terminal(code)) {
        rule.add_terminal(code);
      } else {
        rule.add_child(nonterminal_of(code));
      }
    }
    grammar_.rules.push_back(std::move(rule));
  }

  Rules grammar_;
  Code terminals_;
  std::vector<Nonterminal> nonterminals_;
};

}  // namespace langspan::detail
