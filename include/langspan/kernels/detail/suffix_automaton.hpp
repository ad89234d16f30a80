#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/numbers.hpp>

namespace langspan::detail {

inline constexpr Limit substrings_length_limit{
    .what = "symbols in a string for the substrings kernel",
    .most = 10'000'000,
    .advice = "use spectrum:K"};

/// The substrings kernel between one string and any other, in time linear in the other.
class SuffixAutomaton {
 public:
  explicit SuffixAutomaton(WordView word) {
    substrings_length_limit.require(word.size());
    states_.reserve(2 * word.size() + 1);
    Index last = 0;
    for (const Symbol symbol : word) {
      last = extend(last, symbol);
    }
    std::vector<Index> order(states_.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::sort(order, {}, [&](Index v) { return states_[v].length; });
    for (std::size_t i = order.size(); i-- > 0;) {
      states_[states_[order[i]].link].count += states_[order[i]].count;
    }
    for (const Index v : order) {
      const State& link = states_[states_[v].link];
      states_[v].shorter = states_[v].link == 0 ? 0 : weight(link, link.length);
    }
  }

  /// Sums, over the substrings at each position of `other`, their occurrences in this string.
  [[nodiscard]] Integer kernel(WordView other) const {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    Index at = 0;
    Index length = 0;
    for (const Symbol symbol : other) {
      Index next = target(at, symbol);
      while (next == 0 && at != 0) {
        at = states_[at].link;
        length = states_[at].length;
        next = target(at, symbol);
      }
      if (next != 0) {
        const std::uint64_t found = weight(states_[at = next], ++length);
        high += (low += found) < found ? 1 : 0;
      }
    }
    return high == 0 ? Integer(low) : (Integer(high) << 64) + low;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = UINT32_MAX;

  struct State {
    Index length = 0;
    Index link = none;
    Index first_edge = none;
    Index count = 0;            // occurrences of each of its words
    std::uint64_t shorter = 0;  // occurrences of their suffixes that belong to other states
  };
  struct Edge {
    Symbol symbol = 0;
    Index to = 0;
    Index sibling = none;
  };

  /// The occurrences of all the suffixes of the state's word of that length.
  [[nodiscard]] std::uint64_t weight(const State& state, Index length) const {
    return state.shorter + std::uint64_t{state.count} * (length - states_[state.link].length);
  }

  static std::uint64_t key_of(Index from, Symbol symbol) {
    return std::uint64_t{from} << 32U | symbol;
  }

  [[nodiscard]] Index edge_of(Index from, Symbol symbol) const {
    const std::uint64_t key = key_of(from, symbol);
    return edge_ids_.find({&key, 1});
  }

  /// 0, which no edge leads to, if there is no such edge.
  [[nodiscard]] Index target(Index from, Symbol symbol) const {
    const Index edge = edge_of(from, symbol);
    return edge == none ? 0 : edges_[edge].to;
  }

  void add_edge(Index from, Symbol symbol, Index to) {
    const std::uint64_t key = key_of(from, symbol);
    edges_.push_back(
        {symbol, to, std::exchange(states_[from].first_edge, edge_ids_.intern({&key, 1}))});
  }

  Index add_state(const State& state) {
    states_.push_back(state);
    return static_cast<Index>(states_.size() - 1);
  }

  Index extend(Index last, Symbol symbol) {
    const Index added = add_state({.length = states_[last].length + 1, .link = 0, .count = 1});
    Index p = last;
    for (; p != none && target(p, symbol) == 0; p = states_[p].link) {
      add_edge(p, symbol, added);
    }
    if (p == none) {
      return added;
    }
    const Index q = target(p, symbol);
    if (states_[q].length == states_[p].length + 1) {
      states_[added].link = q;
      return added;
    }
    const Index clone = add_state({.length = states_[p].length + 1, .link = states_[q].link});
    for (Index edge = states_[q].first_edge; edge != none; edge = edges_[edge].sibling) {
      add_edge(clone, edges_[edge].symbol, edges_[edge].to);
    }
    for (; p != none && target(p, symbol) == q; p = states_[p].link) {
      edges_[edge_of(p, symbol)].to = clone;
    }
    states_[q].link = states_[added].link = clone;
    return added;
  }

  std::vector<State> states_ = std::vector<State>(1);
  Interner<std::uint64_t> edge_ids_;
  std::vector<Edge> edges_;
};

}  // namespace langspan::detail
