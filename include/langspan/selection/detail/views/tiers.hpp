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

/// Looks for the tiers on which a factor of two or three symbols is far more or less common than by
/// chance. It starts from those that stand out in the whole string, and climbs a symbol at a time.
class TierSearch {
 public:
  explicit TierSearch(const Training& whole) : whole_(&whole), tokens_(whole.symbols) {
    const std::size_t n = whole.symbols;
    std::array counts{std::vector<double>(n * n), std::vector<double>(n * n * n)};
    for (const WordView word : whole.words) {
      for (std::size_t at = 0, code = 0; at < word.size(); ++at) {
        code = code % (n * n) * n + word[at];
        ++tokens_[word[at]];
        counts[0][code % (n * n)] += at > 0 ? 1 : 0;
        counts[1][code] += at > 1 ? 1 : 0;
      }
    }
    for (const Symbol symbol : whole.used) {
      all_ |= bit(symbol);
    }
    for (const std::size_t length : {2, 3}) {
      const std::vector<double>& seen = counts[length - 2];
      const double places = std::reduce(seen.begin(), seen.end());
      const double tokens = on_tier(all_);
      const auto order = order_by(seen.size(), [&](std::size_t code) {
        return -deviation(factor_of(code, length), seen[code], places, tokens);
      });
      for (std::size_t k = 0; k < first_factors && k < order.size(); ++k) {
        climb(factor_of(order[k], length));
      }
    }
  }

  /// At most three, the strongest first.
  [[nodiscard]] std::vector<Word> tiers() const {
    std::vector<Word> best;
    for (const std::size_t k :
         order_by(found_.size(), [&](std::size_t i) { return -found_[i].first; })) {
      Word tier = whole_->used;
      std::erase_if(tier, [&](Symbol symbol) { return (found_[k].second & bit(symbol)) == 0; });
      if (best.size() < 3 && tier.size() > 1 && std::ranges::count(best, tier) == 0) {
        best.push_back(std::move(tier));
      }
    }
    return best;
  }

 private:
  static constexpr std::size_t first_factors = 3;
  /// In standard deviations.
  static constexpr double remarkable = 8;

  static std::uint64_t bit(Symbol symbol) { return std::uint64_t{1} << symbol; }

  [[nodiscard]] Word factor_of(std::size_t code, std::size_t length) const {
    Word factor(length);
    for (; length-- > 0; code /= whole_->symbols) {
      factor[length] = static_cast<Symbol>(code % whole_->symbols);
    }
    return factor;
  }

  [[nodiscard]] double on_tier(std::uint64_t tier) const {
    double tokens = 0;
    for (const Symbol symbol : whole_->used) {
      tokens += (tier & bit(symbol)) != 0 ? tokens_[symbol] : 0;
    }
    return tokens;
  }

  [[nodiscard]] double deviation(const Word& factor, double seen, double places,
                                 double tokens) const {
    double expected = places;
    for (const Symbol symbol : factor) {
      expected *= tokens_[symbol] / tokens;
    }
    return std::abs(seen - expected) / std::sqrt(expected + 1);
  }

  /// For each time that the factor occurs on the tier of its own symbols, the symbols in its gaps.
  [[nodiscard]] std::vector<std::uint64_t> gaps_in(const Word& factor, std::uint64_t own) const {
    std::vector<std::uint64_t> gaps;
    for (const WordView word : whole_->words) {
      std::array<Symbol, 3> last{no_symbol, no_symbol, no_symbol};
      std::array<std::uint64_t, 2> between{};
      for (const Symbol symbol : word) {
        if ((own & bit(symbol)) == 0) {
          between[1] |= bit(symbol);
          continue;
        }
        last = {last[1], last[2], symbol};
        if (std::ranges::equal(std::span(last).last(factor.size()), factor)) {
          gaps.push_back(between[1] | (factor.size() > 2 ? between[0] : 0));
        }
        between = {between[1], 0};
      }
    }
    return gaps;
  }

  void climb(const Word& factor) {
    std::uint64_t own = 0;
    for (const Symbol symbol : factor) {
      own |= bit(symbol);
    }
    const std::vector<std::uint64_t> gaps = gaps_in(factor, own);
    const auto worth = [&](std::uint64_t tier) {
      // Each word lacks a place for its last symbol or two, taking its length as a Poisson
      // variable.
      const auto words = static_cast<double>(whole_->size());
      const double mean = on_tier(tier) / words;
      const double lacking =
          -std::expm1(-mean) + (factor.size() > 2 ? 1 - (1 + mean) * std::exp(-mean) : 0);
      const auto seen =
          std::ranges::count_if(gaps, [&](std::uint64_t gap) { return (gap & tier) == 0; });
      return deviation(factor, static_cast<double>(seen), words * (mean - lacking), words * mean);
    };
    std::uint64_t tier = all_;
    double best = worth(all_);
    for (std::uint64_t before = 0; before != tier;) {
      before = tier;
      for (const Symbol symbol : whole_->used) {
        if (const double value = (own & bit(symbol)) == 0 ? worth(before ^ bit(symbol)) : 0;
            value > best) {
          best = value;
          tier = before ^ bit(symbol);
        }
      }
    }
    if (best > remarkable && best > 1.2 * worth(all_)) {
      found_.emplace_back(best, tier);
    }
  }

  const Training* whole_;
  std::vector<double> tokens_;
  std::uint64_t all_ = 0;
  std::vector<std::pair<double, std::uint64_t>> found_;
};

/// Over a few symbols, each can be tried as the one that is off the tier.
inline std::vector<Word> searched_tiers(const Training& whole) {
  constexpr std::size_t few_symbols = 5;
  if (whole.used.size() < 3 || whole.symbols > 64 || !is_dense(whole)) {
    return {};
  }
  std::vector<Word> tiers = TierSearch(whole).tiers();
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
  // A rare symbol joins some class for want of evidence, so only the others show that classes
  // exist.
  const auto is_common = [&](Symbol symbol) {
    return 20 * whole.support(symbol) >= static_cast<double>(whole.total);
  };
  const auto common_classes = std::ranges::count_if(
      classes, [&](const SymbolClass& own) { return std::ranges::any_of(own.members, is_common); });
  return classes.size() > 1 &&
                 3 * common_classes <= 2 * std::ranges::count_if(whole.used, is_common)
             ? classes
             : std::vector<SymbolClass>{};
}

}  // namespace langspan::selection
