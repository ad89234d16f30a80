#pragma once

// Learns a small automaton from members alone, by blue-fringe state merging. Frequencies may differ
// between states that merge; what keeps two apart is a move that one makes and the other, although
// it had many chances, never does.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

class StateMerger {
 public:
  static constexpr std::uint32_t nowhere = UINT32_MAX;

  /// Builds the prefix tree of some examples. The last column of a node is the end of the string.
  StateMerger(const Training& training, const std::vector<std::size_t>& examples)
      : width_(training.symbols + 1), moves_(width_), entered_by_{0} {
    for (const std::size_t i : examples) {
      const auto draws = static_cast<float>(training.draws[i]);
      std::size_t node = 0;
      for (const Symbol symbol : training.words[i]) {
        if (move(node, symbol).to == nowhere) {
          move(node, symbol).to = static_cast<std::uint32_t>(entered_by_.size());
          entered_by_.push_back(symbol);
          moves_.resize(moves_.size() + width_);
        }
        move(node, symbol).count += draws;
        node = move(node, symbol).to;
      }
      move(node, width_ - 1).count += draws;
    }
    slot_.assign(entered_by_.size(), nowhere);
    find_forcing();
  }

  /// For each state and symbol the next state or `nowhere`, then 0 if the string may end there.
  /// Empty if more states would be needed.
  std::vector<std::uint32_t> run(std::size_t most_states) && {
    std::vector<std::uint32_t> state_of(entered_by_.size(), nowhere);
    std::vector<std::uint32_t> reds{0};
    state_of[0] = 0;
    while (Move* const edge = busiest_blue(reds, state_of)) {
      const std::uint32_t blue = edge->to;
      std::optional<std::pair<double, std::uint32_t>> best;
      for (const std::uint32_t red : reds) {
        // Pooling round the new loop finds what sparse nodes cannot, but hides what one node lacks.
        edge->to = blue;
        const auto plain = likeness(red, blue);
        edge->to = red;
        const auto pooled = plain ? likeness(red, blue) : plain;
        if (plain && pooled && (!best || *plain + *pooled > best->first)) {
          best = {*plain + *pooled, red};
        }
      }
      edge->to = best ? best->second : blue;
      if (best) {
        fold(best->second, blue);
      } else if (reds.size() == most_states || steps_ > most_steps) {
        return {};
      } else {
        state_of[blue] = static_cast<std::uint32_t>(reds.size());
        reds.push_back(blue);
      }
    }
    std::vector<std::uint32_t> table;
    for (const std::uint32_t red : reds) {
      for (std::size_t symbol = 0; symbol < width_; ++symbol) {
        const Move& step = move(red, symbol);
        table.push_back(step.to == nowhere ? nowhere : state_of[step.to]);
      }
      table.back() = move(red, width_ - 1).count > 0 ? 0 : nowhere;
    }
    return table;
  }

 private:
  static constexpr std::size_t most_steps = 20'000'000;
  struct Move {
    std::uint32_t to = nowhere;
    float count = 0;
  };

  Move& move(std::size_t node, std::size_t symbol) { return moves_[node * width_ + symbol]; }

  /// A symbol is forcing if a prefix that ends in it always goes on in one way, as "=" does. After
  /// such a symbol a single disagreement tells two states apart.
  void find_forcing() {
    constexpr double fewest_tests = 10;
    std::vector<double> tests(width_);
    for (std::size_t node = 1; node < entered_by_.size(); ++node) {
      const std::span<const Move> row(&move(node, 0), width_);
      const auto ways = std::ranges::count_if(row, [](Move m) { return m.count > 0; });
      const bool twice = std::ranges::any_of(row, [](Move m) { return m.count > 1; });
      tests[entered_by_[node]] += ways > 1 ? -HUGE_VAL : static_cast<double>(twice);
    }
    for (const double count : tests) {
      forcing_.push_back(count >= fewest_tests);
    }
  }

