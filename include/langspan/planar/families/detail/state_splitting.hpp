#pragma once

// Improves a small automaton by local search. State merging sees only the starts of the examples,
// where prefixes are shared; this uses every position, so it needs far fewer of them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/planar/choice/training.hpp>

namespace langspan::choice {

/// Redirects one move at a time, perhaps to a copy of a state, while the automaton predicts the
/// examples better by more than its size costs. Tables are as `StateMerger` gives them.
class StateSplitter {
 public:
  using Table = std::vector<std::uint32_t>;
  static constexpr std::uint32_t nowhere = UINT32_MAX;
  static constexpr std::size_t most_states = 12;
  static constexpr std::size_t most_symbols = 6;

  explicit StateSplitter(const Training& training) : width_(training.symbols + 1) {
    // One run through all examples: the end of a string is a move back to the start.
    for (std::size_t i = 0; i < training.size() && text_.size() < 6000; ++i) {
      const WordView word =
          training.words[i].first(std::min<std::size_t>(training.words[i].size(), 6000));
      for (std::uint64_t copy = 0; copy < std::min<std::uint64_t>(training.draws[i], 3); ++copy) {
        text_.insert(text_.end(), word.begin(), word.end());
        text_.push_back(static_cast<std::uint8_t>(width_ - 1));
      }
    }
  }

  /// The result has every move; the caller finds which are used.
  Table improve(Table table) {
    std::ranges::replace(table, nowhere, 0U);
    double least = cost(table);
    for (bool improved = true; improved;) {
      improved = false;
      Table best = table;
      for (const Table& neighbour : neighbours(table)) {
        if (const double price = cost(neighbour); price < least - 1e-6) {
          least = price;
          best = neighbour;
          improved = true;
        }
      }
      table = reachable_part(best);
      improved = improved && steps_ < most_steps;
    }
    return table;
  }

  /// In nats: the examples given the states, and the states that are used.
  double cost(const Table& table) {
    steps_ += text_.size();
    uses_.assign(table.size(), 0);
    rows_.resize(table.size());
    for (std::size_t at = 0; at < table.size(); ++at) {
      rows_[at] = table[at] == nowhere ? 0 : table[at] * static_cast<std::uint32_t>(width_);
    }
    std::uint32_t row = 0;
    for (const std::uint8_t symbol : text_) {
      ++uses_[row + symbol];
      row = rows_[row + symbol];
    }
    const auto weigh = [](double count) { return count > 0 ? count * std::log(count) : 0; };
    double nats = 0;
    for (std::size_t first = 0; first < table.size(); first += width_) {
      double visits = 0;
      for (std::size_t at = first; at < first + width_; ++at) {
        visits += uses_[at];
        nats += uses_[at] > 0 ? move_cost - weigh(uses_[at]) : 0;
      }
      nats += weigh(visits);
    }
    return nats;
  }

 private:
  static constexpr double move_cost = 2.5;
  static constexpr std::size_t most_steps = 12'000'000;

  [[nodiscard]] std::vector<Table> neighbours(const Table& table) const {
    const auto states = static_cast<std::uint32_t>(table.size() / width_);
    std::vector<Table> found;
    for (std::size_t at = 0; at < table.size(); ++at) {
      for (std::uint32_t to = 0; to < states && at % width_ != width_ - 1; ++to) {
        if (to != table[at]) {
          found.push_back(table);
          found.back()[at] = to;
        }
        if (states < most_states && (to == table[at] || states <= 4)) {
          add_splits(table, at, to, found);
        }
      }
    }
    return found;
  }

  /// Sends move `at` to a copy of state `model`, whose loops stay on the copy in every way, and
  /// whose other moves may come back to where `at` starts.
  void add_splits(const Table& table, std::size_t at, std::uint32_t model,
                  std::vector<Table>& found) const {
    const auto copy = static_cast<std::uint32_t>(table.size() / width_);
    Table split = table;
    for (std::size_t symbol = 0; symbol < width_; ++symbol) {
      split.push_back(table[model * width_ + symbol]);
    }
    split[at] = copy;
    found.push_back(split);
    Table loops = split;
    for (std::size_t move = table.size(); move + 1 < split.size(); ++move) {
      for (const auto to : {copy, static_cast<std::uint32_t>(at / width_)}) {
        found.push_back(split);
        found.back()[move] = to;
      }
      loops[move] = split[move] == model ? copy : split[move];
    }
    found.push_back(loops);
    loops[table.size() + at % width_] = static_cast<std::uint32_t>(at / width_);
    found.push_back(loops);
  }

  /// With the states numbered in the order in which they are reached.
  [[nodiscard]] Table reachable_part(const Table& table) const {
    std::vector<std::uint32_t> order{0};
    Table part;
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (std::size_t symbol = 0; symbol < width_; ++symbol) {
        const std::uint32_t to = table[order[next] * width_ + symbol];
        const auto number = static_cast<std::size_t>(std::ranges::find(order, to) - order.begin());
        order.resize(std::max(order.size(), number + 1), to);
        part.push_back(static_cast<std::uint32_t>(number));
      }
    }
    return part;
  }

  std::size_t width_;
  std::vector<std::uint8_t> text_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint32_t> rows_;
  std::size_t steps_ = 0;
};

}  // namespace langspan::choice
