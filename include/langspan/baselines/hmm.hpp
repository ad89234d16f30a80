#pragma once

// The paper's first baseline: a fully connected hidden Markov model, trained by Baum-Welch.

#include <vector>

#include <langspan/baselines/stochastic.hpp>
#include <langspan/core/config.hpp>
#include <langspan/core/source.hpp>

namespace langspan {

inline constexpr Limit hmm_state_limit{
    .what = "HMM states", .most = 1000, .advice = "use fewer states"};

/// With n states, rows 0 to n of `distributions()` are the transitions: row n is the start and
/// column n the end. The next n rows are the states' emissions.
class Hmm final : public StochasticLanguage {
 public:
  Hmm(Alphabet names, Distributions table, double least_score)
      : StochasticLanguage(std::move(names), std::move(table), least_score) {
    require_shape(shape(states(), alphabet().size()));
  }

  [[nodiscard]] std::size_t states() const { return distributions().size() / 2; }

  [[nodiscard]] double log_probability(WordView word) const override {
    return expect(distributions(), word, 1, nullptr);
  }

  /// Only probability 0 is final, since likely symbols may yet lift a string over the threshold.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;

  LANGSPAN_INLINE void print(std::ostream& out) const override;

  static std::vector<std::size_t> shape(std::size_t states, std::size_t symbols);

  static double expect(const Distributions& table, WordView word, double weight,
                       Distributions* counts);
};

namespace detail {
Hmm train_hmm(const Source& examples, const BaselineOptions& options);
}

template <Examples Strings = std::initializer_list<std::string_view>>
Hmm learn_hmm(Strings&& examples, const BaselineOptions& options = {}) {
  return detail::train_hmm(as_source(examples), options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/baselines/detail/hmm_impl.hpp>
#endif
