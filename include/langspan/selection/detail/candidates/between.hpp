#pragma once

// Symbols that always come between two others, or before or after one: "after open, close must
// come before open", "pay must come before ship", "request is always followed by reply".

#include <bitset>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <langspan/constraints/order_rule.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

/// Calls `visit(a, b, the symbols since the last a)` for each b in the word and each a before it.
/// `edge` stands for the start as a, and for the end as b.
template <std::size_t Bits, std::invocable<Symbol, Symbol, const std::bitset<Bits>&> Visit>
void for_each_gap(WordView word, Symbol edge, Word& recent, Visit visit) {
  recent.clear();
  for (std::size_t at = 0; at <= word.size(); ++at) {
    const Symbol b = at < word.size() ? word[at] : edge;
    std::bitset<Bits> between;
    for (std::size_t age = recent.size(); age-- > 0;) {
      visit(recent[age], b, between);
      between[recent[age]] = true;
    }
    visit(edge, b, between);
    if (b != edge && between[b]) {
      std::erase(recent, b);
    }
    recent.push_back(b);
  }
}

/// With up to 64 symbols it looks at every pair (a, b); with more, at those where a is the start,
/// b is the end, or both are the same.
template <std::size_t Bits>
class BetweenFinder {
 public:
  explicit BetweenFinder(const Training& training)
      : training_(&training),
        edge_(static_cast<Symbol>(training.symbols)),
        cells_((all_pairs ? edge_ + 1 : 3) * (edge_ + std::size_t{1})) {}

  Proposals run() && {
    each_example([&](Cell& cell, std::size_t example) {
      const std::uint64_t draws = training_->draws[example];
      cell.tests += draws;
      cell.missed_twice |= draws > 1 ? cell.missing : cell.missed & cell.missing;
      cell.missed |= cell.missing;
    });
    Calibration calibration{.chance = chance_level(*training_, 3)};
    each_example([&](const Cell& cell, std::size_t example) {
      if ((cell.missing & ~cell.missed_twice).any()) {
        calibration.near_misses.push_back(
            {.evidence = static_cast<double>(cell.tests - 1), .word = example});
      }
    });
    find_needs(calibration.chance);
    return calibration.propose(*training_, [&](double level) { return rules_above(level); });
  }

 private:
  static constexpr bool all_pairs = Bits <= 64;
  using Set = std::bitset<Bits>;
  struct Cell {
    /// The symbols that some gap lacks: in the current example, in any, and in two.
    Set missing;
    Set missed;
    Set missed_twice;
    std::uint64_t tests = 0;
  };
  /// After a, c must come before b.
  struct Need {
    Symbol a;
    Symbol b;
    Symbol c;
    double evidence;
  };

  [[nodiscard]] bool covers(Symbol a, Symbol b) const {
    return all_pairs || a == edge_ || b == edge_ || a == b;
  }

  [[nodiscard]] std::size_t index(Symbol a, Symbol b) const {
    const std::size_t side = edge_ + std::size_t{1};
    if constexpr (all_pairs) {
      return a * side + b;
    } else {
      return a == edge_ ? b : (a == b ? side : 2 * side) + a;  // NOLINT(*-nested-conditional-*)
    }
  }

  /// Whether c is in every gap from a to b, of which there is one at least.
  [[nodiscard]] bool always(Symbol a, Symbol b, Symbol c) const {
    return covers(a, b) && cells_[index(a, b)].tests > 0 && !cells_[index(a, b)].missed[c];
  }

  /// Visits each cell that an example touches, with `missing` filled.
  template <std::invocable<Cell&, std::size_t> Visit>
  void each_example(Visit visit) {
    Word recent;
    std::vector<Cell*> touched;
    for (std::size_t i = 0; i < training_->size(); ++i) {
      for_each_gap<Bits>(training_->words[i], edge_, recent,
                         [&](Symbol a, Symbol b, const Set& between) {
                           if (covers(a, b)) {
                             Cell& cell = cells_[index(a, b)];
                             if (cell.missing.none()) {
                               touched.push_back(&cell);
                             }
                             cell.missing |= ~between;
                           }
                         });
      for (Cell* cell : touched) {
        visit(*cell, i);
        cell->missing.reset();
      }
      touched.clear();
    }
  }

  /// Whether other rules say as much: through a symbol d that is also needed, or because c always
  /// precedes b and never a.
  [[nodiscard]] bool is_implied(Symbol a, Symbol b, Symbol c, const Word& needed) const {
    if (all_pairs && a != edge_ && always(edge_, b, c) && cells_[index(c, a)].tests == 0) {
      return true;
    }
    return std::ranges::any_of(needed, [&](Symbol d) {
      return d != c && (b == edge_ ? always(d, edge_, c) : always(a, d, c));
    });
  }

  void find_needs(double chance) {
    Word needed;
    for (Symbol a = 0; a <= edge_; ++a) {
      for (Symbol b = 0; b <= edge_; ++b) {
        const double tests = covers(a, b) ? static_cast<double>(cells_[index(a, b)].tests) : 0;
        needed.clear();
        for (Symbol c = 0; c < edge_ && tests > chance; ++c) {
          if (always(a, b, c)) {
            needed.push_back(c);
          }
        }
        for (const Symbol c : needed) {
          if (!is_implied(a, b, c, needed)) {
            needs_.push_back({.a = a, .b = b, .c = c, .evidence = tests});
          }
        }
      }
    }
  }

  /// One rule for each a and c.
  [[nodiscard]] Rules rules_above(double level) const {
    std::map<std::pair<Symbol, Symbol>, std::pair<Order, double>> grouped;
    for (const auto& [a, b, c, evidence] : needs_) {
      if (evidence <= level) {
        continue;
      }
      auto& [order, best] = grouped[{a, c}];
      order.from_start = a == edge_;
      order.triggers = a == edge_ ? Word{} : Word{a};
      order.releases = {c};
      order.bans_end = order.bans_end || b == edge_;
      if (b != edge_) {
        order.banned.push_back(b);
      }
      // Rules that name two symbols read more easily than those that name three.
      const bool plain = a == edge_ || b == edge_ || a == b;
      best = std::max(best, evidence + (plain ? static_cast<double>(training_->total) : 0));
    }
    Findings rules;
    for (auto& [key, entry] : grouped) {
      rules.add(OrderRule::make(std::move(entry.first)), entry.second);
    }
    return rules.above(0);
  }

  const Training* training_;
  Symbol edge_;
  std::vector<Cell> cells_;
  std::vector<Need> needs_;
};

inline Proposals propose_between(const Training& training) {
  // One bit stays free, so that `missing` is never empty for a gap that was seen.
  return training.symbols < 64 ? BetweenFinder<64>(training).run()
                               : BetweenFinder<1024>(training).run();
}

}  // namespace langspan::selection
