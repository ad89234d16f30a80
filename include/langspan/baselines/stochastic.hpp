#pragma once

// What the two baselines share: a table of probabilities and a threshold on a string's score.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/core/progress.hpp>

namespace langspan {

/// Each row sums to 1, or is all zeros if nothing leads to it.
using Distributions = std::vector<std::vector<double>>;

struct BaselineOptions {
  /// Hidden states or nonterminals. With 0, the restarts take 8, 4, 8 and 16 in turn.
  std::size_t states = 0;
  /// Random starts, of which the best by the Bayesian information criterion is kept.
  std::size_t restarts = 16;
  /// A start ends after this many steps, or when the likelihood stops growing.
  std::size_t iterations = 200;
  std::uint64_t seed = 0;
  /// The share of the examples that may fall under the threshold.
  double false_reject = 0;
  Progress progress{};
};

/// The strings whose log-probability, divided by their length plus one, reaches a threshold.
class StochasticLanguage : public Language {
 public:
  /// The natural logarithm; minus infinity for a string that cannot be generated.
  [[nodiscard]] virtual double log_probability(WordView word) const = 0;

  /// The log-probability for each symbol, with the end of the string as one more.
  [[nodiscard]] double per_symbol(WordView word) const {
    return log_probability(word) / static_cast<double>(word.size() + 1);
  }

  /// -log2 P, of the whole string.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

  [[nodiscard]] double threshold() const { return threshold_; }
  [[nodiscard]] const Distributions& distributions() const { return distributions_; }
  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  [[nodiscard]] bool contains(WordView word) const override {
    return per_symbol(word) >= threshold_;
  }

  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

 protected:
  StochasticLanguage(Alphabet alphabet, Distributions distributions, double threshold);

  void require_shape(const std::vector<std::size_t>& widths) const;

  static std::string figure(double value);

  [[nodiscard]] std::string heading(const std::string& kind) const;

 private:
  Alphabet alphabet_;
  Distributions distributions_;
  double threshold_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/baselines/detail/stochastic_impl.hpp>
#endif
