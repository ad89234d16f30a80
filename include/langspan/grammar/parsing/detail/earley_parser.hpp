#pragma once

// Earley's algorithm, for the learners. Their grammars change after every few strings, so the
// indices of `Parser` would cost more to build than they save. Items that differ only in their
// origins are handled 64 at a time, since a grammar in the making is often very ambiguous.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/grammar/parsing/detail/rule_matrix.hpp>

namespace langspan::detail {

/// Parses words and sentential forms. It keeps its storage from one to the next.
class EarleyParser {
 public:
  using Body = RuleMatrix::Body;
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Gives for a body one head whose rule is to be ignored, or `none`.
  using Ignored = std::function<Nonterminal(Body)>;

  struct Cell {
    Nonterminal head;
    Body body;
  };

  bool derives(const RuleMatrix& grammar, WordView form, const Ignored& ignored = {}) {
    run(Goal::verdict, grammar, form, ignored);
    return accepted_ != none;
  }

  /// After `derives`: how many symbols could be read.
  [[nodiscard]] std::size_t reach() const { return column_; }

  /// The rules of one derivation, if there is any.
  std::optional<std::vector<Cell>> derivation(const RuleMatrix& grammar, WordView form,
                                              const Ignored& ignored = {}) {
    run(Goal::derivation, grammar, form, ignored);
    return accepted_ == none ? std::nullopt : std::optional(read_derivation());
  }

  /// Calls `visit(body, begin, end)` once for each span that a body derives, whatever is around it.
  template <std::invocable<Body, std::size_t, std::size_t> Visit>
  void for_each_phrase(const RuleMatrix& grammar, WordView form, const Ignored& ignored,
                       Visit visit) {
    run(Goal::phrases, grammar, form, ignored);
    for (const auto& [end, phrase] : phrases_) {
      for (std::uint64_t bits = phrase.origins; bits != 0; bits &= bits - 1) {
        visit(grammar.dots()[phrase.dot].body, first_origin(phrase.block, bits), end);
      }
    }
  }

 private:
  enum class Goal : std::uint8_t { verdict, derivation, phrases };

  /// The items with one dot, and with origins among the 64 of one block.
  struct Items {
    std::uint32_t dot;
    std::uint32_t block;
    std::uint64_t origins;
  };

  /// Items that were new in their column, and how they came about: the symbol before the dot began
  /// at `middle`, and was derived by the entry `child`, or else read.
  struct Entry {
    Items items;
    std::uint32_t middle = none;
    std::uint32_t child = none;
  };

  /// Items that move on to `dot` once `head` has been derived from their column on. Their origins
  /// fill consecutive blocks, which are stored from `offset` on.
  struct Waiting {
    Nonterminal head;
    std::uint32_t dot;
    std::uint32_t first_block;
    std::uint32_t blocks;
    std::size_t offset;
  };

  static std::uint32_t first_origin(std::uint32_t block, std::uint64_t bits) {
    return 64 * block + static_cast<std::uint32_t>(std::countr_zero(bits));
  }
  static Items advanced(Items items) { return {items.dot + 1, items.block, items.origins}; }

  [[nodiscard]] Symbol next_of(const Items& items) const { return dots_[items.dot].next; }
  [[nodiscard]] Body body_of(std::uint32_t entry) const {
    return dots_[entries_[entry].items.dot].body;
  }
  static bool is_awaited(Symbol next) { return is_nonterminal(next) && next != no_symbol; }
  [[nodiscard]] bool can_read(Symbol next) const { return next == symbol_ || next == class_; }
  [[nodiscard]] bool can_go_on(std::uint32_t dot) const {
    return is_nonterminal(dots_[dot].next) || can_read(dots_[dot].next);
  }

