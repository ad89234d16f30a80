#pragma once

// The support of pairs of symbols: those that stand side by side (strictly 2-local), and those
// that come in that order at any distance (strictly 2-piecewise).

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <utility>
#include <vector>

#include <langspan/selection/detail/families/pooling.hpp>
#include <langspan/selection/detail/family.hpp>
#include <langspan/selection/detail/gap_rule.hpp>

namespace langspan::choice {

/// Which pairs occur. Index `training.symbols` stands for the start or the end.
class PairTable {
 public:
  explicit PairTable(const Training& training)
      : training_(&training), side_(training.symbols + 1), seen_(side_ * side_) {}

  void add(std::size_t a, std::size_t b, std::size_t example) {
    seen_[a * side_ + b].add(*training_, example);
  }

  [[nodiscard]] double draws(std::size_t a, std::size_t b) const {
    return static_cast<double>(seen_[a * side_ + b].draws);
  }

  /// One rule for each first symbol. `expected` gives the evidence against a pair, or less than
  /// zero if it is not to be banned.
  [[nodiscard]] Ladder bans(bool next_only,
                            const std::function<double(Symbol, Symbol)>& expected) const {
    Grading grading{.floor = 2 + 2 * std::log(training_->used().size() + 1), .to_the_hull = true};
    std::vector<float> against(seen_.size(), -1);
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (seen_[cell].draws <= 1) {
        against[cell] = static_cast<float>(
            expected(static_cast<Symbol>(cell / side_), static_cast<Symbol>(cell % side_)));
      }
    }
    if (side_ <= 64) {
      against = pool_evidence(seen_, against, side_);
    }
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (seen_[cell].draws == 1) {
        grading.slips.push_back(
            {.evidence = std::exchange(against[cell], -1), .example = seen_[cell].last});
      }
    }
    return std::move(grading).ladder(*training_, [&](double level) {
      Graded rules;
      for (Symbol a = 0; a < side_; ++a) {
        add_rule(a, next_only, std::span(against).subspan(a * side_, side_), level, rules);
      }
      return rules.above(-1);
    });
  }

 private:
  void add_rule(Symbol a, bool next_only, std::span<const float> against, double level,
                Graded& rules) const {
    const bool start = a + 1 == side_;
    Gap gap{.from_start = start,
            .triggers = start ? Word{} : Word{a},
            .next_only = next_only,
            .bans_end = against.back() > level};
    double evidence = 0;
    for (Symbol b = 0; b + 1 < side_; ++b) {
      if (against[b] > level) {
        gap.banned.push_back(b);
        evidence += against[b];
      }
    }
    if (RulePtr rule = GapRule::make(std::move(gap))) {
      rules.add(std::move(rule), evidence);
    }
  }

  const Training* training_;
  std::size_t side_;
  std::vector<Tally> seen_;
};

inline Ladder propose_neighbours(const Evidence& evidence) {
  const std::size_t edge = evidence.symbols;
  PairTable table(evidence);
  std::vector<double> tokens(edge + 1);
  double all = 0;
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const auto draws = static_cast<double>(evidence.draws[i]);
    std::size_t before = edge;
    for (const Symbol symbol : evidence.words[i]) {
      table.add(std::exchange(before, symbol), symbol, i);
      tokens[symbol] += draws;
    }
    table.add(before, edge, i);
    tokens[edge] += draws;
    all += draws * static_cast<double>(evidence.words[i].size() + 1);
  }
  return table.bans(true, [&](Symbol a, Symbol b) {
    return tokens[a] * tokens[b] > 0 ? tokens[a] * tokens[b] / all : -1;
  });
}

inline Ladder propose_order(const Evidence& evidence) {
  PairTable table(evidence);
  std::vector<std::size_t> first(evidence.symbols);
  std::vector<std::size_t> last(evidence.symbols);
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const WordView word = evidence.words[i];
    for (std::size_t at = 0; at < word.size(); ++at) {
      last[word[at]] = at;
      first[word[word.size() - 1 - at]] = word.size() - 1 - at;
    }
    for (const Occurrences a : evidence.counts(i)) {
      for (const Occurrences b : evidence.counts(i)) {
        if (first[a.symbol] < last[b.symbol]) {
          table.add(a.symbol, b.symbol, i);
        }
      }
    }
  }
  // Either order would be as likely as the other, among the words that hold both symbols, or
  // would hold both if they were independent.
  return table.bans(false, [&](Symbol a, Symbol b) -> double {
    if (a == evidence.symbols || b == evidence.symbols || evidence.support[a] == 0 ||
        evidence.support[b] == 0) {
      return -1;
    }
    const double both = static_cast<double>(evidence.support[a]) *
                        static_cast<double>(evidence.support[b]) /
                        static_cast<double>(evidence.total);
    return std::max(both, table.draws(b, a)) * std::numbers::ln2;
  });
}

inline Family neighbours_family() {
  return {.name = "neighbouring symbols",
          .views = {View::Kind::whole, View::Kind::segments, View::Kind::tier},
          .most_symbols = 2048,
          .propose = propose_neighbours};
}

inline Family order_family() {
  return {.name = "order of symbols",
          .views = {View::Kind::whole},
          .most_symbols = 2048,
          .propose = propose_order};
}

}  // namespace langspan::choice
