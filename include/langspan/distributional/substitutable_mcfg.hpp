#pragma once

// Yoshinaka's learner of pD-substitutable multiple context-free languages. It is the substitutable
// learner with tuples of up to p substrings for pieces, and rules of up to q nonterminals.

#include <cstdint>
#include <utility>

#include <langspan/distributional/substitutable.hpp>

namespace langspan {

struct McfgOptions {
  /// The most components of a nonterminal, and the most nonterminals in the body of a rule.
  /// Reduction may join rules into longer ones.
  std::size_t p = 2;
  std::size_t q = 2;
  /// Rebuild only at examples that are not yet generated, in the order given.
  bool online = false;
  /// How hard to search for a smaller grammar; see `ReduceOptions`.
  std::uint64_t effort = ReduceOptions().effort;
  /// Hears of a sign that the language is not substitutable.
  CollapseHandler on_collapse{};
  Progress progress{};
};

/// From the whole sample at once, whatever `options.online` says.
Mcfg learn_batch(const Sample& sample, const McfgOptions& options);

/// A reduced grammar for the language that the examples give when tuples that share a context may
/// replace each other. Throws `LimitError`, before the work starts, if there are too many tuples.
Mcfg learn_mcfg(const Sample& examples, const McfgOptions& options = {});

template <Examples Strings>
Mcfg learn_mcfg(Strings&& examples, const McfgOptions& options = {}) {
  const Sample sample(std::forward<Strings>(examples));
  return learn_mcfg(sample, options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/substitutable_mcfg_impl.hpp>
#endif