  void run(Goal goal, const RuleMatrix& grammar, WordView form, const Ignored& ignored) {
    goal_ = goal;
    grammar_ = &grammar;
    dots_ = grammar.dots().data();
    ignored_ = &ignored;
    length_ = form.size();
    blocks_ = form.size() / 64 + 1;
    known_.resize(std::max(known_.size(), grammar.dots().size() * blocks_));
    ignored_heads_.assign(grammar.body_count(), ignored ? not_asked : none);
    predicted_.resize(grammar.body_count());
    entries_.clear();
    entries_from_.clear();
    scanned_.clear();
    waiting_.clear();
    waiting_origins_.clear();
    waiting_from_.assign(1, 0);
    phrases_.clear();
    accepted_ = none;
    for (column_ = 0;; ++column_) {
      symbol_ = column_ < length_ ? form[column_] : no_symbol;
      class_ = grammar.class_of(symbol_);
      fill_column();
      close_column();
      if (column_ == length_ || (scanned_.empty() && goal != Goal::phrases)) {
        return;
      }
    }
  }

  void fill_column() {
    if (goal_ != Goal::derivation) {
      entries_.clear();
    }
    entries_from_.push_back(static_cast<std::uint32_t>(entries_.size()));
    empty_entries_.clear();
    predicted_.reset();
    for (const Items& items : scanned_) {
      add({advanced(items), column_ - 1});
    }
    if (goal_ == Goal::phrases) {
      predict(~predicted_);
    } else if (column_ == 0) {
      predict(grammar_->bodies_of(0));
    }
    for (std::uint32_t entry = entries_from_.back(); entry < entries_.size(); ++entry) {
      const Symbol next = next_of(entries_[entry].items);
      if (next == no_symbol) {
        complete(entry);
      } else if (is_nonterminal(next)) {
        predict(grammar_->bodies_of(nonterminal_of(next)));
        for (const std::uint32_t empty : empty_entries_) {
          pass_empty(entry, empty);
        }
      }
    }
  }

  /// Gathers the origins of each dot, and clears `known_` for the next column.
  void close_column() {
    scanned_.clear();
    for (std::size_t entry = entries_from_.back(); entry < entries_.size(); ++entry) {
      const Items items = entries_[entry].items;
      std::uint64_t* const origins = &known_[items.dot * blocks_];
      if (origins[items.block] == 0) {
        continue;
      }
      std::uint32_t first = items.block;
      while (first > 0 && origins[first - 1] != 0) {
        --first;
      }
      const Symbol next = next_of(items);
      if (is_awaited(next)) {
        waiting_.push_back(
            {nonterminal_of(next), items.dot + 1, first, 0, waiting_origins_.size()});
      }
      for (std::uint32_t block = first; block < blocks_ && origins[block] != 0; ++block) {
        file({items.dot, block, std::exchange(origins[block], 0)}, next);
      }
    }
    waiting_from_.push_back(waiting_.size());
  }

  void file(const Items& items, Symbol next) {
    if (is_awaited(next)) {
      waiting_origins_.push_back(items.origins);
      ++waiting_.back().blocks;
    }
    if (next != no_symbol && can_read(next)) {
      scanned_.push_back(items);
    } else if (next == no_symbol && goal_ == Goal::phrases) {
      phrases_.emplace_back(column_, items);
    }
  }

  void predict(const RuleMatrix::Bits& bodies) {
    if (bodies.is_subset_of(predicted_)) {
      return;
    }
    fresh_ = bodies;
    fresh_ -= predicted_;
    predicted_ |= fresh_;
    for (auto body = fresh_.find_first(); body != fresh_.npos; body = fresh_.find_next(body)) {
      const std::uint32_t dot = grammar_->first_dot(static_cast<Body>(body));
      add({{dot, column_ / 64, std::uint64_t{1} << (column_ % 64)}});
    }
  }

  void complete(std::uint32_t entry) {
    const Items items = entries_[entry].items;
    const Body body = body_of(entry);
    if (ignored_heads_[body] == not_asked) {
      ignored_heads_[body] = (*ignored_)(body);
    }
    for (std::uint64_t bits = items.origins; bits != 0; bits &= bits - 1) {
      const std::uint32_t origin = first_origin(items.block, bits);
      if (origin == 0 && column_ == length_ && accepted_ == none && is_rule(0, body)) {
        accepted_ = entry;
      }
      if (origin == column_) {
        empty_entries_.push_back(entry);
        for (std::uint32_t earlier = entries_from_.back(); earlier < entry; ++earlier) {
          pass_empty(earlier, entry);
        }
        continue;
      }
      for (std::size_t at = waiting_from_[origin]; at < waiting_from_[origin + 1]; ++at) {
        if (is_rule(waiting_[at].head, body)) {
          resume(waiting_[at], origin, entry);
        }
      }
    }
  }

