#pragma once

// Earley's algorithm, straight on the table. The table changes after every few strings, so it is
// never compiled into rules; and the search needs to see the phrases of strings that do not parse.

#include <cstdint>
#include <vector>

#include <langspan/distributional/detail/patterns/pattern_table.hpp>

namespace langspan::detail::patterns {

/// A pattern derives the tokens from `begin` up to `end`.
struct Phrase {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  PatternId pattern = none;
};

class TableParser {
 public:
  /// `stands_for` gives for each token another that it may be read as, or else itself.
  TableParser(const PatternTable& table, Word stands_for)
      : table_(&table), stands_for_(std::move(stands_for)) {}

  [[nodiscard]] bool matches(Symbol wanted, Symbol token) const {
    return wanted == token || wanted == stands_for_[token];
  }

  bool derives(WordView word) { return parse(word, false); }

  /// After `derives`: how many tokens could be read.
  [[nodiscard]] std::size_t reach() const { return column_; }

  /// After `derives` has returned true: the cells of one derivation.
  [[nodiscard]] std::vector<Edge> derivation() const {
    std::vector<Edge> edges;
    for (std::vector<std::uint32_t> open{goal_}; !open.empty();) {
      std::uint32_t at = open.back();
      open.pop_back();
      for (; items_[at].previous != none; at = items_[at].previous) {
        const SlotId slot = steps_[items_[at].step - 1].slot;
        const std::uint32_t child = items_[at].child;
        if (slot != none) {
          edges.push_back(
              {slot, child == none ? empty_pattern : steps_[items_[child].step].pattern});
        }
        if (child != none) {
          open.push_back(child);
        }
      }
    }
    return edges;
  }

  /// Every phrase that is not empty, whatever stands around it.
  std::vector<Phrase> phrases(WordView word) {
    phrases_.clear();
    parse(word, true);
    return phrases_;
  }

 private:
  /// A place in a pattern, and the slot or the token that comes next, if any.
  struct Step {
    PatternId pattern = none;
    SlotId slot = none;
    Symbol token = no_symbol;
  };

  struct Item {
    std::uint32_t step = 0;
    std::uint32_t origin = 0;
    std::uint32_t previous = none;
    std::uint32_t child = none;
  };

  void prepare() {
    if (version_ != table_->version()) {
      version_ = table_->version();
      steps_.clear();
      first_step_.clear();
      for (PatternId id = 0; id < table_->pattern_count(); ++id) {
        first_step_.push_back(static_cast<std::uint32_t>(steps_.size()));
        for (const Part& part : table_->pattern(id).body) {
          steps_.push_back({id, part.slot, part.is_slot() ? no_symbol : part.tokens[0]});
        }
        steps_.push_back({.pattern = id});
      }
      origins_at_.assign(steps_.size(), none);
    }
    left_out_.assign(table_->pattern_count(), root_slot);
    items_.clear();
    scanned_.clear();
    waiting_.clear();
    waiting_from_.assign(1, 0);
    goal_ = none;
  }

  bool parse(WordView word, bool everywhere) {
    prepare();
    word_ = word;
    everywhere_ = everywhere;
    scanned_.push_back({.step = first_step_[root_pattern]});
    for (column_ = 0;; ++column_) {
      fill_column();
      if (column_ == word.size() || (scanned_.empty() && !everywhere)) {
        return goal_ != none;
      }
    }
  }

  void fill_column() {
    for (const std::uint32_t step : touched_) {
      if (step < origins_at_.size()) {
        origins_at_[step] = none;
      }
    }
    touched_.clear();
    origins_.clear();
    predicted_.resize(table_->pattern_count());
    predicted_.reset();
    predicted_.set(empty_pattern).set(root_pattern);

    auto next = static_cast<std::uint32_t>(items_.size());
    for (const Item& item : scanned_) {
      add(item);
    }
    scanned_.clear();
    if (everywhere_) {
      predict(~predicted_);
    }
    for (; next < items_.size(); ++next) {
      const Item item = items_[next];
      const Step step = steps_[item.step];
      if (step.token != no_symbol) {
        scanned_.push_back({item.step + 1, item.origin, next});
      } else if (step.slot == none) {
        complete(step.pattern, item.origin, next);
      } else {
        waiting_.emplace_back(step.slot, next);
        predict(table_->row(step.slot));
        if (table_->row(step.slot)[empty_pattern]) {
          add({item.step + 1, item.origin, next});
        }
      }
    }
    waiting_from_.push_back(waiting_.size());
  }

  void predict(const Bits& wanted) {
    if (wanted.is_subset_of(predicted_)) {
      return;
    }
    fresh_ = wanted;
    fresh_ -= predicted_;
    predicted_ |= fresh_;
    for (std::size_t id = fresh_.find_first(); id != Bits::npos; id = fresh_.find_next(id)) {
      if (can_go_on(first_step_[id])) {
        items_.push_back({first_step_[id], column_});
      }
    }
  }

  void complete(PatternId id, std::uint32_t origin, std::uint32_t index) {
    if (id == root_pattern) {
      goal_ = column_ == word_.size() ? index : goal_;
      return;
    }
    if (everywhere_) {
      phrases_.push_back({origin, column_, id});
    }
    if (left_out_[id] == root_slot) {  // not yet known
      left_out_[id] = table_->needless_recursion(id);
    }
    const Bits& column = table_->pattern(id).column;
    for (std::size_t at = waiting_from_[origin]; at < waiting_from_[origin + 1]; ++at) {
      const auto [slot, parent] = waiting_[at];
      if (column[slot] && slot != left_out_[id]) {
        add({items_[parent].step + 1, items_[parent].origin, parent, index});
      }
    }
  }

  [[nodiscard]] bool can_go_on(std::uint32_t step) const {
    const Symbol wanted = steps_[step].token;
    return wanted == no_symbol || (column_ < word_.size() && matches(wanted, word_[column_]));
  }

  void add(const Item& item) {
    if (!can_go_on(item.step)) {
      return;
    }
    if (origins_at_[item.step] == none) {
      origins_at_[item.step] = static_cast<std::uint32_t>(origins_.size());
      origins_.resize(origins_.size() + column_ / 64 + 1);
      touched_.push_back(item.step);
    }
    std::uint64_t& block = origins_[origins_at_[item.step] + item.origin / 64];
    const std::uint64_t bit = std::uint64_t{1} << (item.origin % 64);
    if ((block & bit) == 0) {
      block |= bit;
      items_.push_back(item);
    }
  }

  const PatternTable* table_;
  Word stands_for_;
  std::size_t version_ = 0;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> first_step_;
  std::vector<SlotId> left_out_;

  WordView word_;
  bool everywhere_ = false;
  std::uint32_t column_ = 0;
  std::uint32_t goal_ = none;
  std::vector<Item> items_;
  std::vector<Item> scanned_;
  std::vector<Phrase> phrases_;
  /// Each column's items that wait for a slot to be filled.
  std::vector<std::pair<SlotId, std::uint32_t>> waiting_;
  std::vector<std::size_t> waiting_from_;
  Bits predicted_;
  Bits fresh_;
  /// For each step, where its set of origins in this column starts.
  std::vector<std::uint32_t> origins_at_;
  std::vector<std::uint64_t> origins_;
  std::vector<std::uint32_t> touched_;
};

}  // namespace langspan::detail::patterns
