#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/distributional/search/draft.hpp>

namespace langspan::detail::search {

/// Which spans of a sentential form each symbol of a draft derives. Unlike the parsers of finished
/// grammars it needs no preparation, which suits a grammar that changes after a few strings.
class Chart {
 public:
  /// Ignores the rule numbered `without`.
  Chart(const Draft& draft, WordView form, std::size_t without = no_rule)
      : form_(form),
        width_(form.size() / 64 + 1),
        count_(draft.blocks.size()),
        ends_((form.size() + 1) * count_ * width_),
        reached_(width_),
        next_(width_),
        changed_(count_) {
    for (std::size_t begin = form.size() + 1; begin-- > 0;) {
      fill(draft, begin, without);
    }
  }

  [[nodiscard]] bool derives(Symbol symbol, std::size_t begin, std::size_t end) const {
    if (!is_nonterminal(symbol)) {
      return end == begin + 1 && form_[begin] == symbol;
    }
    return (ends_[row(symbol, begin) + end / 64] >> (end % 64) & 1U) != 0;
  }

  [[nodiscard]] bool derives(Symbol symbol) const { return derives(symbol, 0, form_.size()); }

  template <std::invocable<std::size_t> Visit>
  void for_each_end(Symbol nonterminal, std::size_t begin, Visit visit) const {
    for_each_bit(&ends_[row(nonterminal, begin)], visit);
  }

 private:
  template <std::invocable<std::size_t> Visit>
  void for_each_bit(const std::uint64_t* words, Visit visit) const {
    for (std::size_t w = 0; w < width_; ++w) {
      for (std::uint64_t bits = words[w]; bits != 0; bits &= bits - 1) {
        visit(64 * w + static_cast<std::size_t>(std::countr_zero(bits)));
      }
    }
  }

  [[nodiscard]] std::size_t row(Symbol nonterminal, std::size_t begin) const {
    return (begin * count_ + index_of(nonterminal)) * width_;
  }

  static void set(std::uint64_t* bits, std::size_t position) {
    bits[position / 64] |= std::uint64_t{1} << (position % 64);
  }

  /// Rules are tried again only while the spans of their first symbol grow, unless some symbol
  /// derives the empty string, which lets a later symbol start here too.
  void fill(const Draft& draft, std::size_t begin, std::size_t without) {
    std::ranges::fill(changed_, 0);
    const Symbol here = begin < form_.size() ? form_[begin] : top;
    const Symbol seed = here < draft.block_of.size() ? draft.block_of[here] : here;
    if (is_nonterminal(seed) && seed != top) {
      set(&ends_[row(seed, begin)], begin + 1);
      changed_[index_of(seed)] = 1;
    }
    for (std::size_t round = 1, last_change = 1; last_change >= round; ++round) {
      for (std::size_t r = 0; r < draft.rules.size(); ++r) {
        const Rule& rule = draft.rules[r];
        bool due = round == 1;
        if (!rule.body.empty()) {
          const Symbol first = rule.body[0];
          due = is_nonterminal(first)
                    ? changed_[index_of(first)] >= round || derives(first, begin, begin)
                    : due && first == here;
        }
        if (due && r != without && apply(rule, begin)) {
          last_change = changed_[index_of(rule.head)] = round + 1;
        }
      }
    }
  }

  /// The common case of `apply`, in which a set of positions is one word.
  bool apply_to_short(const Rule& rule, std::size_t begin) {
    std::uint64_t reached = std::uint64_t{1} << begin;
    for (std::size_t i = 0; i < rule.body.size() && reached != 0; ++i) {
      const Symbol symbol = rule.body[i];
      for (std::uint64_t bits = std::exchange(reached, 0); bits != 0; bits &= bits - 1) {
        const auto at = static_cast<std::size_t>(std::countr_zero(bits));
        if (is_nonterminal(symbol)) {
          reached |= ends_[at * count_ + index_of(symbol)];
        } else if (at < form_.size() && form_[at] == symbol) {
          reached |= std::uint64_t{2} << at;
        }
      }
    }
    std::uint64_t& ends = ends_[row(rule.head, begin)];
    const bool grew = (reached & ~ends) != 0;
    ends |= reached;
    return grew;
  }

  bool apply(const Rule& rule, std::size_t begin) {
    if (width_ == 1) {
      return apply_to_short(rule, begin);
    }
    std::ranges::fill(reached_, 0);
    set(reached_.data(), begin);
    if (!std::ranges::all_of(rule.body, [&](Symbol symbol) { return advance(symbol); })) {
      return false;
    }
    std::uint64_t* ends = &ends_[row(rule.head, begin)];
    std::uint64_t fresh = 0;
    for (std::size_t w = 0; w < width_; ++w) {
      fresh |= reached_[w] & ~ends[w];
      ends[w] |= reached_[w];
    }
    return fresh != 0;
  }

  /// Moves the positions reached over one symbol; false if none is left.
  bool advance(Symbol symbol) {
    std::ranges::fill(next_, 0);
    for_each_bit(reached_.data(), [&](std::size_t at) {
      if (is_nonterminal(symbol)) {
        const std::uint64_t* ends = &ends_[row(symbol, at)];
        for (std::size_t w = at / 64; w < width_; ++w) {
          next_[w] |= ends[w];
        }
      } else if (at < form_.size() && form_[at] == symbol) {
        set(next_.data(), at + 1);
      }
    });
    reached_.swap(next_);
    return std::ranges::any_of(reached_, [](std::uint64_t bits) { return bits != 0; });
  }

  WordView form_;
  std::size_t width_;
  std::size_t count_;
  std::vector<std::uint64_t> ends_;
  std::vector<std::uint64_t> reached_;
  std::vector<std::uint64_t> next_;
  /// For each nonterminal, the last round that must look at it again.
  std::vector<std::size_t> changed_;
};

inline bool derives(const Draft& draft, WordView word, std::size_t without = no_rule) {
  return Chart(draft, word, without).derives(top);
}

}  // namespace langspan::detail::search
