#pragma once

// Knuth's canonical LR(1) parser, with its states built only as strings reach them. It takes linear
// time until a string meets a conflict, and then leaves that string to the chart.

#include <algorithm>
#include <array>
#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <iterator>
#include <map>
#include <span>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// It serves one thread at a time, and refers to the grammar, which is context-free.
class LrParser {
 public:
  struct Result {
    bool decided = false;
    bool accepted = false;
    /// How many symbols begin some string of the language.
    std::size_t read = 0;
  };

  /// The `usable` rules all derive something.
  LrParser(const Rules& grammar, const std::vector<bool>& usable)
      : grammar_(&grammar),
        end_(static_cast<Symbol>(grammar.alphabet.size())),
        width_(end_ + 1 + grammar.nonterminals.size()),
        whole_(Rule().add_child(grammar.start)),
        by_head_(grammar.nonterminals.size()),
        first_(grammar.nonterminals.size(), Symbols(end_ + 1)),
        nullable_(grammar.nonterminals.size()) {
    for (std::uint32_t index = 0; index < usable.size(); ++index) {
      if (usable[index]) {
        by_head_[grammar.rules[index].head].push_back(index);
      }
    }
    find_first_symbols();
    state_of({{{whole_rule, 0}, Symbols(end_ + 1).set(end_)}});
  }

  /// If the string is accepted, it has one derivation. `rules` gets its rules, each after those of
  /// its children.
  Result run(WordView word, std::vector<std::uint32_t>* rules = nullptr) {
    std::vector<std::uint32_t> stack{0};
    for (std::size_t read = 0;;) {
      const Action next = action(stack.back(), read < word.size() ? word[read] : end_);
      if (next.kind == Kind::shift) {
        stack.push_back(next.target);
        ++read;
      } else if (next.kind != Kind::reduce || next.target == whole_rule) {
        return {next.kind != Kind::conflict, next.kind == Kind::reduce, read};
      } else {
        const Rule& reduced = grammar_->rules[next.target];
        stack.resize(stack.size() - reduced.body.size());
        const Action after = action(stack.back(), end_ + 1 + reduced.head);
        if (after.kind != Kind::shift) {
          return {};
        }
        stack.push_back(after.target);
        if (rules != nullptr) {
          rules->push_back(next.target);
        }
      }
    }
  }

 private:
  using Symbols = boost::dynamic_bitset<std::uint64_t>;
  /// Rules with a place in their bodies, and the symbols that may follow each.
  using Items = std::map<std::array<std::uint32_t, 2>, Symbols>;
  enum class Kind : std::uint8_t { unknown, shift, reduce, error, conflict };
  struct Action {
    Kind kind = Kind::unknown;
    std::uint32_t target = 0;
  };

  static constexpr std::uint32_t whole_rule = UINT32_MAX;
  /// Past this many words of tables, what is not yet built counts as a conflict.
  static constexpr std::size_t most_words = 20'000'000;

  [[nodiscard]] const Rule& rule(std::uint32_t index) const {
    return index == whole_rule ? whole_ : grammar_->rules[index];
  }

  /// Terminals, then the end of the string, then nonterminals.
  [[nodiscard]] std::uint32_t column(const Rule& one, std::size_t at) const {
    const Item item = one.body[at];
    return item.is_terminal() ? item.symbol() : end_ + 1 + one.children[item.child()];
  }

  /// Adds the symbols that the body can start with from `at` on. Returns whether that may be empty.
  bool add_first(const Rule& one, std::size_t at, Symbols& found) const {
    for (const Item item : std::span(one.body).subspan(at)) {
      if (item.is_terminal()) {
        found.set(item.symbol());
        return false;
      }
      found |= first_[one.children[item.child()]];
      if (!nullable_[one.children[item.child()]]) {
        return false;
      }
    }
    return true;
  }

  void find_first_symbols() {
    for (bool grew = true; grew;) {
      grew = false;
      for (std::size_t head = by_head_.size(); head-- > 0;) {
        Symbols found = first_[head];
        bool nullable = false;
        for (const std::uint32_t index : by_head_[head]) {
          nullable = add_first(rule(index), 0, found) || nullable;
        }
        grew = grew || found != first_[head] || nullable != nullable_[head];
        first_[head] = found;
        nullable_[head] = nullable;
      }
    }
  }

  /// Adds the rules of each nonterminal that may come next.
  void close(Items& items) const {
    std::vector<Items::iterator> todo;
    for (auto item = items.begin(); item != items.end(); ++item) {
      todo.push_back(item);
    }
    while (!todo.empty()) {
      const auto [place, following] = *todo.back();
      todo.pop_back();
      const Rule& one = rule(place[0]);
      if (place[1] == one.body.size() || one.body[place[1]].is_terminal()) {
        continue;
      }
      Symbols next(end_ + 1);
      if (add_first(one, place[1] + 1, next)) {
        next |= following;
      }
      for (const std::uint32_t index : by_head_[one.children[one.body[place[1]].child()]]) {
        const auto item = items.try_emplace({index, 0}, end_ + 1).first;
        if (!next.is_subset_of(item->second)) {
          item->second |= next;
          todo.push_back(item);
        }
      }
    }
  }

  std::uint32_t state_of(Items kernel) {
    std::vector<std::uint64_t> key;
    for (const auto& [place, following] : kernel) {
      key.insert(key.end(), place.begin(), place.end());
      boost::to_block_range(following, std::back_inserter(key));
    }
    const std::uint32_t state = kernels_.intern(key);
    if (state == states_.size()) {
      close(kernel);
      words_ += width_ + kernel.size() * (12 + end_ / 64);
      states_.push_back(std::move(kernel));
      actions_.resize(states_.size() * width_);
    }
    return state;
  }

  Action action(std::uint32_t state, std::uint32_t symbol) {
    const std::size_t cell = state * width_ + symbol;
    if (actions_[cell].kind == Kind::unknown) [[unlikely]] {
      const Action found = find_action(state, symbol);
      actions_[cell] = found;
    }
    return actions_[cell];
  }

  Action find_action(std::uint32_t state, std::uint32_t symbol) {
    Items shifted;
    std::vector<std::uint32_t> reduced;
    for (const auto& [place, following] : states_[state]) {
      if (const Rule& one = rule(place[0]); place[1] == one.body.size()) {
        if (symbol <= end_ && following[symbol]) {
          reduced.push_back(place[0]);
        }
      } else if (column(one, place[1]) == symbol) {
        shifted.emplace(std::array{place[0], place[1] + 1}, following);
      }
    }
    if (reduced.size() + (shifted.empty() ? 0 : 1) > 1 || words_ > most_words) {
      return {Kind::conflict};
    }
    if (!shifted.empty()) {
      return {Kind::shift, state_of(std::move(shifted))};
    }
    return reduced.empty() ? Action{Kind::error} : Action{Kind::reduce, reduced[0]};
  }

  const Rules* grammar_;
  Symbol end_;
  std::size_t width_;
  Rule whole_;
  std::vector<std::vector<std::uint32_t>> by_head_;
  std::vector<Symbols> first_;
  std::vector<bool> nullable_;
  Interner<std::uint64_t> kernels_;
  std::vector<Items> states_;
  std::vector<Action> actions_;
  std::size_t words_ = 0;
};

}  // namespace langspan::detail
