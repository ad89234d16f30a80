#pragma once

// Names for nonterminals, from the keywords and signs of their commonest patterns.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <langspan/distributional/detail/patterns/pattern_table.hpp>
#include <langspan/grammar/detail/sort_by.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan::detail::patterns {

/// `while` gives While, and `<=` LessEquals. Closing brackets give nothing.
inline std::string name_of(std::string_view token) {
  static const std::map<char, std::string_view> signs{
      {'(', "Parens"},    {'[', "Brackets"}, {'{', "Braces"},     {',', "Comma"},
      {';', "Semicolon"}, {':', "Colon"},    {'.', "Dot"},        {'=', "Equals"},
      {'+', "Plus"},      {'-', "Minus"},    {'*', "Star"},       {'/', "Slash"},
      {'<', "Less"},      {'>', "Greater"},  {'!', "Bang"},       {'?', "Question"},
      {'&', "Ampersand"}, {'|', "Bar"},      {'^', "Caret"},      {'%', "Percent"},
      {'#', "Hash"},      {'@', "At"},       {'~', "Tilde"},      {'$', "Dollar"},
      {'"', "Quote"},     {'\'', "Quote"},   {'\\', "Backslash"}, {'\n', "Newline"},
      {' ', "Space"}};
  std::string name;
  for (bool starts_word = true; const char c : token) {
    if (is_letter(c) || (is_digit(c) && !name.empty())) {
      name += starts_word ? to_upper(c) : to_lower(c);
    } else if (const auto sign = signs.find(c); sign != signs.end()) {
      name += sign->second;
    }
    starts_word = !is_letter(c);
  }
  return name;
}

/// From its first two tokens that have names.
inline std::string name_of(const Pattern& pattern, const Alphabet& tokens) {
  std::string name;
  std::size_t count = 0;
  for (const Part& part : pattern.body) {
    const std::string word = part.is_slot() ? "" : name_of(tokens.name(part.tokens[0]));
    if (!word.empty() && word != name && count++ < 2) {
      name += word;
    }
  }
  return !name.empty() ? name : pattern.body.size() > 1 ? "Sequence" : "Token";
}

inline std::string name_of(const PatternTable& table, const Alphabet& tokens, const Bits& set,
                           const std::vector<double>& weights) {
  std::vector<PatternId> members = members_of(set);
  const std::string prefix = std::erase(members, empty_pattern) > 0 ? "Optional" : "";
  sort_by(members, [&](PatternId id) { return weights[id]; }, SortOrder::descending);
  const std::string first = members.empty() ? "Token" : name_of(table.pattern(members[0]), tokens);
  for (const PatternId id : members) {
    if (const std::string second = name_of(table.pattern(id), tokens); second != first) {
      return std::string(prefix).append(first).append("Or").append(second);
    }
  }
  return prefix + first;
}

}  // namespace langspan::detail::patterns