  Move* busiest_blue(const std::vector<std::uint32_t>& reds,
                     const std::vector<std::uint32_t>& state_of) {
    Move* best = nullptr;
    for (const std::uint32_t red : reds) {
      for (Move& step : std::span(&move(red, 0), width_)) {
        if (step.to != nowhere && state_of[step.to] == nowhere &&
            (best == nullptr || step.count > best->count)) {
          best = &step;
        }
      }
    }
    return best;
  }

  /// How unlikely it is, in nats, that a move was made by only one of two alike nodes.
  [[nodiscard]] double surprise(std::uint32_t node, const float* added) {
    double old_total = 0;
    double new_total = 0;
    for (std::size_t symbol = 0; symbol < width_; ++symbol) {
      old_total += move(node, symbol).count;
      new_total += added[symbol];
    }
    const double all = old_total + new_total;
    double worst = 0;
    for (std::size_t symbol = 0; symbol < width_ && all > 2; ++symbol) {
      const double old = move(node, symbol).count;
      if ((old > 0) != (added[symbol] > 0)) {
        const double made = old + added[symbol];
        const double missed = old > 0 ? new_total : old_total;
        worst =
            std::max({worst, -made * std::log1p(-missed / all), -missed * std::log1p(-made / all)});
      }
    }
    return worst;
  }

  /// Lays the blue tree over the automaton from the red state, and pools its counts on the nodes
  /// that it meets. Returns the forced moves that agree, or nothing if one does not.
  std::optional<double> overlay(std::uint32_t red, std::uint32_t blue) {
    constexpr std::size_t most_nodes = 4096;
    double agreements = 0;
    queue_.assign(1, {red, blue});
    for (std::size_t next = 0; next < std::min(queue_.size(), most_nodes); ++next, ++steps_) {
      const auto [node, source] = queue_[next];
      if (slot_[node] == nowhere) {
        slot_[node] = static_cast<std::uint32_t>(met_.size());
        met_.push_back(node);
        added_.resize(added_.size() + width_);
      }
      for (std::size_t symbol = 0; symbol < width_; ++symbol) {
        const Move& step = move(source, symbol);
        if (step.count == 0) {
          continue;
        }
        added_[slot_[node] * width_ + symbol] += step.count;
        const Move& known = move(node, symbol);
        if (forcing_[entered_by_[source]] && known.count == 0) {
          return std::nullopt;
        }
        agreements += forcing_[entered_by_[source]] ? 1 : 0;
        if (known.to != nowhere) {
          queue_.emplace_back(known.to, step.to);
        }
      }
      if (next == 0 && surprise(node, added_.data()) > 4 * unlikely) {
        return std::nullopt;
      }
    }
    return agreements;
  }

  /// Empty if the two must stay apart; otherwise higher is better.
  std::optional<double> likeness(std::uint32_t red, std::uint32_t blue) {
    const std::optional<double> agreements = overlay(red, blue);
    double doubt = 0;
    double worst = 0;
    for (const std::uint32_t node : met_) {
      const double nats = agreements ? surprise(node, &added_[slot_[node] * width_]) : 0;
      doubt += std::max(0.0, nats - 2);
      worst = std::max(worst, nats);
      slot_[node] = nowhere;
    }
    met_.clear();
    added_.clear();
    if (!agreements || worst > unlikely || doubt > 2 * unlikely) {
      return std::nullopt;
    }
    return *agreements - doubt - worst;
  }

  void fold(std::uint32_t red, std::uint32_t blue) {
    queue_.assign(1, {red, blue});
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const auto [node, source] = queue_[next];
      for (std::size_t symbol = 0; symbol < width_; ++symbol) {
        const Move step = move(source, symbol);
        Move& known = move(node, symbol);
        known.count += step.count;
        if (known.to == nowhere) {
          known.to = step.to;
        } else if (step.to != nowhere) {
          queue_.emplace_back(known.to, step.to);
        }
      }
    }
  }

  static constexpr double unlikely = 7;

  std::size_t width_;
  std::vector<Move> moves_;
  Word entered_by_;
  std::vector<bool> forcing_;
  std::size_t steps_ = 0;
  // Scratch space of `likeness`.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> queue_;
  std::vector<std::uint32_t> met_;
  std::vector<std::uint32_t> slot_;
  std::vector<float> added_;
};

}  // namespace langspan::choice
