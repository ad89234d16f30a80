#pragma once

// Learns the input language of a parser, from inputs that it accepts and from its answers.

#include <functional>
#include <string>
#include <utility>

#include <langspan/distributional/oracle_learner.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>

namespace langspan {
namespace detail {

LexedGrammar learn_lexed_grammar(const Sample& examples, Oracle oracle, OracleOptions options);

}  // namespace detail

/// Whether the examples have so many symbols, or are so long, that `learn_input_language` is likely
/// to do better than `learn_congruential`.
bool needs_lexer(const Sample& examples);

/// A lexer and a grammar of its tokens, which accept the examples. The examples may be whole files.
/// Throws `OracleError` if the oracle rejects one.
template <Examples Strings = Sample>
LexedGrammar learn_input_language(Strings&& examples, Oracle oracle, OracleOptions options = {}) {
  return detail::learn_lexed_grammar(Sample(std::forward<Strings>(examples)), std::move(oracle),
                                     std::move(options));
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/input_language_impl.hpp>
#endif
