#pragma once

// What the learners with an oracle have in common.

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/distributional/oracle.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// How much a learner may spend. When it runs out, the grammar so far is marked as unfinished.
struct OracleOptions {
  /// Answers that the oracle remembers already are free.
  std::size_t max_queries = 1'000'000;
  /// Counted from the learner's construction, the oracle's time included.
  Seconds max_time{std::numeric_limits<double>::infinity()};
  /// The oracle must accept this many samples of the grammar in a row.
  std::size_t tests = 200;
  std::uint64_t seed = 0;
  Progress progress{};
  /// Whether a request to stop gives the grammar so far, in place of throwing `Cancelled`.
  bool keep_if_stopped = false;
  /// Whether strings with line breaks are taken to be no members, without asking.
  bool single_lines = false;
  /// How many of `max_queries` were spent before the learner was made.
  std::size_t queries_spent = 0;
};

namespace detail {

/// A learner of any kind of grammar, in numbered symbols. Its parts refer to each other, so it
/// stays in one place.
class OracleLearner {
 public:
  OracleLearner() = default;
  OracleLearner(const OracleLearner&) = delete;
  OracleLearner(OracleLearner&&) = delete;
  OracleLearner& operator=(const OracleLearner&) = delete;
  OracleLearner& operator=(OracleLearner&&) = delete;
  virtual ~OracleLearner() = default;

  Alphabet alphabet;

  /// Returns whether the grammar changed.
  virtual bool learn(std::vector<Word> examples) = 0;
  /// Learns from a string that the last grammar judged wrongly, as `generated` or not.
  virtual void correct(const Word& word, bool generated) = 0;

  [[nodiscard]] virtual bool out_of_budget() const = 0;
  [[nodiscard]] virtual Caveats caveats() const = 0;
  [[nodiscard]] virtual Rules rules() const = 0;
};

}  // namespace detail
}  // namespace langspan
