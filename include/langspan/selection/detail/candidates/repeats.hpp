#pragma once

// Lengths of neighbouring runs, as in "each run of ack is as long as the run of send before it",
// and strings that repeat one block.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <langspan/constraints/maps/repeats.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

inline constexpr std::int64_t unbounded = INT64_MAX / 2;

/// The least value of a difference of run lengths. It is a true bound if runs of many different
/// lengths attain it.
struct RunBound {
  std::int64_t value = unbounded;
  std::uint64_t lengths = 0;

  void add(std::int64_t difference, std::int64_t length) {
    lengths = difference < value ? 0 : lengths;
    value = std::min(value, difference);
    lengths |= difference == value ? std::uint64_t{1} << length % 64 : 0;
  }

  [[nodiscard]] std::int64_t bound() const {
    return std::abs(value) < RunSteps::reach && std::popcount(lengths) >= 4 ? value : -unbounded;
  }
};

inline Proposals propose_runs(const Training& training) {
  struct Cell {
    RunBound low;
    RunBound high;
    std::uint64_t tests = 0;
  };
  struct Run {
    std::size_t end = 0;
    std::int64_t length = 0;
  };
  const std::size_t n = training.symbols;
  std::vector<Cell> cells(n * n);
  std::vector<Run> latest(n);
  for (std::size_t i = 0; i < training.size(); ++i) {
    for_each_run(training.words[i], [&](Symbol later, std::size_t start, std::int64_t length) {
      for (const auto& earlier : training.counts.row(i)) {
        const Run& run = latest[earlier.column];
        if (run.length > 0 && run.end >= latest[later].end) {
          Cell& cell = cells[earlier.column * n + later];
          cell.low.add(length - run.length, length);
          cell.high.add(run.length - length, length);
          cell.tests += std::max(length, run.length) > 1 ? 1 : 0;
        }
      }
      latest[later] = {.end = start + 1, .length = length};
    });
    for (const auto& entry : training.counts.row(i)) {
      latest[entry.column] = {};
    }
  }
  Rules rules;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::int64_t least = cells[at].low.bound();
    const std::int64_t most = -cells[at].high.bound();
    if (static_cast<double>(cells[at].tests) > chance_level(training, 2) + 4 &&
        (least > -unbounded || most < unbounded)) {
      rules.push_back(std::make_shared<SupportRule>(std::make_shared<RunSteps>(at / n, at % n),
                                                    RunSteps::between(least, most)));
    }
  }
  return certainly(std::move(rules));
}

inline Proposals propose_repetition(const Training& training) {
  const auto rule =
      SupportRule::make(std::make_shared<Primitive>(), {.features = {feature_key({})}})[0];
  double tests = 0;
  for (std::size_t i = 0; i < training.size(); ++i) {
    tests += training.counts.row(i).size() > 1 && training.words[i].size() > 3 ? 1 : 0;
  }
  return tests > chance_level(2) && training.all_obey(*rule) ? certainly({rule}) : Proposals{};
}

}  // namespace langspan::selection
