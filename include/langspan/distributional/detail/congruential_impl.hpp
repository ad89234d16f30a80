#pragma once

#include <memory>
#include <utility>

#include <langspan/distributional/detail/oracles/dialogue_learner.hpp>
#include <langspan/distributional/detail/oracles/tuple_pieces.hpp>
#include <langspan/distributional/detail/search/rule_search.hpp>

namespace langspan::detail {

inline DialogueLearner::Start table_of(Tuples tuples) {
  if (tuples.p == 0 || tuples.q == 0) {
    throw InputError("an MCFG needs p and q of at least 1");
  }
  return [tuples](Teacher& teacher, const Alphabet& alphabet) {
    return std::make_unique<CongruenceTable<TuplePieces>>(teacher, TuplePieces{&alphabet, tuples});
  };
}

inline std::unique_ptr<Hypothesis> start_search(Teacher& teacher, const Alphabet& alphabet) {
  return std::make_unique<search::RuleSearch>(teacher, alphabet);
}

LANGSPAN_INLINE std::unique_ptr<OracleLearner> cfg_learner(Oracle oracle, OracleOptions options) {
  return std::make_unique<DialogueLearner>(
      std::move(oracle), std::move(options),
      DialogueLearner::Method{.start = start_search, .reserve = table_of({.p = 1, .q = 2})});
}

LANGSPAN_INLINE std::unique_ptr<OracleLearner> mcfg_learner(Oracle oracle, Tuples tuples,
                                                            OracleOptions options) {
  return std::make_unique<DialogueLearner>(std::move(oracle), std::move(options),
                                           DialogueLearner::Method{.start = table_of(tuples)});
}

}  // namespace langspan::detail
