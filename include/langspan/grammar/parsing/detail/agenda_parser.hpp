#pragma once

// Bottom-up deduction for MCFGs: only what the grammar derives from the string is ever built.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/grammar/parsing/detail/agenda_index.hpp>
#include <langspan/grammar/parsing/detail/lookaround.hpp>

namespace langspan::detail {

/// One search for a derivation. An item is a node followed by its bounds in the string.
/// The item that covers most goes first, so an ambiguous grammar reaches the goal long before it
/// has filled its chart.
class Agenda {
 public:
  using Node = BinaryForm::Node;
  using Key = std::span<const std::uint32_t>;
  static constexpr std::uint32_t none = BinaryForm::none;
  enum class Outcome : std::uint8_t { derived, underivable, gave_up };

  /// How an item was first derived. `step` is `none` for an item that was assumed.
  struct Origin {
    std::uint32_t step = none;
    std::array<std::uint32_t, 2> operands{none, none};
  };

  struct Edge {
    std::uint32_t item;
    Origin origin;
  };

  /// The number of symbols that an item covers.
  static std::size_t size_of(Key key) {
    std::size_t size = 0;
    for (std::size_t at = 1; at < key.size(); at += 2) {
      size += key[at + 1] - key[at];
    }
    return size;
  }

  Agenda(const BinaryForm& form, const AgendaIndex& index, std::size_t length)
      : form_(&form), index_(&index), filed_(form.nodes.size()), by_size_(length + 1) {}

  /// Assumes the word's terminals. If it is `open`, any symbols may follow it: they all stand at
  /// its end and take no room.
  void read(WordView word, const Lookaround& lookaround, bool open) {
    const auto length = static_cast<std::uint32_t>(word.size());
    lookaround_ = &lookaround;
    around_.assign(1, Lookaround::edge);
    for (const Symbol symbol : word) {
      around_.push_back(Lookaround::mask_of(symbol));
    }
    around_.push_back(open ? Lookaround::anything : Lookaround::edge);
    open_end_ = open ? length : none;
    for (std::uint32_t at = 0; at < length; ++at) {
      assume(std::array{word[at], at, at + 1});
    }
    for (Symbol symbol = 0; open && symbol < form_->empty; ++symbol) {
      assume(std::array{symbol, length, length});
    }
    assume_empty_strings();
  }

  void assume(Key key) { add(key, {}); }

  void assume_empty_strings() {
    for (std::uint32_t at = 0; at < by_size_.size() && !index_->uses[form_->empty].empty(); ++at) {
      assume(std::array{form_->empty, at, at});
    }
  }

  /// Leaves out the rules that are not marked.
  void use_only(const std::vector<bool>& rules) { usable_ = &rules; }

  /// Makes the search go on past the goal, and list every way to derive each item. Call it first.
  void keep_edges() { keeps_edges_ = true; }
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }

  /// Gives up once `work()` passes the budget.
  Outcome search(Key goal, std::uint64_t budget) {
    goal_ = goal;
    found_ = items_.find(goal);
    while (found_ == none || keeps_edges_) {
      const std::uint32_t item = take_next();
      if (item == none) {
        return found_ == none ? Outcome::underivable : Outcome::derived;
      }
      if (work_ > budget) {
        return Outcome::gave_up;
      }
      expand(item);
    }
    return Outcome::derived;
  }

  /// Counts steps tried, and the words stored.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] std::uint32_t goal_item() const { return found_; }
  [[nodiscard]] Key key(std::uint32_t item) const { return items_[item]; }
  [[nodiscard]] const Origin& origin(std::uint32_t item) const { return origins_[item]; }
  [[nodiscard]] const std::vector<Origin>& origins() const { return origins_; }
  [[nodiscard]] std::size_t item_count() const { return origins_.size(); }

 private:
  struct Entry {
    std::uint32_t item;
    std::uint32_t next;
  };

  /// The smallest items go first, since every larger one needs them as partners; then the largest.
  std::uint32_t take_next() {
    if (next_small_ < small_.size()) {
      return small_[next_small_++];
    }
    while (by_size_[largest_].empty()) {
      if (largest_ == 0) {
        return none;
      }
      --largest_;
    }
    const std::uint32_t item = by_size_[largest_].back();
    by_size_[largest_].pop_back();
    return item;
  }

  /// A collision only offers a partner that `apply` then turns down.
  [[nodiscard]] std::array<std::uint64_t, 2> bucket_key(std::uint32_t table, std::uint32_t bounds,
                                                        std::uint32_t item) const {
    std::uint64_t hash = 0;
    const Key own = items_[item];
    for (const std::uint8_t bound : index_->bound_lists[bounds]) {
      hash = hash * 0x9e3779b97f4a7c15U + own[1 + bound];
    }
    return {table, hash};
  }

