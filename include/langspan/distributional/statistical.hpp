#pragma once

// A distributional learner that weighs evidence. Pieces are alike when the frequencies of their
// contexts agree, and a rule stays if it shortens the description of the examples.

#include <cstdint>
#include <utility>

#include <langspan/core/progress.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

struct GrammarOptions {
  /// The most components of a nonterminal: 1 for a context-free grammar, or 2 to let dependencies
  /// cross where that describes the examples better.
  std::size_t p = 2;
  std::uint64_t seed = 0;
  Progress progress{};
};

/// A small weighted grammar for examples that were drawn independently, repeats included. It takes
/// those that no rule is worth having for as noise, and does not derive them.
Mcfg learn_grammar(const Sample& examples, const GrammarOptions& options = {});

template <Examples Strings>
Mcfg learn_grammar(Strings&& examples, const GrammarOptions& options = {}) {
  const Sample sample(std::forward<Strings>(examples));
  return learn_grammar(sample, options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/statistical_impl.hpp>
#endif
