#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/distributional/context_deterministic.hpp>
#include <langspan/distributional/detail/oracles/context_table.hpp>
#include <langspan/distributional/detail/oracles/dialogue_learner.hpp>

namespace langspan {

LANGSPAN_INLINE Cfg learn_context_deterministic(const Sample& examples, Oracle oracle,
                                                OracleOptions options) {
  detail::DialogueLearner learner(std::move(oracle), std::move(options),
                                  {.start = [](detail::Teacher& teacher, const Alphabet& alphabet) {
                                    return std::make_unique<detail::ContextTable>(teacher,
                                                                                  alphabet);
                                  }});
  learner.alphabet = examples.alphabet;
  std::vector<Word> batch;
  for (const WordView example : examples.strings) {
    batch.emplace_back(example.begin(), example.end());
  }
  learner.learn(std::move(batch));
  return Cfg(learner.rules(), learner.caveats());
}

}  // namespace langspan
