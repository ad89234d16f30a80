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
  [[nodiscard]] double strangeness(const Text& text) const override {
    return knows(text) ? 0 - log_probability(text) / std::numbers::ln2
                       : std::numeric_limits<double>::infinity();
  }

  [[nodiscard]] double threshold() const { return threshold_; }
  [[nodiscard]] const Distributions& distributions() const { return distributions_; }
  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  [[nodiscard]] bool contains(WordView word) const override {
    return per_symbol(word) >= threshold_;
  }

  [[nodiscard]] Rejection why_not(WordView word) const override {
    const double found = per_symbol(word);
    if (std::isinf(found)) {
      return {.rule = "the model gives it probability 0"};
    }
    return {.rule = "log-probability per symbol is under " + figure(threshold_),
            .detail = "found " + figure(found)};
  }

 protected:
  StochasticLanguage(Alphabet alphabet, Distributions distributions, double threshold)
      : alphabet_(std::move(alphabet)),
        distributions_(std::move(distributions)),
        threshold_(threshold) {}

  void require_shape(const std::vector<std::size_t>& widths) const {
    // The lower bound keeps a product of a few of them well inside a double.
    const auto is_probability = [](double p) { return p == 0 || (p >= 1e-40 && p <= 1); };
    const auto fits = [&](const std::vector<double>& row, std::size_t width) {
      const double total = std::accumulate(row.begin(), row.end(), 0.0);
      return row.size() == width && std::ranges::all_of(row, is_probability) &&
             (total == 0 || std::abs(total - 1) < 1e-6);
    };
    if (!std::ranges::equal(distributions_, widths, fits) || !std::isfinite(threshold_)) {
      throw InputError("the model's rows are not probability distributions of the right sizes");
    }
  }

  static std::string figure(double value) {
    std::ostringstream out;
    out.precision(4);
    out << value;
    return out.str();
  }

  [[nodiscard]] std::string heading(const std::string& kind) const {
    return kind + "; accepts when log P(w) / (|w| + 1) >= " + figure(threshold_);
  }

 private:
  Alphabet alphabet_;
  Distributions distributions_;
  double threshold_;
};

}  // namespace langspan
