#pragma once

// Symbols that never occur, and pairs that never come in that order at any distance.

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>
#include <vector>

#include <langspan/constraints/order_rule.hpp>
#include <langspan/selection/detail/ban_table.hpp>

namespace langspan::selection {

/// The alphabet also has the symbols of the examples that were held out.
inline Proposals propose_absent_symbols(const Training& training) {
  constexpr std::size_t most_rules = 64;
  const std::size_t share = (training.symbols - training.used.size()) / most_rules + 1;
  Rules rules;
  Word absent;
  for (Symbol symbol = 0; symbol < training.symbols; ++symbol) {
    if (training.support(symbol) == 0) {
      absent.push_back(symbol);
    }
    if (!absent.empty() && (absent.size() == share || symbol + 1 == training.symbols)) {
      rules.push_back(
          OrderRule::make({.from_start = true, .banned = std::exchange(absent, {})})[0]);
    }
  }
  return certainly(std::move(rules));
}

/// Where each symbol of a word first and last stands.
struct Extents {
  std::vector<std::size_t> first;
  std::vector<std::size_t> last;

  explicit Extents(std::size_t symbols) : first(symbols), last(symbols) {}

  void read(WordView word) {
    for (std::size_t at = 0; at < word.size(); ++at) {
      last[word[at]] = at;
      first[word[word.size() - 1 - at]] = word.size() - 1 - at;
    }
  }
};

inline Proposals propose_order(const Training& training) {
  BanTable table(training.symbols, training.symbols);
  Extents extents(training.symbols);
  for (std::size_t i = 0; i < training.size(); ++i) {
    extents.read(training.words[i]);
    for (const auto& a : training.counts.row(i)) {
      for (const auto& b : training.counts.row(i)) {
        if (extents.first[a.column] < extents.last[b.column]) {
          table.seen(a.column, b.column).add(training, i);
        }
      }
    }
  }
  // Either order would be as likely as the other, among the words that hold both symbols, or
  // would hold both if they were independent.
  const auto expected = [&](std::size_t a, std::size_t b) {
    const double both = training.support(static_cast<Symbol>(a)) *
                        training.support(static_cast<Symbol>(b)) /
                        static_cast<double>(training.total);
    return both == 0 ? -1 : std::max<double>(both, table.seen(b, a).draws) * std::numbers::ln2;
  };
  return table.propose(training, expected, [&](const std::vector<BanTable::Bans>& bans) {
    Findings rules;
    for (Symbol a = 0; a < bans.size(); ++a) {
      Word banned = bans[a].columns;
      // A rule that lists what is allowed should not list symbols that no example here has.
      for (Symbol b = 0; 2 * bans[a].columns.size() > training.used.size() && b < training.symbols;
           ++b) {
        banned.insert(banned.end(),
                      training.support(b) == 0 && training.kind == ViewKind::whole ? 1 : 0, b);
      }
      std::ranges::sort(banned);
      rules.add(OrderRule::make({.triggers = {a}, .banned = std::move(banned)}), bans[a].evidence);
    }
    return rules.above(-1);
  });
}

/// For alphabets too large for a table of all pairs: what always comes before each symbol, and
/// after it. Only the symbols of its first word can.
inline Proposals propose_companions(const Training& training) {
  constexpr std::size_t most_kept = 2;
  const auto holders = training.counts.holders();
  Calibration calibration{.chance = chance_level(training, 1)};
  Findings found;
  Extents extents(training.symbols);
  for (const Symbol a : training.used) {
    if (training.support(a) <= calibration.chance) {
      continue;
    }
    const WordView first = training.words[holders[a][0]];
    Word before(std::make_reverse_iterator(std::ranges::find(first, a)), first.rend());
    Word after(std::ranges::find(first.rbegin(), first.rend(), a).base(), first.end());
    for (auto i = holders[a].begin(); i != holders[a].end() && before.size() + after.size() > 0;
         ++i) {
      const WordView word = training.words[*i];
      extents.read(word);
      const auto lacks = [&](Symbol b) {
        return extents.last[b] >= word.size() || word[extents.last[b]] != b;
      };
      std::erase_if(before,
                    [&](Symbol b) { return lacks(b) || extents.first[b] > extents.first[a]; });
      std::erase_if(after, [&](Symbol b) { return lacks(b) || extents.last[b] < extents.last[a]; });
    }
    for (std::size_t k = 0; k < most_kept; ++k) {
      if (k < before.size()) {
        found.add(OrderRule::make({.from_start = true, .releases = {before[k]}, .banned = {a}}),
                  training.support(a));
      }
      if (k < after.size()) {
        found.add(OrderRule::make({.triggers = {a}, .releases = {after[k]}, .bans_end = true}),
                  training.support(a));
      }
    }
  }
  return found.propose(training, calibration);
}

}  // namespace langspan::selection
