#pragma once

// Improves a small automaton by local search. State merging sees only the starts of the examples,
// where prefixes are shared; this uses every position, so it needs far fewer of them.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/selection/detail/training.hpp>

namespace langspan::selection {

/// Redirects one move at a time, perhaps to a copy of a state, while the automaton predicts the
/// examples better by more than its size costs. Tables are as `StateMerger` gives them, with a
/// column for each symbol that is used.
class StateSplitter {
 public:
  using Table = std::vector<std::uint32_t>;
  static constexpr std::uint32_t nowhere = UINT32_MAX;
  static constexpr std::size_t most_states = 12;
  static constexpr std::size_t most_symbols = 6;

  /// There must be a symbol, or there would be no move to redirect.
  explicit StateSplitter(const Training& training) : width_(training.used.size() + 1) {
    // Each run goes through some examples: the end of a string is a move back to the start.
    std::array<std::vector<std::uint8_t>, runs> texts;
    const auto shortest = [&] {
      return std::ranges::min_element(texts, {}, &std::vector<std::uint8_t>::size);
    };
    for (std::size_t i = 0; i < training.size() && shortest()->size() < run_length; ++i) {
      const WordView word = training.words[i].first(std::min(training.words[i].size(), run_length));
      for (std::uint64_t copy = 0; copy < std::min<std::uint64_t>(training.draws[i], 3); ++copy) {
        std::vector<std::uint8_t>& text = *shortest();
        for (const Symbol symbol : word) {
          text.push_back(static_cast<std::uint8_t>(std::ranges::lower_bound(training.used, symbol) -
                                                   training.used.begin()));
        }
        text.push_back(static_cast<std::uint8_t>(width_ - 1));
      }
    }
    text_.resize(shortest()->size());
    for (std::size_t at = 0; at < text_.size(); ++at) {
      std::ranges::transform(texts, text_[at].begin(), [&](const auto& text) { return text[at]; });
    }
  }

  /// The result has every move; the caller finds which are used.
  Table improve(Table table) {
    std::ranges::replace(table, nowhere, 0U);
    double least = cost(table);
    const std::size_t allowed = steps_ + most_steps;
    least = descend(table, least, allowed);
    // Some moves can only be put right together, so the search goes on from shaken copies.
    for (int failures = 0; failures < 5 && steps_ < allowed;) {
      Table shaken = table;
      for (int move = 0; move < 3; ++move) {
        const std::vector<Table> near = neighbours(shaken);
        shaken = near[random_.below(near.size())];
      }
      if (const double price = descend(shaken, cost(shaken), allowed); price < least - 1e-6) {
        table = std::move(shaken);
        least = price;
        failures = 0;
      } else {
        ++failures;
      }
    }
    return table;
  }

  /// In nats: the examples given the states, and the states that are used.
  double cost(const Table& table) {
    steps_ += runs * text_.size() + 20 * table.size();
    uses_.assign(table.size(), 0);
    rows_.resize(table.size());
    for (std::size_t at = 0; at < table.size(); ++at) {
      rows_[at] = table[at] == nowhere ? 0 : table[at] * static_cast<std::uint32_t>(width_);
    }
    std::array<std::size_t, runs> row{};
    std::uint32_t* const uses = uses_.data();
    const std::uint32_t* const rows = rows_.data();
    for (const auto& symbols : text_) {
#pragma GCC unroll 8
      for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t at = row[run] + symbols[run];
        row[run] = rows[at];
        ++uses[at];
      }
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
  static constexpr std::size_t most_steps = 20'000'000;
  /// Several runs at once, since each step of one waits for the step before.
  static constexpr std::size_t runs = 6;
  static constexpr std::size_t run_length = 800;

  /// Takes the best of the first few improvements that it comes upon, while there are any.
  /// `least` is the table's cost; returns the new one.
  double descend(Table& table, double least, std::size_t allowed) {
    constexpr std::size_t enough = 60;
    for (bool improved = true; improved && steps_ < allowed;) {
      improved = false;
      std::vector<Table> near = neighbours(table);
      for (std::size_t tried = 0; tried < near.size() && (!improved || tried < enough); ++tried) {
        std::swap(near[tried], near[tried + random_.below(near.size() - tried)]);
        if (const double price = cost(near[tried]); price < least - 1e-6) {
          least = price;
          table = near[tried];
          improved = true;
        }
      }
      table = reachable_part(table);
    }
    return least;
  }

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
  std::vector<std::array<std::uint8_t, runs>> text_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint32_t> rows_;
  std::size_t steps_ = 0;
  Random random_{1};
};

}  // namespace langspan::selection
