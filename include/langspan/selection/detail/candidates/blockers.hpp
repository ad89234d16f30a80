#pragma once

// Pairs that are banned at any distance unless a blocker stands between them. These are the rules
// of a tier that is found for each pair: "after l, r or g must come before l".

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/candidates/between.hpp>

namespace langspan::selection {

class BlockerFinder {
 public:
  explicit BlockerFinder(const Training& training)
      : training_(&training),
        edge_(static_cast<Symbol>(training.symbols)),
        pairs_((edge_ + std::size_t{1}) * (edge_ + std::size_t{1})) {}

  Proposals run() && {
    calibration_.chance = chance_level(*training_, 5);
    collect();
    for (Symbol a = 0; a <= edge_; ++a) {
      for (Symbol b = 0; b <= edge_; ++b) {
        if (Pair& pair = pair_of(a, b); !pair.touch && pair.common == 0) {
          cover(a, b, pair.gaps);
        }
      }
    }
    return found_.propose(*training_, calibration_);
  }

 private:
  static constexpr std::size_t most_blockers = 8;
  struct Stretch {
    std::uint64_t symbols;
    std::size_t example;
  };
  struct Pair {
    std::vector<Stretch> gaps;
    std::uint64_t common = UINT64_MAX;
    bool touch = false;
  };

  Pair& pair_of(Symbol a, Symbol b) { return pairs_[a * (edge_ + std::size_t{1}) + b]; }

  template <std::invocable<Pair&, Stretch> Visit>
  void each_stretch(Visit visit) {
    Word recent;
    for (std::size_t i = 0; i < training_->size(); ++i) {
      for_each_gap<64>(training_->words[i], edge_, recent,
                       [&](Symbol a, Symbol b, const std::bitset<64>& between) {
                         if (!between[b]) {
                           visit(pair_of(a, b), {.symbols = between.to_ullong(), .example = i});
                         }
                       });
    }
  }

  /// Stores the gaps of those pairs only that never touch and have no single blocker.
  void collect() {
    each_stretch([](Pair& pair, Stretch gap) {
      pair.touch = pair.touch || gap.symbols == 0;
      pair.common &= gap.symbols;
    });
    each_stretch([](Pair& pair, Stretch gap) {
      if (!pair.touch && pair.common == 0) {
        pair.gaps.push_back(gap);
      }
    });
    for (std::size_t i = 0; i < training_->size(); ++i) {
      const auto draws = static_cast<double>(training_->draws[i]);
      for (const auto [symbol, count] : training_->counts.row(i)) {
        tokens_[symbol] += draws * static_cast<double>(count);
      }
      tokens_[edge_] += draws;
    }
  }

  /// The symbol in most of the gaps, where a narrow gap counts for more.
  static Symbol best_blocker(const std::vector<Stretch>& gaps) {
    std::array<double, 64> votes{};
    for (const Stretch& gap : gaps) {
      const double width = std::popcount(gap.symbols);
      for (std::uint64_t left = gap.symbols; left != 0; left &= left - 1) {
        votes[static_cast<std::size_t>(std::countr_zero(left))] += 1 / (width * width);
      }
    }
    return static_cast<Symbol>(std::ranges::max_element(votes) - votes.begin());
  }

  /// How many more times b would follow a on the tier than in the string, by chance.
  [[nodiscard]] double expected(Symbol a, Symbol b, const Word& blockers) const {
    double tier = 0;
    double all = 0;
    for (Symbol symbol = 0; symbol <= edge_; ++symbol) {
      const bool on_tier =
          symbol == a || symbol == b || symbol == edge_ || has_symbol(blockers, symbol);
      tier += on_tier ? tokens_[symbol] : 0;
      all += tokens_[symbol];
    }
    if (a == edge_ && b == edge_) {
      const double words = tokens_[edge_];
      return words * std::pow((all - tier) / (all - words), all / words - 1);
    }
    return tokens_[a] * tokens_[b] * (1 / tier - 1 / all);
  }

  void cover(Symbol a, Symbol b, std::vector<Stretch>& gaps) {
    Tally tests;
    for (const Stretch& gap : gaps) {
      tests.add(*training_, gap.example);
    }
    Word blockers;
    const auto evidence = [&] {
      return std::min(expected(a, b, blockers), static_cast<double>(tests.draws));
    };
    while (!gaps.empty()) {
      if (blockers.size() == most_blockers || evidence() <= calibration_.chance) {
        return;
      }
      if (gaps.front().example == gaps.back().example && training_->draws[gaps[0].example] == 1) {
        calibration_.near_misses.push_back({evidence(), gaps[0].example});
        return;
      }
      const Symbol blocker = best_blocker(gaps);
      blockers.insert(std::ranges::lower_bound(blockers, blocker), blocker);
      std::erase_if(gaps, [&](Stretch gap) { return (gap.symbols >> blocker & 1U) != 0; });
    }
    found_.add(OrderRule::make({.from_start = a == edge_,
                                .triggers = a == edge_ ? Word{} : Word{a},
                                .releases = blockers,
                                .bans_end = b == edge_,
                                .banned = b == edge_ ? Word{} : Word{b}}),
               evidence());
  }

  const Training* training_;
  Symbol edge_;
  std::vector<Pair> pairs_;
  std::array<double, 64> tokens_{};
  Calibration calibration_;
  Findings found_;
};

}  // namespace langspan::selection
