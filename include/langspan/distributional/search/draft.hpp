#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan::detail::search {

/// A `Word` here may be a sentential form: symbols from this one up are nonterminals.
inline constexpr Symbol top = 1U << 31U;
inline constexpr std::size_t no_rule = SIZE_MAX;

constexpr bool is_nonterminal(Symbol symbol) { return symbol >= top; }
constexpr std::size_t index_of(Symbol nonterminal) { return nonterminal - top; }

inline Word slice(WordView form, std::size_t begin, std::size_t end) {
  const WordView part = form.subspan(begin, end - begin);
  return {part.begin(), part.end()};
}

inline void append(Word& form, WordView more) { form.insert(form.end(), more.begin(), more.end()); }

/// The form with `filler` in place of the symbols from `begin` up to `end`.
inline Word splice(WordView form, std::size_t begin, std::size_t end, WordView filler) {
  Word result;
  result.reserve(form.size() + filler.size());
  append(result, form.first(begin));
  append(result, filler);
  append(result, form.subspan(end));
  return result;
}

struct Rule {
  Symbol head;
  Word body;

  [[nodiscard]] bool is_unit() const { return body.size() == 1 && is_nonterminal(body[0]); }
};

/// A context-free grammar that is cheap to edit. Its start symbol `top` stands in no body.
struct Draft {
  std::vector<Rule> rules{};
  /// For each nonterminal, its terminals if it is a block: a fixed class of terminals, with no
  /// rules.
  std::vector<Word> blocks{Word{}};
  /// For each terminal, its block, or itself if it has none.
  Word block_of{};

  [[nodiscard]] Symbol end() const { return top + static_cast<Symbol>(blocks.size()); }
  [[nodiscard]] bool is_block(Symbol symbol) const {
    return is_nonterminal(symbol) && !blocks[index_of(symbol)].empty();
  }

  /// The first terminal of its block.
  [[nodiscard]] Symbol leader(Symbol terminal) const {
    return is_block(block_of[terminal]) ? blocks[index_of(block_of[terminal])].front() : terminal;
  }

  Symbol add_nonterminal(Word block = {}) {
    for (const Symbol terminal : block) {
      block_of[terminal] = end();
    }
    blocks.push_back(std::move(block));
    return end() - 1;
  }

  void erase(std::size_t rule) { rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(rule)); }

  /// Removes nonterminals that offer no choice, except one that stands for the whole sentence.
  void inline_single_rules() {
    for (std::size_t r = rules.size(); r-- > 0;) {
      const Rule only = rules[r];
      const auto protects = [&](const Rule& rule) {
        return &rule != &rules[r] &&
               (rule.head == only.head ||
                (rule.head == top && rule.body == Word{only.head} && !only.is_unit()));
      };
      if (only.head == top || std::ranges::count(only.body, only.head) > 0 ||
          std::ranges::any_of(rules, protects)) {
        continue;
      }
      erase(r);
      for (Rule& rule : rules) {
        for (std::size_t at = rule.body.size(); at-- > 0;) {
          if (rule.body[at] == only.head) {
            rule.body = splice(rule.body, at, at + 1, only.body);
          }
        }
      }
    }
  }

  /// Makes two nonterminals one.
  void merge(Symbol from, Symbol into) {
    for (Rule& rule : rules) {
      rule.head = rule.head == from ? into : rule.head;
      std::ranges::replace(rule.body, from, into);
    }
  }
};

}  // namespace langspan::detail::search
