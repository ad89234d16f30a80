#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

/// A quick test that every string of a grammar passes. Modulo a prime, its symbol counts are those
/// of the shortest string plus a combination of what the rules add to their heads' shortest yields.
/// A search has to fill its whole chart to reject a string, and this spares it most near misses.
class CountFilter {
 public:
  CountFilter(const Rules& grammar, const Shortest& shortest, std::uint32_t prime) : prime_(prime) {
    std::vector<Counts> least(grammar.nonterminals.size());
    const auto yield_of = [&](const Rule& rule) {
      Counts counts{};
      for (const Item item : rule.body) {
        counts[item.symbol() % width] += item.is_terminal() ? 1 : 0;
      }
      add(counts, {}, 0);
      for (const Nonterminal child : rule.children) {
        add(counts, least[child], 1);
      }
      return counts;
    };
    for (const Nonterminal head : shortest.order) {
      least[head] = yield_of(grammar.rules[shortest.rule[head]]);
    }
    origin_ = least[grammar.start];
    for (std::size_t index = 0; index < grammar.rules.size(); ++index) {
      if (shortest.rule_length[index] != Shortest::never) {
        Counts added = yield_of(grammar.rules[index]);
        add(added, least[grammar.rules[index].head], prime - 1);
        if (const std::size_t pivot = eliminate(added); pivot < width) {
          basis_[pivot] = added;
        }
      }
    }
  }

  [[nodiscard]] bool passes(WordView word) const {
    Counts counts{};
    for (const Symbol symbol : word) {
      ++counts[symbol % width];
    }
    add(counts, origin_, prime_ - 1);
    return eliminate(counts) == width;
  }

 private:
  /// Symbols beyond this many share counters.
  static constexpr std::size_t width = 16;
  using Counts = std::array<std::uint32_t, width>;

  /// Sets `sum` to `scale × sum + times × other`.
  void add(Counts& sum, const Counts& other, std::uint32_t times, std::uint32_t scale = 1) const {
    for (std::size_t i = 0; i < width; ++i) {
      if ((sum[i] | other[i]) != 0) {
        sum[i] = (scale * sum[i] + times * other[i]) % prime_;
      }
    }
  }

  /// Returns the first place that the basis cannot clear, or `width`.
  std::size_t eliminate(Counts& counts) const {
    std::size_t pivot = 0;
    for (; pivot < width && (counts[pivot] == 0 || basis_[pivot][pivot] != 0); ++pivot) {
      if (counts[pivot] != 0) {
        add(counts, basis_[pivot], prime_ - counts[pivot], basis_[pivot][pivot]);
      }
    }
    return pivot;
  }

  /// Below 2^15, so that products fit.
  std::uint32_t prime_;
  Counts origin_{};
  /// Row i, if it is not zero, starts at place i.
  std::array<Counts, width> basis_{};
};

}  // namespace langspan::detail
