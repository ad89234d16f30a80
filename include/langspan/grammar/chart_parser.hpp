#pragma once

// Bit-parallel recognition for context-free grammars.

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/grammar/chart_index.hpp>
#include <langspan/grammar/position_sets.hpp>

namespace langspan {

inline constexpr Limit chart_limit{.what = "bytes in the chart of one string",
                                   .most = std::uint64_t{1} << 31U,
                                   .advice = "cut the string into shorter ones"};

namespace detail {

/// For each node and each end, the set of starts from which the node derives the text between.
/// A step then joins 64 spans with one instruction. Only nodes that occur get any storage.
template <PositionSet Set>
class Chart {
 public:
  /// Keeps its storage from one string to the next.
  void parse(const ChartIndex& index, WordView word) {
    for (const Live& live : lives_) {
      slots_[live.node] = absent;
    }
    lives_.clear();
    queue_.clear();
    starts_.clear();
    ends_.clear();
    slots_.resize(std::max(slots_.size(), index.after.size()), absent);
    index_ = &index;
    word_ = word;
    columns_ = word.size() + 2;
    blocks_ = (columns_ + 63) / 64;
    bytes_ = 0;
    for (column_ = 1; column_ <= word.size(); ++column_) {
      next_ = column_ < word.size() ? Lookaround::mask_of(word[column_]) : Lookaround::edge;
      fill_column(column_ - 1, false);
    }
  }

  [[nodiscard]] bool accepted() const {
    return word_.empty() ? index_->accepts_empty : derives_from_zero(word_.size());
  }

  /// Whether some string of the language begins with the first `length` symbols, length ≥ 1.
  /// It fills a spare column with the nodes that derive the end of that prefix and then anything.
  bool viable(std::size_t length) {
    column_ = columns_ - 1;
    for (std::size_t slot = 0; slot < lives_.size(); ++slot) {
      starts_[slot * columns_ + column_] = {};
    }
    next_ = Lookaround::anything;
    fill_column(length - 1, true);
    return derives_from_zero(column_);
  }

 private:
  using Node = ChartIndex::Node;
  static constexpr std::uint32_t absent = UINT32_MAX;

  struct Live {
    Node node;
    bool queued = false;
    /// Starts in this column whose consequences are still to be drawn.
    Set fresh{};
  };

  [[nodiscard]] bool derives_from_zero(std::size_t column) const {
    const std::uint32_t slot = slots_[index_->start];
    return slot != absent && (starts_[slot * columns_ + column].block(0) & 1U) != 0;
  }

  void fill_column(std::size_t last_position, bool open) {
    add(word_[last_position], Set::only(last_position));
    // First in, first out: starts gather while a node waits, and are then joined together.
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      Live& live = lives_[queue_[next]];
      live.queued = false;
      const Node node = live.node;
      const Set fresh = std::exchange(live.fresh, {});
      for (const Node head : index_->alone[node]) {
        add(head, fresh);
      }
      if (open) {
        for (const Node head : index_->as_left[node]) {
          add(head, fresh);
        }
      }
      join_all(index_->as_right[node], fresh);
    }
    queue_.clear();
  }

  void join_all(std::span<const ChartIndex::Join> joins, const Set& middles) {
    if (joins.size() <= 16 * lives_.size()) {
      for (const auto& one : joins) {
        join(one, middles);
      }
      return;
    }
    // In a large grammar, few of the node's left partners occur in any one string.
    for (std::size_t slot = 0, count = lives_.size(); slot < count; ++slot) {
      const Node left = lives_[slot].node;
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
    const Set* starts = &starts_[slot * columns_];
    const std::uint64_t* ends = &ends_[slot * blocks_];
    Set found;
    bool any = false;
    for (std::size_t block = middles.first(); block < std::min(middles.last(), blocks_); ++block) {
      for (std::uint64_t bits = middles.block(block) & ends[block]; bits != 0; bits &= bits - 1) {
        found.add(starts[64 * block + static_cast<std::size_t>(std::countr_zero(bits))]);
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
    const std::size_t slot = slots_[node] == absent ? make_live(node) : slots_[node];
    Set& known = starts_[slot * columns_ + column_];
    if (!found.remove(known)) {
      return;
    }
    if constexpr (std::same_as<Set, WindowPositions>) {
      bytes_ -= 8 * (known.last() - known.first());
      known.add(found);
      chart_limit.require(bytes_ += 8 * (known.last() - known.first()));
    } else {
      known.add(found);
    }
    ends_[slot * blocks_ + column_ / 64] |= std::uint64_t{1} << (column_ % 64);
    lives_[slot].fresh.add(found);
    if (!std::exchange(lives_[slot].queued, true)) {
      queue_.push_back(static_cast<std::uint32_t>(slot));
    }
  }

  [[gnu::noinline]] std::size_t make_live(Node node) {
    chart_limit.require(bytes_ += columns_ * sizeof(Set));
    starts_.resize(starts_.size() + columns_);
    ends_.resize(ends_.size() + blocks_);
    lives_.push_back({.node = node});
    return slots_[node] = static_cast<std::uint32_t>(lives_.size() - 1);
  }

  const ChartIndex* index_ = nullptr;
  WordView word_;
  std::size_t columns_ = 0;
  std::size_t blocks_ = 0;
  std::size_t column_ = 0;
  std::uint64_t bytes_ = 0;
  Lookaround::Mask next_ = 0;
  std::vector<std::uint32_t> slots_;
  std::vector<Live> lives_;
  std::vector<Set> starts_;
  /// For each live node, the columns in which it has any start.
  std::vector<std::uint64_t> ends_;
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

}  // namespace detail

}  // namespace langspan