  void file(std::uint32_t item) {
    const Node node = items_[item][0];
    filed_[node] = true;
    for (const auto& table : index_->tables[node]) {
      const std::uint32_t bucket = buckets_.intern(bucket_key(table.id, table.bounds, item));
      newest_.resize(buckets_.size(), none);
      entries_.push_back({item, newest_[bucket]});
      newest_[bucket] = static_cast<std::uint32_t>(entries_.size() - 1);
      work_ += 8;
    }
  }

  void expand(std::uint32_t item) {
    const Node node = items_[item][0];
    const auto known = static_cast<std::uint32_t>(items_.size());
    for (const auto& use : index_->uses[node]) {
      ++work_;
      if (use.partner == none) {
        apply({use.step, {item, none}});
      } else if (filed_[use.partner]) {
        const std::uint32_t bucket = buckets_.find(bucket_key(use.table, use.bounds, item));
        for (std::uint32_t at = bucket == none ? none : newest_[bucket]; at != none;
             at = entries_[at].next) {
          // Each pair is joined once: by the first of the two to be expanded with the other known.
          const std::uint32_t partner = entries_[at].item;
          if (partner < known && item >= joined_below_[partner] &&
              (partner != item || use.side == 0)) {
            Origin joined{use.step, {item, item}};
            joined.operands[1 - use.side] = partner;
            apply(joined);
          }
        }
      }
    }
    joined_below_[item] = known;
  }

  void apply(const Origin& origin) {
    const auto& step = form_->steps[origin.step];
    ++work_;
    if (usable_ != nullptr && step.rule != none && !(*usable_)[step.rule]) {
      return;
    }
    const auto [left, right] = origin.operands;
    std::array next{&items_[left][1], &items_[right == none ? left : right][1]};
    std::size_t size = 1;
    std::uint32_t end = 0;
    bool apart = true;
    for (const std::uint8_t take : form_->patterns[step.pattern]) {
      if (take == BinaryForm::gap) {
        apart = true;
        continue;
      }
      const std::uint32_t begin = next[take][0];
      if (apart ? begin < end : begin != end) {
        return;
      }
      if (apart) {
        scratch_[size] = begin;
        size += 2;
      }
      scratch_[size - 1] = end = next[take][1];
      next[take] += 2;
      apart = false;
    }
    scratch_[0] = step.head;
    add({scratch_.data(), size}, origin);
  }

  [[nodiscard]] bool fits_surroundings(Key key) const {
    for (std::size_t component = 0; 2 * component + 1 < key.size(); ++component) {
      const std::uint32_t begin = key[2 * component + 1];
      const auto before = begin == open_end_ ? Lookaround::anything : around_[begin];
      if ((lookaround_->before(key[0], component) & before) == 0 ||
          (lookaround_->after(key[0], component) & around_[key[2 * component + 2] + 1]) == 0) {
        return false;
      }
    }
    return true;
  }

  void add(Key key, const Origin& origin) {
    if (lookaround_ != nullptr && !fits_surroundings(key)) {
      return;
    }
    const std::uint32_t item = items_.intern(key);
    if (keeps_edges_) {
      edges_.push_back({item, origin});
      work_ += 8;
    }
    if (item < origins_.size()) {
      return;
    }
    origins_.push_back(origin);
    work_ += 8 + key.size();
    const std::size_t size = size_of(key);
    joined_below_.push_back(0);
    file(item);
    (size <= 1 ? small_ : by_size_[size]).push_back(item);
    largest_ = std::max(largest_, size);
    if (std::ranges::equal(key, goal_)) {
      found_ = item;
    }
  }

  const BinaryForm* form_;
  const AgendaIndex* index_;
  const Lookaround* lookaround_ = nullptr;
  const std::vector<bool>* usable_ = nullptr;
  /// The masks of the word's symbols, between two for its ends.
  std::vector<Lookaround::Mask> around_;
  std::uint32_t open_end_ = none;

  Interner<std::uint32_t> items_;
  std::vector<Origin> origins_;
  /// Each item has met all items with numbers below this.
  std::vector<std::uint32_t> joined_below_;
  Interner<std::uint64_t> buckets_;
  std::vector<std::uint32_t> newest_;
  std::vector<Entry> entries_;
  std::vector<bool> filed_;
  std::vector<std::vector<std::uint32_t>> by_size_;
  std::size_t largest_ = 0;
  std::vector<std::uint32_t> small_;
  std::size_t next_small_ = 0;

  bool keeps_edges_ = false;
  std::vector<Edge> edges_;

  Key goal_;
  std::uint32_t found_ = none;
  std::uint64_t work_ = 0;
  std::array<std::uint32_t, 2 * dimension_limit.most + 1> scratch_{};
};

}  // namespace langspan::detail
