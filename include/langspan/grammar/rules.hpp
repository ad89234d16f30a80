#pragma once

// A grammar as plain data. One form of rule serves CFGs and MCFGs.

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan {

/// An index into `Rules::nonterminals`.
using Nonterminal = std::uint32_t;

inline constexpr Limit dimension_limit{.what = "components of one nonterminal",
                                       .most = 64,
                                       .advice = "split the nonterminal into smaller ones"};
inline constexpr Limit rule_length_limit{
    .what = "items in one rule", .most = 100'000, .advice = "split the rule"};
inline constexpr Limit rule_count_limit{
    .what = "rules in a grammar",
    .most = 10'000'000,
    .advice = "learn online, or from fewer or shorter examples"};
inline constexpr Limit grammar_text_limit{.what = "bytes in a written grammar",
                                          .most = std::uint64_t{1} << 28U,
                                          .advice = "build the rules in a program instead"};

/// One place in the body of a rule: a terminal, a component of a child, or the gap between two
/// components of the head.
class Item {
 public:
  static constexpr Item terminal(Symbol symbol) { return Item(symbol); }
  static constexpr Item variable(std::size_t child, std::size_t component = 0) {
    return Item(variable_bit | static_cast<std::uint32_t>((child << 8U) | component));
  }
  static constexpr Item gap() { return Item(UINT32_MAX); }

  [[nodiscard]] constexpr bool is_terminal() const { return code_ < variable_bit; }
  [[nodiscard]] constexpr bool is_gap() const { return code_ == UINT32_MAX; }
  [[nodiscard]] constexpr bool is_variable() const { return !is_terminal() && !is_gap(); }

  [[nodiscard]] constexpr Symbol symbol() const { return code_; }
  /// An index into `Rule::children`.
  [[nodiscard]] constexpr std::uint32_t child() const { return (code_ ^ variable_bit) >> 8U; }
  [[nodiscard]] constexpr std::uint32_t component() const { return code_ & 0xffU; }
  /// Differs for different items.
  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }

  auto operator<=>(const Item&) const = default;

 private:
  static constexpr std::uint32_t variable_bit = 1U << 31U;
  explicit constexpr Item(std::uint32_t code) : code_(code) {}

  std::uint32_t code_;
};

/// `A(a x1, x2 y1) <- B(x1, x2), C(y1)` has the children B and C, and the body
/// terminal(a), variable(0, 0), gap(), variable(0, 1), variable(1, 0).
/// The body uses each component of each child exactly once, in any order. A component may be empty.
struct Rule {
  Nonterminal head = 0;
  std::vector<Nonterminal> children{};
  std::vector<Item> body{};
  /// The chance that the head takes this rule, if `Rules::weighted`.
  double probability = 1;

  Rule& add_terminal(Symbol symbol);

  /// Appends a child of dimension 1, as in a context-free rule.
  Rule& add_child(Nonterminal child);

  /// The body, cut at its gaps.
  [[nodiscard]] std::vector<std::span<const Item>> components() const;

  [[nodiscard]] std::size_t terminal_count() const;

  bool operator==(const Rule&) const = default;
};

/// A grammar that can still be edited. `Cfg` and `Mcfg` make a language of it.
struct Rules {
  struct Declaration {
    std::string name;
    /// The number of strings in each tuple that the nonterminal derives.
    std::uint32_t dimension = 1;
  };

  Alphabet alphabet{};
  std::vector<Declaration> nonterminals{};
  std::vector<Rule> rules{};
  /// Of dimension 1.
  Nonterminal start = 0;
  /// Whether the rules have probabilities. Those of each head then sum to 1.
  bool weighted = false;

  /// `Cfg` and `Mcfg` give a name to each nonterminal that has none.
  Nonterminal add_nonterminal(std::size_t dimension = 1, std::string name = {});

  [[nodiscard]] std::uint32_t dimension(Nonterminal nonterminal) const {
    return nonterminals[nonterminal].dimension;
  }
  [[nodiscard]] const std::string& name(Nonterminal nonterminal) const {
    return nonterminals[nonterminal].name;
  }
  [[nodiscard]] bool context_free() const;
};

namespace detail {

/// The numbers of each nonterminal's rules.
Groups<std::uint32_t> rules_by_head(const Rules& grammar);

/// The numbers of the rules that use each nonterminal, once for each use.
Groups<std::uint32_t> rules_by_child(const Rules& grammar);

}  // namespace detail

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/detail/rules_impl.hpp>
#endif
