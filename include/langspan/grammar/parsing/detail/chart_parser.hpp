#pragma once

// Bit-parallel recognition for context-free grammars.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/grammar/parsing/detail/chart_index.hpp>
#include <langspan/grammar/parsing/detail/chart_rows.hpp>

namespace langspan::detail {

/// For each node and each end, the set of starts from which the node derives the text between.
/// A step then joins 64 spans with one instruction. Only nodes that occur get any storage.
template <PositionSet Set>
class Chart {
 public:
  /// Keeps its storage from one string to the next.
  void parse(const ChartIndex& index, WordView word) {
    for (const Active& active : active_) {
      slots_[active.node] = absent;
    }
    active_.clear();
    queue_.clear();
    rows_.reset(word.size() + 1);
    slots_.resize(std::max(slots_.size(), index.after.size()), absent);
    index_ = &index;
    word_ = word;
    open_ = false;
    accepted_ = word.empty() && index.accepts_empty;
    for (column_ = 1; column_ <= word.size(); ++column_) {
      next_ = column_ < word.size() ? Lookaround::mask_of(word[column_]) : Lookaround::edge;
      fill_column();
    }
  }

  [[nodiscard]] bool accepted() const { return accepted_; }

  /// Whether some string of the language begins with the first `length` symbols, length ≥ 1.
  /// It fills a column afresh with the nodes that derive the end of that prefix and then anything.
  bool viable(std::size_t length) {
    for (Active& active : active_) {
      active.open = {};
    }
    open_ = true;
    column_ = length;
    next_ = Lookaround::anything;
    fill_column();
    const std::uint32_t slot = slots_[index_->start];
    return slot != absent && (active_[slot].open.block(0) & 1U) != 0;
  }

 private:
  using Node = ChartIndex::Node;
  static constexpr std::uint32_t absent = UINT32_MAX;

  struct Active {
    Node node;
    bool queued = false;
    /// Starts in this column whose consequences are still to be drawn.
    Set fresh{};
    /// Its starts in the column that `viable` fills.
    Set open{};
  };

  void fill_column() {
    add(word_[column_ - 1], Set::only(column_ - 1));
    // First in, first out: starts gather while a node waits, and are then joined together.
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      Active& active = active_[queue_[next]];
      active.queued = false;
      const Node node = active.node;
      const Set fresh = std::exchange(active.fresh, {});
      for (const Node head : index_->alone[node]) {
        add(head, fresh);
      }
      if (open_) {
        for (const Node head : index_->as_left[node]) {
          add(head, fresh);
        }
      }
      join_all(index_->as_right[node], fresh);
    }
    queue_.clear();
  }

  void join_all(std::span<const ChartIndex::Join> joins, const Set& middles) {
    if (joins.size() <= 16 * active_.size()) {
      for (const auto& one : joins) {
        join(one, middles);
      }
      return;
    }
    // In a large grammar, few of the node's left partners occur in any one string.
    for (std::size_t slot = 0, count = active_.size(); slot < count; ++slot) {
      const Node left = active_[slot].node;
      auto one = std::ranges::lower_bound(joins, left, {}, &ChartIndex::Join::left);
      for (; one != joins.end() && one->left == left; ++one) {
        join(*one, middles);
      }
    }
  }

  void join(const ChartIndex::Join& step, const Set& middles) {
    const std::size_t slot = slots_[step.left];
    if (slot == absent || (index_->after[step.head] & next_) == 0) {
      return;
    }
    const auto [starts, ends, first, last] = rows_.view(slot);
    Set found;
    bool any = false;
    for (std::size_t block = std::max(middles.first(), first);
         block < std::min(middles.last(), last); ++block) {
      for (auto bits = middles.block(block) & ends[block - first]; bits != 0; bits &= bits - 1) {
        found.add(starts[64 * (block - first) + static_cast<std::size_t>(std::countr_zero(bits))]);
        any = true;
      }
    }
    if (any) {
      add(step.head, std::move(found));
    }
  }

  void add(Node node, Set found) {
    if ((index_->after[node] & next_) == 0) {
      return;
    }
    const std::size_t slot = slots_[node] == absent ? activate(node) : slots_[node];
    if (open_ ? !found.remove(active_[slot].open) : !rows_.merge(slot, column_, found)) {
      return;
    }
    if (open_) {
      active_[slot].open.add(found);
    } else if (column_ == word_.size() && node == index_->start && (found.block(0) & 1U) != 0) {
      accepted_ = true;
    }
    active_[slot].fresh.add(found);
    if (!std::exchange(active_[slot].queued, true)) {
      queue_.push_back(static_cast<std::uint32_t>(slot));
    }
  }

  [[gnu::noinline]] std::size_t activate(Node node) {
    rows_.add_row(column_);
    active_.push_back({.node = node});
    return slots_[node] = static_cast<std::uint32_t>(active_.size() - 1);
  }

  const ChartIndex* index_ = nullptr;
  WordView word_;
  std::size_t column_ = 0;
  bool open_ = false;
  bool accepted_ = false;
  Lookaround::Mask next_ = 0;
  std::vector<std::uint32_t> slots_;
  std::vector<Active> active_;
  ChartRows<Set> rows_;
  std::vector<std::uint32_t> queue_;
};

/// Parses the word with the narrowest sets that fit, and returns `ask(chart)`.
template <std::invocable<Chart<WindowPositions>&> Ask>
auto with_chart(const ChartIndex& index, WordView word, Ask ask) {
  const auto run = [&](auto& chart) {
    chart.parse(index, word);
    return ask(chart);
  };
  if (word.size() <= 128) {
    thread_local Chart<FixedPositions<2>> narrow;
    return run(narrow);
  }
  if (word.size() <= 256) {
    thread_local Chart<FixedPositions<4>> wide;
    return run(wide);
  }
  Chart<WindowPositions> unbounded;
  return run(unbounded);
}

}  // namespace langspan::detail
