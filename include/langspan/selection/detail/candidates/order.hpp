#pragma once

// Symbols that never occur, and pairs that never come in that order at any distance.

#include <algorithm>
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

/// All the view's symbols if a table of their pairs is small enough, or else the commonest. Sorted.
inline Word tabled_symbols(const Training& training) {
  constexpr std::size_t most = 1448;
  Word symbols(training.symbols);
  std::iota(symbols.begin(), symbols.end(), 0);
  if (symbols.size() > most) {
    std::ranges::stable_sort(symbols, std::greater(),
                             [&](Symbol s) { return training.support(s); });
    symbols.resize(std::min(most, training.used.size()));
    std::ranges::sort(symbols);
  }
  return symbols;
}

inline Proposals propose_order(const Training& training) {
  const Word symbols = tabled_symbols(training);
  Word index_of(training.symbols, no_symbol);
  for (Symbol index = 0; index < symbols.size(); ++index) {
    index_of[symbols[index]] = index;
  }
  BanTable table(symbols.size(), symbols.size());
  Extents extents(training.symbols);
  Word present;
  for (std::size_t i = 0; i < training.size(); ++i) {
    extents.read(training.words[i]);
    present.clear();
    for (const auto& entry : training.counts.row(i)) {
      present.insert(present.end(), index_of[entry.column] == no_symbol ? 0 : 1, entry.column);
    }
    for (const Symbol a : present) {
      for (const Symbol b : present) {
        if (extents.first[a] < extents.last[b]) {
          table.seen(index_of[a], index_of[b]).add(training, i);
        }
      }
    }
  }
  // Either order would be as likely as the other, among the words that hold both symbols, or
  // would hold both if they were independent.
  const auto expected = [&](std::size_t a, std::size_t b) {
    const double both = training.support(symbols[a]) * training.support(symbols[b]) /
                        static_cast<double>(training.total);
    return both == 0 ? -1 : std::max<double>(both, table.seen(b, a).draws) * std::numbers::ln2;
  };
  return table.propose(training, expected, [&](const std::vector<BanTable::Bans>& bans) {
    Findings rules;
    for (std::size_t a = 0; a < bans.size(); ++a) {
      Word banned;
      for (const Symbol column : bans[a].columns) {
        banned.push_back(symbols[column]);
      }
      // A rule that lists what is allowed should not list symbols that no example here has.
      if (2 * banned.size() > training.used.size() && training.kind == ViewKind::whole) {
        std::ranges::copy_if(symbols, std::back_inserter(banned),
                             [&](Symbol b) { return training.support(b) == 0; });
        std::ranges::sort(banned);
      }
      rules.add(OrderRule::make({.triggers = {symbols[a]}, .banned = std::move(banned)}),
                bans[a].evidence);
    }
    return rules.above(-1);
  });
}

}  // namespace langspan::selection
