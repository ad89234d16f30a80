#pragma once

// The dual of the congruential learner: nonterminals are contexts, and substrings test the rules.
// It learns context-deterministic grammars (Shirakawa and Yokomori), in which a nonterminal derives
// exactly the strings that fit any one of its contexts.

#include <utility>

#include <langspan/distributional/oracle_learner.hpp>

namespace langspan {

/// A reduced grammar that generates the examples, and in which the oracle could find no error. It
/// is marked as unfinished if the language is seen to be beyond the method.
Cfg learn_context_deterministic(const Sample& examples, Oracle oracle, OracleOptions options = {});

template <Examples Strings>
Cfg learn_context_deterministic(Strings&& examples, Oracle oracle, OracleOptions options = {}) {
  const Sample sample(std::forward<Strings>(examples));
  return learn_context_deterministic(sample, std::move(oracle), std::move(options));
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/context_deterministic_impl.hpp>
#endif
