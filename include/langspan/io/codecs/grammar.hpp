#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <ostream>
#include <string_view>
#include <utility>

#include <langspan/grammar/notation/lexed_export.hpp>
#include <langspan/io/codec.hpp>

namespace langspan::io {

/// A learned grammar can have a million rules, so all are in one list of numbers. A rule is its
/// head, the number of children, the children, the number of items, and the items: a symbol, -1 for
/// a gap, or -2 - (64 × child + component).
inline Json save_rules(const Rules& grammar) {
  Json::array_t names;
  Json::array_t dimensions;
  for (const auto& [name, dimension] : grammar.nonterminals) {
    names.emplace_back(name);
    dimensions.emplace_back(dimension);
  }
  std::size_t count = 0;
  for (const Rule& rule : grammar.rules) {
    count += 3 + rule.children.size() + rule.body.size();
  }
  Json::array_t numbers;
  numbers.reserve(count);
  for (const Rule& rule : grammar.rules) {
    numbers.emplace_back(rule.head);
    numbers.emplace_back(rule.children.size());
    numbers.insert(numbers.end(), rule.children.begin(), rule.children.end());
    numbers.emplace_back(rule.body.size());
    for (const Item item : rule.body) {
      if (item.is_variable()) {
        numbers.emplace_back(-2 - (64 * std::int64_t{item.child()} + item.component()));
      } else {
        numbers.emplace_back(item.is_gap() ? -1 : std::int64_t{item.symbol()});
      }
    }
  }
  Json saved{{"start", grammar.start}};
  saved["nonterminals"] = std::move(names);
  saved["dimensions"] = std::move(dimensions);
  saved["rules"] = std::move(numbers);
  if (grammar.weighted) {
    Json& probabilities = saved["probabilities"] = Json::array();
    for (const Rule& rule : grammar.rules) {
      probabilities.push_back(rule.probability);
    }
  }
  return saved;
}

/// `Mcfg` checks that the rules are well formed.
inline Rules load_rules(const Field& saved, Alphabet alphabet) {
  Rules grammar{.alphabet = std::move(alphabet)};
  const auto names = saved["nonterminals"].items();
  for (std::size_t at = 0; const Field& dimension : saved["dimensions"].items(names.size())) {
    grammar.add_nonterminal(dimension.whole(1, dimension_limit.most), names[at++].text());
  }
  grammar.start = saved["start"].index(names.size());
  const Field list = saved["rules"];
  list.require(list.json().is_array(), "must be a list");
  const auto& numbers = list.json().get_ref<const Json::array_t&>();
  std::size_t at = 0;
  const auto next = [&] {
    list.require(at < numbers.size(), "ends in the middle of a rule");
    return Field(numbers[at++], "rules");
  };
  while (at < numbers.size()) {
    Rule rule{.head = next().index(names.size())};
    rule.children.resize(next().index(rule_length_limit.most + 1));
    for (Nonterminal& child : rule.children) {
      child = next().index(names.size());
    }
    rule.body.resize(next().index(rule_length_limit.most + 1), Item::gap());
    for (Item& item : rule.body) {
      const auto number =
          next().whole<std::int64_t>(-1 - 64 * std::ssize(rule.children),
                                     static_cast<std::int64_t>(grammar.alphabet.size()) - 1);
      if (number >= 0) {
        item = Item::terminal(static_cast<Symbol>(number));
      } else if (number < -1) {
        item = Item::variable((-2 - number) / 64, (-2 - number) % 64);
      }
    }
    grammar.rules.push_back(std::move(rule));
  }
  grammar.weighted = saved.has("probabilities");
  if (grammar.weighted) {
    for (std::size_t i = 0;
         const Field& item : saved["probabilities"].items(grammar.rules.size())) {
      grammar.rules[i++].probability = item.real();
    }
  }
  return grammar;
}

namespace detail {

inline Json with_caveats(Json saved, const Caveats& caveats) {
  if (!caveats.unfinished.empty()) {
    saved["unfinished"] = caveats.unfinished;
  }
  if (caveats.pruned_to) {
    saved["pruned_to"] = *caveats.pruned_to;
  }
  return saved;
}

/// Each component of a rule's body is a list of terminals and of children's components.
inline Json describe_rule(const Rule& rule, const Rules& grammar) {
  Json children = Json::array();
  for (const Nonterminal child : rule.children) {
    children.push_back(grammar.name(child));
  }
  Json components = Json::array();
  for (const auto component : rule.components()) {
    Json& items = components.emplace_back(Json::array());
    for (const Item item : component) {
      items.push_back(item.is_terminal()
                          ? Json(std::string(grammar.alphabet.name(item.symbol())))
                          : Json{{"child", item.child()}, {"component", item.component()}});
    }
  }
  Json described{
      {"head", grammar.name(rule.head)}, {"children", children}, {"components", components}};
  if (grammar.weighted) {
    described["probability"] = rule.probability;
  }
  return described;
}

}  // namespace detail

template <std::derived_from<Mcfg> Grammar>
struct GrammarCodec {
  using Kind = Grammar;
  static constexpr std::string_view kind = std::same_as<Grammar, Cfg> ? "cfg" : "mcfg";
  static constexpr std::array formats{"bnf", "lark", "dot", "antlr"};

  static Json save(const Grammar& grammar) {
    return detail::with_caveats(save_rules(grammar.rules()), grammar.caveats());
  }

  static Grammar load(const Field& saved, Alphabet alphabet) {
    Caveats caveats;
    if (saved.has("unfinished")) {
      caveats.unfinished = saved["unfinished"].text();
    }
    if (saved.has("pruned_to")) {
      caveats.pruned_to = saved["pruned_to"].whole();
    }
    return Grammar(load_rules(saved, std::move(alphabet)), std::move(caveats));
  }

  static Json describe(const Grammar& grammar) {
    const Rules& rules = grammar.rules();
    Json description{{"start", rules.name(rules.start)}, {"rules", Json::array()}};
    for (const auto& [name, dimension] : rules.nonterminals) {
      description["nonterminals"].push_back({{"name", name}, {"dimension", dimension}});
    }
    for (const Rule& rule : rules.rules) {
      description["rules"].push_back(detail::describe_rule(rule, rules));
    }
    return detail::with_caveats(std::move(description), grammar.caveats());
  }

  static void show(const Grammar& grammar, std::string_view format, std::ostream& out) {
    if (format == "bnf") {
      write_bnf(out, grammar);
    } else if (format == "antlr") {
      write_antlr(out, grammar);
    } else if (format == "lark") {
      write_lark(out, grammar);
    } else {
      write_dot(out, grammar);
    }
  }
};

/// Every `Cfg` is an `Mcfg`, so this one comes first in a list of codecs.
using CfgCodec = GrammarCodec<Cfg>;
using McfgCodec = GrammarCodec<Mcfg>;

}  // namespace langspan::io
