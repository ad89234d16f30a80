#pragma once

// Patterns that always occur, never do, or depend on each other: "(a b) occurs at least 2 times",
// "if (a..b) occurs, then (c d) occurs". The examples are compared with shuffled copies of
// themselves; patterns that are more or less common among the examples are paired up.

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/constraints/linear_rule.hpp>
#include <langspan/core/detail/simd.hpp>
#include <langspan/core/random.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

class ClauseFinder {
 public:
  explicit ClauseFinder(const Training& training) : training_(&training) {
    std::vector<WordView> words;
    for (std::size_t i = 0; i < training.size() && words.size() < most_words; ++i) {
      if (training.words[i].size() < 64) {
        words.push_back(training.words[i]);
      }
    }
    size_ = words.size();
    places_.resize(training.symbols);
    for (const Symbol symbol : training.used) {
      places_[symbol].resize(2 * size_);
    }
    Word shuffled;
    Random random(0);
    for (std::size_t i = 0; i < size_; ++i) {
      shuffled.assign(words[i].begin(), words[i].end());
      random.shuffle(shuffled);
      for (std::size_t at = 0; at < words[i].size(); ++at) {
        places_[words[i][at]][i] |= std::uint64_t{1} << at;
        places_[shuffled[at]][size_ + i] |= std::uint64_t{1} << at;
      }
    }
  }

  Proposals run() && {
    search_patterns();
    const auto count = static_cast<double>(literals_.size());
    Calibration calibration{.chance = chance_level(count * count)};
    Findings found;
    std::vector<Clause> clauses = true_clauses();
    Strings left;
    left.set();
    for (int attempt = 0; attempt < most_clauses && !clauses.empty(); ++attempt) {
      const auto best = best_clause(clauses, left);
      const double evidence = static_cast<double>((breakers(*best) & left).count());
      if (evidence <= calibration.chance) {
        break;
      }
      if (const RulePtr rule = rule_of(*best); training_->all_obey(*rule)) {
        found.add(rule, evidence);
        left &= ~breakers(*best);
      }
      clauses.erase(best);
    }
    return doubted(found.propose(*training_, calibration));
  }

 private:
  static constexpr std::size_t most_words = 3072;
  static constexpr std::size_t longest = 7;
  static constexpr std::uint32_t highest_count = 7;
  static constexpr std::size_t beam_width = 40;
  static constexpr std::size_t most_patterns = 96;
  static constexpr int most_clauses = 12;
  /// In standard deviations.
  static constexpr double remarkable = 3.5;
  using Strings = std::bitset<most_words>;
  /// For the examples and then the random strings, the places where a pattern ends.
  using Ends = std::vector<std::uint64_t>;

  struct Pattern {
    /// A feature of `Patterns`.
    Word key;
    double deviation = 0;
  };
  /// That a pattern occurs often enough, or that it does not.
  struct Literal {
    Word key;
    bool occurs;
    Strings examples{};
    Strings random{};
  };
  /// Two literals, or one twice, that are never both true.
  using Clause = std::pair<std::size_t, std::size_t>;

  void extend(const Ends& from, Symbol symbol, bool gap, Ends& out) const {
    out.resize(from.size());
    const Ends& places = places_[symbol];
    for (std::size_t i = 0; i < from.size(); ++i) {
      const std::uint64_t after = (gap ? from[i] | (0 - from[i]) : from[i]) << 1U;
      out[i] = after & places[i];
    }
  }

  [[nodiscard]] Ends ends_of(const Word& key) const {
    Ends ends = places_[key[key_header]];
    for (std::size_t i = 1; key_header + i < key.size(); ++i) {
      extend(ends, key[key_header + i], (key[1] >> i & 1U) != 0, ends);
    }
    return ends;
  }

  /// Notes each threshold on the pattern's count that tells the examples from the random strings.
  /// Returns how much its count does.
  double examine(Word key, const Ends& ends, std::vector<Pattern>& found) const {
    std::array<std::array<std::uint32_t, 65>, 2> histogram{};
    with_vectors([&](auto) {
      for (std::size_t i = 0; i < size_; ++i) {
        ++histogram[0][static_cast<std::size_t>(std::popcount(ends[i]))];
        ++histogram[1][static_cast<std::size_t>(std::popcount(ends[size_ + i]))];
      }
    });
    double strongest = 0;
    double examples = 0;
    double random = 0;
    for (std::uint32_t count = 64; count > 0; --count) {
      examples += histogram[0][count];
      random += histogram[1][count];
      const double share = (examples + random) / static_cast<double>(2 * size_);
      const double deviation =
          std::abs(examples - random) / std::sqrt((examples + random) * (1 - share) + 1);
      strongest = std::max(strongest, deviation);
      if (deviation > remarkable && count <= (key[1] == 0 ? highest_count : 1)) {
        key[0] = count;
        found.push_back({key, deviation});
      }
    }
    return strongest;
  }

  static void keep_strongest(std::vector<Pattern>& patterns, std::size_t count) {
    std::vector<Pattern> kept;
    for (const std::size_t i :
         order_by(patterns.size(), [&](std::size_t k) { return -patterns[k].deviation; })) {
      if (kept.size() < count) {
        kept.push_back(std::move(patterns[i]));
      }
    }
    patterns = std::move(kept);
  }

