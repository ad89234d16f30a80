#pragma once

// Finds tiers, and classes of symbols.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include <langspan/selection/detail/candidates/clauses.hpp>
#include <langspan/views/classes.hpp>

namespace langspan::selection {

/// How often each symbol follows each other in the distinct words. Index n stands for the ends.
struct NeighbourCounts {
  static constexpr std::size_t most_symbols = 512;

  std::size_t n;
  std::vector<double> counts;

  explicit NeighbourCounts(const Training& whole) : n(whole.symbols), counts((n + 1) * (n + 1)) {
    for (const WordView word : whole.words) {
      std::size_t before = n;
      for (const Symbol symbol : word) {
        ++counts[std::exchange(before, symbol) * (n + 1) + symbol];
      }
      ++counts[before * (n + 1) + n];
    }
  }

  double operator()(std::size_t first, std::size_t second) const {
    return counts[first * (n + 1) + second];
  }
  [[nodiscard]] double beside(std::size_t a, std::size_t b) const {
    return a == b ? 0 : (*this)(a, b) + (*this)(b, a);
  }
};

/// Sukhotin's algorithm: symbols that stand next to the other class, and freely so, as vowels and
/// consonants do, give two tiers. The steps of a process alternate too, but only in a few pairs.
inline std::vector<Word> alternating_tiers(const Training& whole, const NeighbourCounts& near) {
  std::vector<double> pull(near.n);
  for (std::size_t pair = 0; pair < near.n * near.n; ++pair) {
    pull[pair / near.n] += near.beside(pair / near.n, pair % near.n);
  }
  const double pairs = std::reduce(pull.begin(), pull.end()) / 2;
  Word vowels;
  double across = 0;
  for (auto best = std::ranges::max_element(pull); *best > 0;
       best = std::ranges::max_element(pull)) {
    vowels.push_back(static_cast<Symbol>(best - pull.begin()));
    across += std::exchange(*best, 0);
    for (std::size_t other = 0; other < near.n; ++other) {
      pull[other] -= 2 * near.beside(vowels.back(), other);
    }
  }
  std::ranges::sort(vowels);
  Word consonants = whole.used;
  std::erase_if(consonants, [&](Symbol symbol) { return has_symbol(vowels, symbol); });
  std::size_t meeting = 0;
  for (const Symbol vowel : vowels) {
    meeting += static_cast<std::size_t>(std::ranges::count_if(
        consonants, [&](Symbol other) { return near.beside(vowel, other) > 0; }));
  }
  const bool free = 5 * meeting >= 3 * vowels.size() * consonants.size();
  return free && 10 * across >= 7 * pairs && vowels.size() > 1 && consonants.size() > 1
             ? std::vector{vowels, consonants}
             : std::vector<Word>{};
}

/// Looks for the tiers on which two symbols are neighbours far more or less often than by chance.
class TierSearch {
 public:
  TierSearch(const Training& whole, const NeighbourCounts& near) : whole_(&whole), tokens_(near.n) {
    for (std::size_t pair = 0; pair < near.n * (near.n + 1); ++pair) {
      tokens_[pair / (near.n + 1)] += near.counts[pair];
    }
    std::uint64_t all = 0;
    for (const Symbol symbol : whole.used) {
      all |= bit(symbol);
    }
    const auto deviation_of = [&](std::size_t pair) {
      const auto a = static_cast<Symbol>(pair / near.n);
      const auto b = static_cast<Symbol>(pair % near.n);
      return deviation(a, b, near(a, b), all);
    };
    const auto pairs =
        order_by(near.n * near.n, [&](std::size_t pair) { return -deviation_of(pair); });
    for (std::size_t k = 0; k < first_pairs && k < pairs.size(); ++k) {
      climb(static_cast<Symbol>(pairs[k] / near.n), static_cast<Symbol>(pairs[k] % near.n), all);
    }
  }

  /// At most two, the strongest first.
  [[nodiscard]] std::vector<Word> tiers() const {
    std::vector<Word> best;
    for (const std::size_t k :
         order_by(found_.size(), [&](std::size_t i) { return -found_[i].first; })) {
      Word tier = whole_->used;
      std::erase_if(tier, [&](Symbol symbol) { return (found_[k].second & bit(symbol)) == 0; });
      if (best.size() < 2 && tier.size() > 1 && std::ranges::count(best, tier) == 0) {
        best.push_back(std::move(tier));
      }
    }
    return best;
  }

 private:
  static constexpr std::size_t first_pairs = 4;
  /// In standard deviations.
  static constexpr double remarkable = 8;

  static std::uint64_t bit(Symbol symbol) { return std::uint64_t{1} << symbol; }

