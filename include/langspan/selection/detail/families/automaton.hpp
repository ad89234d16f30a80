#pragma once

// A small finite automaton, learned on the shorter examples and tested on the longer.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/selection/detail/families/automaton_rule.hpp>
#include <langspan/selection/detail/families/state_merging.hpp>
#include <langspan/selection/detail/families/state_splitting.hpp>
#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// The shorter examples, as many as a small prefix tree holds.
inline std::vector<std::size_t> shorter_examples(const Training& training) {
  constexpr std::size_t most_nodes = 50'000;
  std::vector<std::size_t> examples(training.size());
  std::iota(examples.begin(), examples.end(), 0);
  sort_by(examples, [&](std::size_t i) { return training.words[i].size(); });
  std::size_t kept = 0;
  for (std::size_t nodes = 0; 5 * kept < 4 * examples.size(); ++kept) {
    if (nodes += training.words[examples[kept]].size(); nodes > most_nodes) {
      break;
    }
  }
  examples.resize(kept);
  return examples;
}

/// An automaton that counts a long run of one symbol up to a limit has found the edge of the
/// sample, not of the language. This lets such runs go on.
inline void lift_run_limits(std::vector<std::uint8_t>& moves, std::size_t width) {
  constexpr std::size_t longest_limit = 4;
  for (std::size_t first = 0; first < moves.size(); ++first) {
    std::size_t at = first;
    std::size_t length = 0;
    for (; moves[at] < AutomatonRule::dead && length <= AutomatonRule::most_states; ++length) {
      at = moves[at] * width + first % width;
    }
    if (moves[at] == AutomatonRule::dead && length > longest_limit) {
      moves[at] = AutomatonRule::free;
    }
  }
}

/// Lifts the bans that the examples had too few chances to break.
inline void lift_untested(std::vector<std::uint8_t>& moves, const std::vector<double>& made,
                          std::size_t width) {
  constexpr double fewest_expected = 5;
  std::vector<double> by_state(moves.size() / width);
  std::vector<double> by_symbol(width);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    by_state[at / width] += made[at];
    by_symbol[at % width] += made[at];
  }
  const double all = std::accumulate(made.begin(), made.end(), 0.0);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (moves[at] == AutomatonRule::dead &&
        by_state[at / width] * by_symbol[at % width] < fewest_expected * all) {
      moves[at] = AutomatonRule::free;
    }
  }
}

/// The moves of a table that the shorter examples make, as an offer if the longer make few others.
inline std::optional<Offer> test_automaton(const Training& training,
                                           const std::vector<std::size_t>& shorter,
                                           const StateSplitter::Table& table) {
  const std::size_t width = training.symbols + 1;
  std::vector<std::uint8_t> all;
  for (const std::uint32_t to : table) {
    const std::uint32_t next = all.size() % width == width - 1 ? AutomatonRule::free : to;
    all.push_back(
        static_cast<std::uint8_t>(next == StateMerger::nowhere ? AutomatonRule::dead : next));
  }
  const AutomatonRule unchecked(width, all);
  std::vector<std::uint8_t> moves(all.size(), AutomatonRule::dead);
  std::vector<double> made(all.size());
  for (const std::size_t i : shorter) {
    std::ignore = unchecked.walk(training.words[i], [&](std::size_t at) {
      moves[at] = all[at];
      made[at] += static_cast<double>(training.draws[i]);
    });
  }
  lift_untested(moves, made, width);
  lift_run_limits(moves, width);
  const AutomatonRule learned(width, moves);
  std::vector<Tally> uses(moves.size());
  for (std::size_t i = 0; i < training.size(); ++i) {
    std::ignore =
        learned.walk(training.words[i], [&](std::size_t at) { uses[at].add(training, i); });
  }
  Offer offer{.doubt = 1 + static_cast<double>(moves.size()) / static_cast<double>(4 * width)};
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (moves[at] == AutomatonRule::dead && uses[at].draws > 1) {
      return std::nullopt;
    }
    if (uses[at].draws == 1 && moves[at] == AutomatonRule::dead) {
      offer.lone.push_back(uses[at].last);
      moves[at] = AutomatonRule::free;
    }
  }
  offer.rules = {std::make_shared<AutomatonRule>(width, std::move(moves))};
  return offer;
}

inline Ladder propose_automaton(const Evidence& evidence) {
  const std::size_t width = evidence.symbols + 1;
  const std::vector<std::size_t> shorter = shorter_examples(evidence);
  std::vector<StateSplitter::Table> tables{
      StateMerger(evidence, shorter).run(AutomatonRule::most_states)};
  if (evidence.symbols > 0 && evidence.symbols <= StateSplitter::most_symbols) {
    StateSplitter splitter(evidence);
    if (!tables[0].empty() && tables[0].size() <= StateSplitter::most_states * width) {
      tables.push_back(splitter.improve(tables[0]));
    }
    tables.push_back(splitter.improve(StateSplitter::Table(width)));
    std::erase(tables, StateSplitter::Table{});
    std::vector<std::size_t> order(tables.size());
    std::iota(order.begin(), order.end(), 0);
    sort_by(order, [&](std::size_t i) { return splitter.cost(tables[i]); });
    const std::vector<StateSplitter::Table> unsorted = tables;
    std::ranges::transform(order, tables.begin(), [&](std::size_t i) { return unsorted[i]; });
  }
  std::optional<Offer> best;
  for (const StateSplitter::Table& table : tables) {
    auto offer = table.size() > width ? test_automaton(evidence, shorter, table) : std::nullopt;
    if (offer && (!best || offer->lone.size() < best->lone.size())) {
      best = std::move(offer);
    }
  }
  return best ? Ladder{*best} : Ladder{};
}

inline Family automaton_family() {
  return {.name = "a small automaton",
          .views = {View::Kind::whole},
          .most_symbols = AutomatonRule::most_symbols,
          .propose = propose_automaton};
}

}  // namespace langspan::choice