  /// A beam search, a symbol at a time. Patterns with gaps and without have a beam each.
  void search_patterns() {
    std::vector<Pattern> found;
    std::vector<Pattern> beam;
    for (const Symbol symbol : training_->used) {
      beam.push_back(
          {Patterns::symbol(symbol), examine(Patterns::symbol(symbol), places_[symbol], found)});
    }
    const std::size_t width = std::clamp<std::size_t>(4 * beam_width / beam.size(), 8, beam_width);
    Ends ends;
    for (std::size_t length = 1; length < longest; ++length) {
      std::array<std::vector<Pattern>, 2> longer;
      for (const Pattern& pattern : beam) {
        const Ends from = ends_of(pattern.key);
        for (std::size_t k = 0; k < 2 * training_->used.size(); ++k) {
          Word key = pattern.key;
          key[1] |= static_cast<std::uint32_t>(k % 2) << length;
          key.push_back(training_->used[k / 2]);
          extend(from, key.back(), k % 2 == 1, ends);
          const double deviation = examine(key, ends, found);
          longer[key[1] == 0 ? 0 : 1].push_back({key, deviation});
        }
      }
      keep_strongest(longer[0], width / 2);
      keep_strongest(longer[1], width);
      beam = std::move(longer[0]);
      std::ranges::move(longer[1], std::back_inserter(beam));
      // Past pairs, there is nothing to follow unless something stands out.
      std::erase_if(beam, [&](const Pattern& p) {
        return length > 1 && found.empty() && p.deviation < remarkable;
      });
    }
    choose_literals(found);
  }

  /// The strongest of each length and kind, since many long patterns echo one short one.
  void choose_literals(const std::vector<Pattern>& found) {
    std::array<std::vector<Pattern>, 2 * longest> by_shape;
    for (const Pattern& pattern : found) {
      by_shape[2 * (pattern.key.size() - key_header - 1) + (pattern.key[1] == 0 ? 0 : 1)].push_back(
          pattern);
    }
    for (std::vector<Pattern>& patterns : by_shape) {
      keep_strongest(patterns, most_patterns / longest);
      for (const Pattern& pattern : patterns) {
        const Ends ends = ends_of(pattern.key);
        for (const bool occurs : {true, false}) {
          Literal& literal = literals_.emplace_back(Literal{pattern.key, occurs});
          for (std::size_t i = 0; i < size_; ++i) {
            literal.examples[i] =
                std::cmp_greater_equal(std::popcount(ends[i]), pattern.key[0]) == occurs;
            literal.random[i] =
                std::cmp_greater_equal(std::popcount(ends[size_ + i]), pattern.key[0]) == occurs;
          }
        }
      }
    }
  }

  [[nodiscard]] Strings breakers(const Clause& clause) const {
    return literals_[clause.first].random & literals_[clause.second].random;
  }

  [[nodiscard]] std::vector<Clause> true_clauses() const {
    std::vector<Clause> clauses;
    for (std::size_t a = 0; a < literals_.size(); ++a) {
      for (std::size_t b = a; b < literals_.size(); ++b) {
        if ((literals_[a].examples & literals_[b].examples).none() && breakers({a, b}).any()) {
          clauses.emplace_back(a, b);
        }
      }
    }
    return clauses;
  }

  /// A longer clause can always gain a few random strings by luck, so each symbol has a price.
  std::vector<Clause>::iterator best_clause(std::vector<Clause>& clauses,
                                            const Strings& left) const {
    constexpr double price = 3;
    std::vector<double> worth;
    worth.reserve(clauses.size());
    for (const auto& [a, b] : clauses) {
      const std::size_t size = literals_[a].key.size() + (a == b ? 0 : literals_[b].key.size());
      worth.push_back(static_cast<double>((breakers({a, b}) & left).count()) -
                      price * static_cast<double>(size));
    }
    return clauses.begin() + (std::ranges::max_element(worth) - worth.begin());
  }

  [[nodiscard]] RulePtr rule_of(const Clause& clause) const {
    Condition condition{.test = Test::at_most, .constant = -1};
    for (const std::size_t index : {clause.first, clause.second}) {
      if (const Literal& literal = literals_[index];
          condition.terms.empty() || clause.first != clause.second) {
        condition.terms.push_back({literal.key, literal.occurs ? 1 : -1});
        condition.constant += literal.occurs ? 1 : 0;
      }
    }
    return LinearRule::make(Patterns::map(), std::move(condition));
  }

  const Training* training_;
  std::size_t size_ = 0;
  /// By symbol.
  std::vector<Ends> places_;
  std::vector<Literal> literals_;
};

/// Whether most pairs of symbols occur side by side, so that random strings are a fair comparison.
inline bool is_dense(const Training& training) {
  constexpr std::size_t most_symbols = 64;
  const std::size_t n = training.used.size();
  if (n < 2 || n > most_symbols) {
    return false;
  }
  std::vector<std::size_t> index(training.symbols);
  for (std::size_t k = 0; k < n; ++k) {
    index[training.used[k]] = k;
  }
  std::vector<bool> seen(n * n);
  for (const WordView word : training.words) {
    for (std::size_t at = 1; at < word.size(); ++at) {
      seen[index[word[at - 1]] * n + index[word[at]]] = true;
    }
  }
  return 4 * static_cast<std::size_t>(std::ranges::count(seen, true)) >= 3 * n * n;
}

inline Proposals propose_clauses(const Training& training) {
  constexpr std::size_t fewest_words = 100;
  return training.size() >= fewest_words && is_dense(training) ? ClauseFinder(training).run()
                                                               : Proposals{};
}

}  // namespace langspan::selection
