#pragma once

// Automata. Their states are found first; which moves to ban is then decided as for any support.

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include <langspan/constraints/automaton_rule.hpp>
#include <langspan/selection/detail/ban_table.hpp>
#include <langspan/selection/detail/candidates/state_merging.hpp>
#include <langspan/selection/detail/candidates/state_splitting.hpp>

namespace langspan::selection {

/// The moves that the examples make in a table of `StateMerger`'s form.
class MoveCounts {
 public:
  MoveCounts(const Training& training, const StateSplitter::Table& table)
      : training_(&training),
        bans_(table.size() / (training.used.size() + 1), training.symbols + 1),
        automaton_{.width = training.symbols + 1} {
    const std::size_t columns = training.used.size() + 1;
    automaton_.moves.assign(table.size() / columns * automaton_.width, Automaton::free);
    for (std::size_t at = 0; at < table.size(); ++at) {
      if (at % columns + 1 < columns && table[at] != StateMerger::nowhere) {
        automaton_.moves[at / columns * automaton_.width + training.used[at % columns]] =
            static_cast<Automaton::State>(table[at]);
      }
    }
    uses_.resize(automaton_.moves.size());
    short_uses_.resize(uses_.size());
    distinct_uses_.resize(uses_.size());
    const std::size_t long_from = training.length_at(0.8);
    for (std::size_t i = 0; i < training.size(); ++i) {
      const double short_weight = training.words[i].size() <= long_from ? training.weight(i) : 0;
      std::ignore = automaton_.walk(training.words[i], [&](std::size_t move) {
        bans_.seen(move / automaton_.width, move % automaton_.width).add(training, i);
        uses_[move] += training.weight(i);
        short_uses_[move] += short_weight;
        ++distinct_uses_[move];
      });
    }
  }

  /// Where many examples make a move of their own, the states were fitted to chance, and leaving
  /// one example out would no longer show the risk.
  [[nodiscard]] bool is_settled() {
    std::set<std::size_t> lone;
    for (std::size_t move = 0; move < uses_.size(); ++move) {
      if (const Tally& tally = bans_.seen(move / automaton_.width, move % automaton_.width);
          tally.draws == 1) {
        lone.insert(training_->owners[tally.last]);
      }
    }
    return static_cast<double>(lone.size()) <= most_lone_examples;
  }

  Proposals propose() {
    const std::size_t width = automaton_.width;
    std::vector<double> by_state(automaton_.states());
    std::vector<double> by_symbol(width);
    for (std::size_t move = 0; move < uses_.size(); ++move) {
      by_state[move / width] += uses_[move];
      by_symbol[move % width] += uses_[move];
    }
    const double all = std::reduce(by_state.begin(), by_state.end());
    // Symbols that the view never makes there need no evidence.
    const auto impossible = [&](std::size_t move) {
      const bool head = training_->kind == ViewKind::brackets && move % width % 2 == 1;
      return uses_[move] == 0 && (head || by_symbol[move % width] == 0);
    };
    const std::vector<bool> at_edge = states_at_the_edge();
    const auto expected = [&](std::size_t state, std::size_t symbol) {
      return impossible(state * width + symbol) || at_edge[state]
                 ? -1
                 : by_state[state] * by_symbol[symbol] / all;
    };
    const auto make_rules = [&](const std::vector<BanTable::Bans>& bans) {
      Automaton automaton = automaton_;
      for (std::size_t move = 0; move < uses_.size(); ++move) {
        const bool banned = impossible(move) || has_symbol(bans[move / width].columns,
                                                           static_cast<Symbol>(move % width));
        const Automaton::State unused = banned ? Automaton::dead : Automaton::free;
        automaton.moves[move] = uses_[move] > 0 ? automaton.moves[move] : unused;
      }
      lift_run_limits(automaton);
      return Rules{std::make_shared<AutomatonRule>(std::move(automaton))};
    };
    // Each state, and each move that few different words make, adds to the risk of having fitted
    // them too well.
    const auto thin =
        std::ranges::count_if(distinct_uses_, [](std::size_t n) { return n > 0 && n <= 3; });
    return doubted(bans_.propose(*training_, expected, make_rules),
                   Proposal::least_doubt + static_cast<double>(automaton_.states()) / 32 +
                       static_cast<double>(thin) / 2);
  }

