#pragma once

#include <langspan/core/config.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan {

LANGSPAN_INLINE Rule& Rule::add_terminal(Symbol symbol) {
  body.push_back(Item::terminal(symbol));
  return *this;
}

LANGSPAN_INLINE Rule& Rule::add_child(Nonterminal child) {
  body.push_back(Item::variable(children.size()));
  children.push_back(child);
  return *this;
}

LANGSPAN_INLINE std::vector<std::span<const Item>> Rule::components() const {
  std::vector<std::span<const Item>> parts;
  for (auto begin = body.begin();;) {
    const auto end = std::find(begin, body.end(), Item::gap());
    parts.emplace_back(begin, end);
    if (end == body.end()) {
      return parts;
    }
    begin = end + 1;
  }
}

LANGSPAN_INLINE std::size_t Rule::terminal_count() const {
  return static_cast<std::size_t>(
      std::count_if(body.begin(), body.end(), [](Item item) { return item.is_terminal(); }));
}

LANGSPAN_INLINE Nonterminal Rules::add_nonterminal(std::size_t dimension, std::string name) {
  dimension_limit.require(dimension);
  nonterminals.push_back({std::move(name), static_cast<std::uint32_t>(dimension)});
  return static_cast<Nonterminal>(nonterminals.size() - 1);
}

LANGSPAN_INLINE bool Rules::context_free() const {
  return std::ranges::all_of(nonterminals, [](const auto& one) { return one.dimension == 1; });
}

}  // namespace langspan

namespace langspan::detail {

LANGSPAN_INLINE Groups<std::uint32_t> rules_by_head(const Rules& grammar) {
  return {grammar.nonterminals.size(), [&](auto add) {
            for (std::uint32_t i = 0; i < grammar.rules.size(); ++i) {
              add(grammar.rules[i].head, i);
            }
          }};
}

LANGSPAN_INLINE Groups<std::uint32_t> rules_by_child(const Rules& grammar) {
  return {grammar.nonterminals.size(), [&](auto add) {
            for (std::uint32_t i = 0; i < grammar.rules.size(); ++i) {
              for (const Nonterminal child : grammar.rules[i].children) {
                add(child, i);
              }
            }
          }};
}

}  // namespace langspan::detail