  /// In an ambiguous grammar nearly all the time is spent here, on items that are known already.
  [[gnu::always_inline]] void resume(const Waiting& waiting, std::uint32_t middle,
                                     std::uint32_t child) {
    if (!can_go_on(waiting.dot)) {
      return;
    }
    const std::uint64_t* const origins = &waiting_origins_[waiting.offset];
    const std::uint64_t* const known = &known_[waiting.dot * blocks_ + waiting.first_block];
    std::uint64_t fresh = 0;
    for (std::uint32_t i = 0; i < waiting.blocks; ++i) {
      fresh |= origins[i] & ~known[i];
    }
    for (std::uint32_t i = 0; fresh != 0 && i < waiting.blocks; ++i) {
      add({{waiting.dot, waiting.first_block + i, origins[i]}, middle, child});
    }
  }

  /// Moves the dot of an entry on, if it waits for a body that has derived the empty string here.
  void pass_empty(std::uint32_t parent, std::uint32_t empty) {
    const Items items = entries_[parent].items;
    if (is_awaited(next_of(items)) && is_rule(nonterminal_of(next_of(items)), body_of(empty))) {
      add({advanced(items), column_, empty});
    }
  }

  [[nodiscard]] bool is_rule(Nonterminal head, Body body) const {
    return grammar_->heads_of(body)[head] && head != ignored_heads_[body];
  }

  [[gnu::always_inline]] void add(Entry entry) {
    if (!can_go_on(entry.items.dot)) {
      return;
    }
    std::uint64_t& known = known_[entry.items.dot * blocks_ + entry.items.block];
    entry.items.origins &= ~known;
    if (entry.items.origins != 0) {
      known |= entry.items.origins;
      entries_.push_back(entry);
    }
  }

  /// An entry refers only to earlier ones, so this ends even if the grammar has cycles.
  [[nodiscard]] std::vector<Cell> read_derivation() const {
    std::vector<Cell> cells{{0, body_of(accepted_)}};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> open{{accepted_, 0}};
    while (!open.empty()) {
      auto [index, origin] = open.back();
      open.pop_back();
      while (entries_[index].middle != none) {
        const auto& [items, middle, child] = entries_[index];
        if (child != none) {
          cells.push_back({nonterminal_of(dots_[items.dot - 1].next), body_of(child)});
          open.emplace_back(child, middle);
        }
        index = find_entry(middle, items.dot - 1, origin);
      }
    }
    return cells;
  }

  /// The item must be in that column.
  [[nodiscard]] std::uint32_t find_entry(std::uint32_t column, std::uint32_t dot,
                                         std::uint32_t origin) const {
    for (std::uint32_t entry = entries_from_[column];; ++entry) {
      const Items& items = entries_[entry].items;
      if (items.dot == dot && items.block == origin / 64 &&
          (items.origins >> (origin % 64) & 1U) != 0) {
        return entry;
      }
    }
  }

  static constexpr Nonterminal not_asked = none - 1;

  // The task in hand.
  Goal goal_ = Goal::verdict;
  const RuleMatrix* grammar_ = nullptr;
  const RuleMatrix::Dot* dots_ = nullptr;
  const Ignored* ignored_ = nullptr;
  std::vector<Nonterminal> ignored_heads_;
  std::size_t length_ = 0;
  std::size_t blocks_ = 0;

  // The columns so far. Their entries are kept only for a derivation.
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> entries_from_;
  std::vector<Waiting> waiting_;
  std::vector<std::uint64_t> waiting_origins_;
  std::vector<std::size_t> waiting_from_;
  std::vector<std::pair<std::uint32_t, Items>> phrases_;
  std::uint32_t accepted_ = none;

  // The column in hand, and the two readings of the symbol after it.
  std::uint32_t column_ = 0;
  Symbol symbol_ = no_symbol;
  Symbol class_ = no_symbol;
  /// The origins of its items, by dot and block.
  std::vector<std::uint64_t> known_;
  std::vector<std::uint32_t> empty_entries_;
  std::vector<Items> scanned_;
  RuleMatrix::Bits predicted_;
  RuleMatrix::Bits fresh_;
};

}  // namespace langspan::detail
