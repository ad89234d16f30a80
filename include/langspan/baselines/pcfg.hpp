#pragma once

// The paper's second baseline: a probabilistic grammar in Chomsky normal form, trained by the
// inside-outside algorithm.

#include <memory>
#include <vector>

#include <langspan/baselines/stochastic.hpp>
#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/core/source.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

inline constexpr Limit pcfg_nonterminal_limit{
    .what = "PCFG nonterminals", .most = 128, .advice = "use fewer states"};
inline constexpr Limit pcfg_length_limit{.what = "symbols in a string for a PCFG",
                                         .most = 1000,
                                         .advice = "its time is cubic in the length: use an HMM"};
inline constexpr Limit pcfg_split_limit{
    .what = "ways to split a substring of the PCFG's examples",
    .most = 200'000'000,
    .advice = "its time is cubic in the length: use fewer or shorter examples, or an HMM"};

/// With n nonterminals, row A of `distributions()` holds A -> B C at B * n + C, then A -> symbol.
/// Nonterminal 0 is the start. The last row chooses between it and the empty string.
class Pcfg final : public StochasticLanguage {
 public:
  Pcfg(Alphabet names, Distributions table, double least_score);

  [[nodiscard]] std::size_t nonterminals() const {
    return std::max<std::size_t>(distributions().size(), 2) - 1;
  }

  [[nodiscard]] LANGSPAN_INLINE double log_probability(WordView word) const override;

  /// The rules that have any probability. It also derives the strings under the threshold.
  [[nodiscard]] const Cfg& grammar() const;

  /// Only probability 0 is final, since likely symbols may yet lift a string over the threshold.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;

  LANGSPAN_INLINE void print(std::ostream& out) const override;

  static std::vector<std::size_t> shape(std::size_t nonterminals, std::size_t symbols);

  static double expect(const Distributions& table, WordView word, double weight,
                       Distributions* counts);

 private:
  std::shared_ptr<const Lazy<Cfg>> grammar_ = std::make_shared<const Lazy<Cfg>>();
};

/// The grammar of strings that a model is or holds, else null.
const Mcfg* grammar_in(const Model& model);

namespace detail {
Pcfg train_pcfg(const Source& examples, const BaselineOptions& options);
}

template <Examples Strings = std::initializer_list<std::string_view>>
Pcfg learn_pcfg(Strings&& examples, const BaselineOptions& options = {}) {
  return detail::train_pcfg(as_source(examples), options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/baselines/detail/pcfg_impl.hpp>
#endif
