#pragma once

// Relations between the lengths of neighbouring runs: "each run of b is shorter than the run of b
// before it", "each run of ack is as long as the run of send before it".

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// Calls `visit(symbol, start, length)` for each longest run of one symbol.
template <std::invocable<Symbol, std::size_t, std::int64_t> Visit>
void for_each_run(WordView word, Visit visit) {
  for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
    while (end < word.size() && word[end] == word[start]) {
      ++end;
    }
    visit(word[start], start, static_cast<std::int64_t>(end - start));
  }
}

/// Bounds the length of each run of `later`, less that of the latest run of `earlier` since the
/// run of `later` before it.
class RunRule final : public Rule {
 public:
  static constexpr std::string_view kind = "runs";
  static constexpr std::int64_t unbounded = INT64_MAX / 2;

  RunRule(Symbol earlier, Symbol later, std::int64_t least, std::int64_t most)
      : earlier_(earlier), later_(later), least_(least), most_(most) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    return record.list(Word{earlier_, later_}).number(least_).number(most_);
  }

  static RulePtr read(RecordReader& in) {
    const Word pair = in.list();
    in.require(pair.size() == 2);
    const std::int64_t least = in.number(-unbounded, unbounded);
    return std::make_shared<RunRule>(pair[0], pair[1], least, in.number(least, unbounded));
  }

  [[nodiscard]] bool holds(WordView word) const override { return !first_fault(word); }

  [[nodiscard]] Breach breach(WordView word, const Names& /*names*/) const override {
    return {.detail = "broken", .position = first_fault(word)};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::string relation = least_ == most_ ? compared(most_) : "";
    if (least_ != most_ && least_ > -unbounded) {
      relation = least_ == 1 ? "longer than" : "at least " + compared(least_);
    }
    if (least_ != most_ && most_ < unbounded) {
      relation += relation.empty() ? "" : " and ";
      relation += most_ == -1 ? "shorter than" : "at most " + compared(most_);
    }
    return "each run of " + names(later_) + " is " + relation + " the run of " + names(earlier_) +
           " before it";
  }

 private:
  static std::string compared(std::int64_t difference) {
    if (difference == 0) {
      return "as long as";
    }
    return difference > 0 ? std::to_string(difference) + " longer than"
                          : std::to_string(-difference) + " shorter than";
  }

  [[nodiscard]] std::optional<std::size_t> first_fault(WordView word) const {
    std::optional<std::size_t> fault;
    std::int64_t before = 0;
    for_each_run(word, [&](Symbol symbol, std::size_t start, std::int64_t length) {
      if (symbol == later_ && before > 0) {
        const std::int64_t difference = length - std::exchange(before, 0);
        if (!fault && (difference < least_ || difference > most_)) {
          fault = start;
        }
      }
      before = symbol == earlier_ ? length : before;
    });
    return fault;
  }

  Symbol earlier_;
  Symbol later_;
  std::int64_t least_;
  std::int64_t most_;
};

/// The least value of a difference of run lengths. It is a true bound if runs of many different
/// lengths attain it.
struct RunBound {
  std::int64_t value = RunRule::unbounded;
  std::uint64_t lengths = 0;

  void add(std::int64_t difference, std::int64_t length) {
    lengths = difference < value ? 0 : lengths;
    value = std::min(value, difference);
    lengths |= difference == value ? std::uint64_t{1} << length % 64 : 0;
  }

  [[nodiscard]] std::int64_t bound() const {
    return value >= -2 && value <= 2 && std::popcount(lengths) >= 4 ? value : -RunRule::unbounded;
  }
};

inline Ladder propose_runs(const Evidence& evidence) {
  constexpr std::uint64_t fewest_tests = 12;
  struct Cell {
    RunBound low;
    RunBound high;
    std::uint64_t tests = 0;
  };
  struct Run {
    std::size_t end = 0;
    std::int64_t length = 0;
  };
  const std::size_t n = evidence.symbols;
  std::vector<Cell> cells(n * n);
  std::vector<Run> latest(n);
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    for_each_run(evidence.words[i], [&](Symbol later, std::size_t start, std::int64_t length) {
      for (const Occurrences earlier : evidence.counts(i)) {
        const Run& run = latest[earlier.symbol];
        if (run.length > 0 && run.end >= latest[later].end) {
          Cell& cell = cells[earlier.symbol * n + later];
          cell.low.add(length - run.length, length);
          cell.high.add(run.length - length, length);
          cell.tests += std::max(length, run.length) > 1 ? 1 : 0;
        }
      }
      latest[later] = {.end = start + 1, .length = length};
    });
    for (const Occurrences entry : evidence.counts(i)) {
      latest[entry.symbol] = {};
    }
  }
  Rules rules;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::int64_t least = cells[at].low.bound();
    const std::int64_t most = -cells[at].high.bound();
    if (cells[at].tests >= fewest_tests &&
        (least > -RunRule::unbounded || most < RunRule::unbounded)) {
      rules.push_back(std::make_shared<RunRule>(at / n, at % n, least, most));
    }
  }
  return firm_offer(std::move(rules));
}

inline Family runs_family() {
  return {.name = "lengths of runs",
          .views = {View::Kind::whole},
          .most_symbols = 128,
          .propose = propose_runs};
}

}  // namespace langspan::choice
