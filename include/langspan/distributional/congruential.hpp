#pragma once

// Learners of congruential CFGs and MCFGs, from examples and a membership oracle.

#include <concepts>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/distributional/oracle_learner.hpp>
#include <langspan/distributional/tuples.hpp>

namespace langspan {
namespace detail {

std::unique_ptr<OracleLearner> cfg_learner(Oracle oracle, OracleOptions options);
std::unique_ptr<OracleLearner> mcfg_learner(Oracle oracle, Tuples tuples, OracleOptions options);

}  // namespace detail

/// Given a grammar, returns a string that it judges wrongly, or nothing if there is none.
template <class F, class Grammar>
concept EquivalenceOracle = requires(F& find, const Grammar& grammar) {
  static_cast<bool>(find(grammar));
  { *find(grammar) } -> StringLike;
};

/// Learns a `Cfg` or an `Mcfg` from examples that come one at a time or all at once. After an
/// exception other than a spent budget, which is no error, make a new learner; an `Oracle` that was
/// kept remembers its answers.
template <std::derived_from<Mcfg> Grammar>
class CongruentialLearner {
 public:
  explicit CongruentialLearner(Oracle oracle, OracleOptions options = {})
    requires std::same_as<Grammar, Cfg>
      : learner_(detail::cfg_learner(std::move(oracle), std::move(options))) {}

  explicit CongruentialLearner(Oracle oracle, Tuples tuples = {}, OracleOptions options = {})
    requires std::same_as<Grammar, Mcfg>
      : learner_(detail::mcfg_learner(std::move(oracle), tuples, std::move(options))) {}

  /// Returns whether the grammar changed.
  template <StringLike String>
  bool add(String&& example) {
    return learner_->learn({encode(example, alphabet(tokens_of<String>()))});
  }

  /// Learns the examples shortest first, or `in_order` as if each were given to `add`.
  void add_all(const Sample& examples, bool in_order = false) {
    Alphabet& names = alphabet(examples.alphabet.tokens());
    std::vector<Word> batch;
    for (const WordView example : examples.strings) {
      Word& word = batch.emplace_back();
      for (const Symbol symbol : example) {
        word.push_back(names.intern(examples.alphabet.name(symbol)));
      }
      if (in_order) {
        learner_->learn(std::exchange(batch, {}));
      }
    }
    learner_->learn(std::move(batch));
  }

  /// Learns from counterexamples until there is none, or the budget is spent.
  template <EquivalenceOracle<Grammar> Equivalence>
  Grammar refine(Equivalence&& find_counterexample) {
    for (;;) {
      Grammar guess = grammar();
      if (learner_->out_of_budget()) {
        return guess;
      }
      const auto found = find_counterexample(std::as_const(guess));
      if (!found) {
        return Grammar(guess.rules());
      }
      learner_->correct(
          encode(*found, alphabet(tokens_of<std::remove_cvref_t<decltype(*found)>>())),
          guess.accepts(*found));
    }
  }

  /// The reduced grammar. It is built afresh, and asks the oracle nothing.
  [[nodiscard]] Grammar grammar() const { return Grammar(learner_->rules(), learner_->caveats()); }

 private:
  /// The first string decides how symbols are joined.
  Alphabet& alphabet(Tokens tokens) {
    if (learner_->alphabet.size() == 0) {
      learner_->alphabet = Alphabet(tokens);
    }
    return learner_->alphabet;
  }

  std::unique_ptr<detail::OracleLearner> learner_;
};

/// A reduced context-free grammar that generates the examples, and in which the oracle could find
/// no error. Throws `OracleError` if the oracle rejects an example.
template <Examples Strings = Sample>
Cfg learn_congruential(Strings&& examples, Oracle oracle, OracleOptions options = {}) {
  CongruentialLearner<Cfg> learner(std::move(oracle), std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.grammar();
}

/// The same, and then right by the word of an equivalence oracle, as in Clark's learner of 2010.
template <Examples Strings = Sample, EquivalenceOracle<Cfg> Equivalence>
Cfg learn_congruential(Strings&& examples, Oracle oracle, Equivalence&& equivalence,
                       OracleOptions options = {}) {
  CongruentialLearner<Cfg> learner(std::move(oracle), std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.refine(equivalence);
}

/// A p,q-MCFG, likewise. With p = 1 and q = 2 this is the slides' learner of CFGs.
template <Examples Strings = Sample>
Mcfg learn_congruential_mcfg(Strings&& examples, Oracle oracle, Tuples tuples = {},
                             OracleOptions options = {}) {
  CongruentialLearner<Mcfg> learner(std::move(oracle), tuples, std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.grammar();
}

template <Examples Strings = Sample, EquivalenceOracle<Mcfg> Equivalence>
Mcfg learn_congruential_mcfg(Strings&& examples, Oracle oracle, Equivalence&& equivalence,
                             Tuples tuples = {}, OracleOptions options = {}) {
  CongruentialLearner<Mcfg> learner(std::move(oracle), tuples, std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.refine(equivalence);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/congruential_impl.hpp>
#endif