 private:
  static constexpr double most_lone_examples = 16;

  /// An automaton that counts, as for aⁿbⁿ, has busy states that only the longest examples reach.
  /// What they never do shows the edge of the sample, and not of the language.
  [[nodiscard]] std::vector<bool> states_at_the_edge() {
    const double long_share = 1 - std::reduce(short_uses_.begin(), short_uses_.end()) /
                                      std::reduce(uses_.begin(), uses_.end());
    std::vector<bool> at_edge;
    for (std::size_t state = 0; state < automaton_.states(); ++state) {
      double draws = 0;
      double short_uses = 0;
      for (std::size_t symbol = 0; symbol < automaton_.width; ++symbol) {
        draws = std::max<double>(draws, bans_.seen(state, symbol).draws);
        short_uses += short_uses_[state * automaton_.width + symbol];
      }
      at_edge.push_back(short_uses == 0 && draws > 0 &&
                        -draws * std::log(long_share) >
                            chance_level(static_cast<double>(uses_.size())));
    }
    return at_edge;
  }

  /// A long run of one symbol that is counted up to a limit is the edge of the sample too.
  static void lift_run_limits(Automaton& automaton) {
    constexpr std::size_t longest_limit = 4;
    std::vector<Automaton::State>& moves = automaton.moves;
    for (std::size_t first = 0; first < moves.size(); ++first) {
      std::size_t at = first;
      std::size_t length = 0;
      for (; moves[at] < Automaton::dead && length <= automaton.states(); ++length) {
        at = moves[at] * automaton.width + first % automaton.width;
      }
      if (moves[at] == Automaton::dead && length > longest_limit) {
        moves[at] = Automaton::free;
      }
    }
  }

  const Training* training_;
  BanTable bans_;
  Automaton automaton_;
  std::vector<double> uses_;
  std::vector<double> short_uses_;
  std::vector<std::size_t> distinct_uses_;
};

inline Proposals propose_automaton(const Training& training, const StateSplitter::Table& table) {
  if (table.size() <= training.used.size() + 1) {
    return {};
  }
  MoveCounts counts(training, table);
  return counts.is_settled() ? counts.propose() : Proposals{};
}

inline Proposals merge_states(const Training& training) {
  constexpr std::size_t most_states = 1024;
  constexpr std::size_t symbols_per_state = 12;
  std::size_t symbols = 0;
  for (std::size_t i = 0; i < training.size(); ++i) {
    symbols += training.draws[i] * (training.words[i].size() + 1);
  }
  return propose_automaton(
      training, StateMerger(training).run(
                    std::min({most_states, Automaton::most_moves / (training.symbols + 1),
                              symbols / symbols_per_state + 2})));
}

/// A rare example can get states of its own, and so never show as a near miss. To see how often,
/// the automaton is learned again without some words, and tested on those.
inline Proposals propose_merged_automaton(const Training& training) {
  constexpr std::size_t one_in = 4;
  constexpr std::uint64_t fewest_examples = 500;
  Proposals proposals = merge_states(training);
  if (proposals.empty() || training.total < fewest_examples) {
    return proposals;
  }
  const auto is_left_out = [&](std::size_t i) {
    return training.draws[i] == 1 && training.owners[i] % one_in == 0;
  };
  const Proposals trial = merge_states(training.without(is_left_out));
  double failures = 0;
  for (std::size_t i = 0; i < training.size(); ++i) {
    failures += is_left_out(i) && (trial.empty() || !trial.back().rules[0]->holds(training.text(i)))
                    ? 1
                    : 0;
  }
  return doubted(proposals, proposals[0].doubt + one_in * failures);
}

inline Proposals propose_searched_automaton(const Training& training) {
  if (training.used.empty()) {
    return {};
  }
  StateSplitter splitter(training);
  StateSplitter::Table best = splitter.improve(StateSplitter::Table(training.used.size() + 1));
  if (auto merged = StateMerger(training).run(StateSplitter::most_states); !merged.empty()) {
    merged = splitter.improve(std::move(merged));
    best = splitter.cost(merged) < splitter.cost(best) ? merged : best;
  }
  return propose_automaton(training, best);
}

}  // namespace langspan::selection