  [[nodiscard]] double deviation(Symbol a, Symbol b, double seen, std::uint64_t tier) const {
    double on_tier = 0;
    for (const Symbol symbol : whole_->used) {
      on_tier += (tier & bit(symbol)) != 0 ? tokens_[symbol] : 0;
    }
    // The last symbol of each word has no neighbour after it.
    const auto words = static_cast<double>(whole_->size());
    const double followed = 1 - words * -std::expm1(-on_tier / words) / on_tier;
    const double expected = tokens_[a] * tokens_[b] / on_tier * followed;
    return std::abs(seen - expected) / std::sqrt(expected + 1);
  }

  void climb(Symbol a, Symbol b, std::uint64_t all) {
    std::vector<std::uint64_t> gaps;
    for (const WordView word : whole_->words) {
      std::uint64_t between = bit(a);
      for (const Symbol symbol : word) {
        if (symbol == b && (between & (bit(a) | bit(b))) == 0) {
          gaps.push_back(between);
        }
        between = symbol == a ? 0 : between | bit(symbol);
      }
    }
    const auto worth = [&](std::uint64_t tier) {
      const auto seen =
          std::ranges::count_if(gaps, [&](std::uint64_t gap) { return (gap & tier) == 0; });
      return deviation(a, b, static_cast<double>(seen), tier);
    };
    std::uint64_t tier = all;
    double best = worth(all);
    for (std::uint64_t before = 0; before != tier;) {
      before = tier;
      for (const Symbol symbol : whole_->used) {
        if (const double value = worth(before ^ bit(symbol));
            symbol != a && symbol != b && value > best) {
          best = value;
          tier = before ^ bit(symbol);
        }
      }
    }
    if (best > remarkable && best > 1.2 * worth(all)) {
      found_.emplace_back(best, tier);
    }
  }

  const Training* whole_;
  std::vector<double> tokens_;
  std::vector<std::pair<double, std::uint64_t>> found_;
};

/// Over a few symbols, each can be tried as the one that is off the tier.
inline std::vector<Word> searched_tiers(const Training& whole, const NeighbourCounts& near) {
  constexpr std::size_t few_symbols = 5;
  if (whole.used.size() < 3 || whole.symbols > 64 || !is_dense(whole)) {
    return {};
  }
  std::vector<Word> tiers = TierSearch(whole, near).tiers();
  for (std::size_t off = 0; whole.used.size() <= few_symbols && off < whole.used.size(); ++off) {
    Word tier = whole.used;
    std::erase(tier, whole.used[off]);
    if (std::ranges::count(tiers, tier) == 0) {
      tiers.push_back(std::move(tier));
    }
  }
  return tiers;
}

/// How far two rows of counts are from one distribution: the G statistic, in standard deviations.
inline double disagreement(std::span<const double> first, std::span<const double> second) {
  const auto weigh = [](double count) { return count > 0 ? count * std::log(count) : 0; };
  const double left = std::reduce(first.begin(), first.end());
  const double right = std::reduce(second.begin(), second.end());
  double half_g = weigh(left + right) - weigh(left) - weigh(right);
  double cells = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] + second[i] > 0) {
      half_g += weigh(first[i]) + weigh(second[i]) - weigh(first[i] + second[i]);
      ++cells;
    }
  }
  return (2 * half_g - cells) / std::sqrt(2 * cells + 8);
}

/// Puts each symbol, the commonest first, with the class whose neighbours on both sides are most
/// like its own, unless they differ by more than chance.
inline std::vector<SymbolClass> classes_by_context(const Training& whole,
                                                   const NeighbourCounts& near) {
  constexpr double by_chance = 4;
  constexpr std::size_t most_classes = 64;
  std::vector<SymbolClass> classes;
  std::vector<std::vector<double>> contexts;
  for (const std::size_t k :
       order_by(whole.used.size(), [&](auto i) { return -whole.support(whole.used[i]); })) {
    const Symbol symbol = whole.used[k];
    std::vector<double> own;
    for (std::size_t other = 0; other <= near.n; ++other) {
      own.push_back(near(other, symbol));
      own.push_back(near(symbol, other));
    }
    std::vector<double> distances(contexts.size());
    std::ranges::transform(contexts, distances.begin(),
                           [&](const auto& known) { return disagreement(known, own); });
    distances.push_back(by_chance);
    const auto home =
        static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    if (home == most_classes) {
      return {};
    }
    classes.resize(std::max(classes.size(), home + 1));
    contexts.resize(classes.size(), std::vector<double>(own.size()));
    classes[home].members.insert(std::ranges::lower_bound(classes[home].members, symbol), symbol);
    std::ranges::transform(contexts[home], own, contexts[home].begin(), std::plus<>());
  }
  return classes.size() > 1 && 3 * classes.size() <= 2 * whole.used.size()
             ? classes
             : std::vector<SymbolClass>{};
}

}  // namespace langspan::selection
