#pragma once

// Top-down search for a linear MCFG, in which a derivation is a chain. From the bottom up, the
// pairs that the copy language's A(ε, ε) could be are alone quadratic in number.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// It refers to the grammar.
class LinearParser {
 public:
  explicit LinearParser(const Rules& grammar)
      : grammar_(&grammar),
        by_head_(rules_by_head(grammar)),
        is_class_(grammar.nonterminals.size(), true) {
    for (const Rule& rule : grammar.rules) {
      if (rule.body.size() == 1 && rule.body[0].is_terminal()) {
        members_.intern(std::array{rule.head, rule.body[0].symbol()});
      } else {
        is_class_[rule.head] = false;
      }
    }
  }

  /// Whether each rule has at most one child, apart from classes of single symbols.
  [[nodiscard]] bool applies() const {
    return std::ranges::all_of(grammar_->rules, [&](const Rule& rule) {
      return rule.body.size() <= 1000 &&
             std::ranges::count_if(rule.children,
                                   [&](Nonterminal child) { return !is_class_[child]; }) <= 1;
    });
  }

  /// Nothing if it takes more than a few steps for each symbol.
  [[nodiscard]] std::optional<bool> derives(WordView word) const {
    Search search{.word = word, .budget = 100 * (word.size() + 1000)};
    search.goals.intern(std::array{grammar_->start, 0U, static_cast<std::uint32_t>(word.size())});
    for (search.todo = {0};
         !search.todo.empty() && !search.derived && search.work <= search.budget;) {
      const auto goal = search.goals[search.todo.back()];
      search.todo.pop_back();
      search.goal.assign(goal.begin(), goal.end());
      for (const std::uint32_t index : by_head_[search.goal[0]]) {
        const Rule& rule = grammar_->rules[index];
        const auto child =
            std::ranges::find_if(rule.children, [&](Nonterminal one) { return !is_class_[one]; });
        search.next.clear();
        if (child != rule.children.end()) {
          search.next.assign(1 + 2 * std::size_t{grammar_->dimension(*child)}, *child);
        }
        match(rule, 0, 0, search.goal[1], search);
      }
    }
    return search.derived || search.work <= search.budget ? std::optional(search.derived)
                                                          : std::nullopt;
  }

 private:
  /// A goal is a nonterminal, then the start and the end of each component.
  struct Search {
    WordView word;
    std::uint64_t budget;
    std::uint64_t work = 0;
    bool derived = false;
    Interner<std::uint32_t> goals{};
    std::vector<std::uint32_t> todo{};
    std::vector<std::uint32_t> goal{};
    std::vector<std::uint32_t> next{};
  };

  [[nodiscard]] bool is_one_symbol(const Rule& rule, Item item) const {
    return item.is_terminal() || (item.is_variable() && is_class_[rule.children[item.child()]]);
  }

  [[nodiscard]] bool spells(const Rule& rule, Item item, Symbol symbol) const {
    return item.is_terminal()
               ? item.symbol() == symbol
               : members_.find(std::array{rule.children[item.child()], symbol}) != no_symbol;
  }

  /// Matches the body from `place` on with the goal's components, from `at` in that `component`.
  void match(const Rule& rule, std::size_t place, std::size_t component, std::uint32_t at,
             Search& search) const {
    const std::uint32_t end = search.goal[2 * component + 2];
    ++search.work;
    for (; place < rule.body.size() && is_one_symbol(rule, rule.body[place]); ++place) {
      if (at == end || !spells(rule, rule.body[place], search.word[at])) {
        return;
      }
      ++at;
    }
    if (place < rule.body.size() && rule.body[place].is_variable()) {
      match_variable(rule, place, component, at, search);
    } else if (at == end && place < rule.body.size()) {
      match(rule, place + 1, component + 1, search.goal[2 * component + 3], search);
    } else if (at == end && search.next.empty()) {
      search.derived = true;
    } else if (const std::size_t known = search.goals.size();
               at == end && search.goals.intern(search.next) == known) {
      search.todo.push_back(static_cast<std::uint32_t>(known));
      search.work += 10;
    }
  }

  void match_variable(const Rule& rule, std::size_t place, std::size_t component, std::uint32_t at,
                      Search& search) const {
    const std::uint32_t end = search.goal[2 * component + 2];
    std::uint32_t after = 0;
    bool last = true;
    for (std::size_t later = place + 1; later < rule.body.size() && !rule.body[later].is_gap();
         ++later) {
      after += is_one_symbol(rule, rule.body[later]) ? 1 : 0;
      last = last && is_one_symbol(rule, rule.body[later]);
    }
    if (end - at < after) {
      return;
    }
    const std::uint32_t room = end - at - after;
    const std::size_t slot = 1 + 2 * std::size_t{rule.body[place].component()};
    // From the ends inwards, so that the most even cut is the first to be followed.
    for (std::uint32_t i = 0; i <= (last ? 0 : room) && search.work <= search.budget; ++i) {
      const std::uint32_t stop = at + (i % 2 == 0 ? room - i / 2 : i / 2);
      search.next[slot] = at;
      search.next[slot + 1] = stop;
      match(rule, place + 1, component, stop, search);
    }
  }

  const Rules* grammar_;
  Groups<std::uint32_t> by_head_;
  std::vector<bool> is_class_;
  Interner<std::uint32_t> members_;
};

}  // namespace langspan::detail
