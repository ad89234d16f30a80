#pragma once

#include <langspan/baselines/stochastic.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

LANGSPAN_INLINE double StochasticLanguage::strangeness(const Text& text) const {
  return knows(text) ? 0 - log_probability(text) / std::numbers::ln2
                     : std::numeric_limits<double>::infinity();
}

LANGSPAN_INLINE Rejection StochasticLanguage::why_not(WordView word) const {
  const double found = per_symbol(word);
  if (std::isinf(found)) {
    return {.rule = "the model gives it probability 0"};
  }
  return {.rule = "log-probability per symbol is under " + figure(threshold_),
          .detail = "found " + figure(found)};
}

LANGSPAN_INLINE StochasticLanguage::StochasticLanguage(Alphabet alphabet,
                                                       Distributions distributions,
                                                       double threshold)
    : alphabet_(std::move(alphabet)),
      distributions_(std::move(distributions)),
      threshold_(threshold) {}

LANGSPAN_INLINE void StochasticLanguage::require_shape(
    const std::vector<std::size_t>& widths) const {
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

LANGSPAN_INLINE std::string StochasticLanguage::figure(double value) {
  std::ostringstream out;
  out.precision(4);
  out << value;
  return out.str();
}

LANGSPAN_INLINE std::string StochasticLanguage::heading(const std::string& kind) const {
  return kind + "; accepts when log P(w) / (|w| + 1) >= " + figure(threshold_);
}

}  // namespace langspan
