#pragma once

// Automata. Their states are found first; which moves to ban is then decided as for any support.

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include <langspan/constraints/automaton_rule.hpp>
#include <langspan/selection/detail/candidates/state_merging.hpp>
#include <langspan/selection/detail/candidates/state_splitting.hpp>
#include <langspan/selection/detail/evidence.hpp>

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
    const std::size_t long_from = training.length_at(0.8);
    for (std::size_t i = 0; i < training.size(); ++i) {
      const double short_weight = training.words[i].size() <= long_from ? training.weight(i) : 0;
      std::ignore = automaton_.walk(training.words[i], [&](std::size_t move) {
        bans_.seen(move / automaton_.width, move % automaton_.width).add(training, i);
        uses_[move] += training.weight(i);
        short_uses_[move] += short_weight;
      });
    }
  }

  /// An automaton that counts, as for aⁿbⁿ, has moves that only the longest examples make. It has
  /// found the edge of the sample, and not of the language.
  [[nodiscard]] bool counts_up_to_the_longest() {
    const double long_share = 1 - std::reduce(short_uses_.begin(), short_uses_.end()) /
                                      std::reduce(uses_.begin(), uses_.end());
    double evidence = 0;
    for (std::size_t move = 0; move < uses_.size() && long_share > 0; ++move) {
      const double draws = bans_.seen(move / automaton_.width, move % automaton_.width).draws;
      const double surprise = short_uses_[move] == 0 ? -draws * std::log(long_share) : 0;
      evidence += surprise > chance_level(static_cast<double>(automaton_.states())) ? surprise : 0;
    }
    return evidence > 0;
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
    const auto expected = [&](std::size_t state, std::size_t symbol) {
      return impossible(state * width + symbol) ? -1 : by_state[state] * by_symbol[symbol] / all;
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
    // Each state that is found from the examples adds to the risk of having fitted them too well.
    return doubted(bans_.propose(*training_, expected, make_rules),
                   1 + std::sqrt(static_cast<double>(automaton_.states())) / 2);
  }

 private:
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
};

inline Proposals propose_automaton(const Training& training, const StateSplitter::Table& table) {
  if (table.size() <= training.used.size() + 1) {
    return {};
  }
  MoveCounts counts(training, table);
  return counts.counts_up_to_the_longest() ? Proposals{} : counts.propose();
}

inline Proposals propose_merged_automaton(const Training& training) {
  constexpr std::size_t symbols_per_state = 12;
  double symbols = 0;
  for (std::size_t i = 0; i < training.size(); ++i) {
    symbols += training.weight(i) * static_cast<double>(training.words[i].size() + 1);
  }
  const auto most_states =
      std::min<std::size_t>({1024, Automaton::most_moves / (training.symbols + 1),
                             static_cast<std::size_t>(symbols) / symbols_per_state + 2});
  return propose_automaton(training, StateMerger(training).run(most_states));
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
