#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/distributional/detail/few_examples.hpp>
#include <langspan/distributional/detail/lost_order.hpp>
#include <langspan/distributional/detail/substitutable_rules.hpp>
#include <langspan/distributional/engine.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>

namespace langspan {
namespace detail {

/// Whether a context-free grammar plainly derives every string of its symbols but the empty one.
/// Tuples then have nothing to add.
inline bool generates_everything(Rules grammar) {
  simplify(grammar);
  const Parser parser(grammar);
  const Letters letters(grammar);
  for (Symbol symbol = 0; symbol < grammar.alphabet.size(); ++symbol) {
    if (letters.of_symbol[symbol] != Letters::unused && !parser.recognizes(std::array{symbol})) {
      return false;
    }
  }
  const std::vector<bool> all(grammar.rules.size(), true);
  const BinaryForm form(grammar, all);
  Effort effort{ReduceOptions().effort};
  return is_derivable(Rule{.head = grammar.start}.add_child(grammar.start).add_child(grammar.start),
                      form, AgendaIndex(form), all, effort);
}

}  // namespace detail

LANGSPAN_INLINE Mcfg learn_batch(const Sample& sample, const McfgOptions& options) {
  if (options.p == 0 || options.q == 0) {
    throw InputError("an MCFG needs p and q of at least 1");
  }
  if (options.p == 1 && options.q > 1) {
    return Mcfg(learn_batch(sample, SubstitutableOptions{.effort = options.effort,
                                                         .on_collapse = options.on_collapse,
                                                         .progress = options.progress}));
  }
  const ReduceOptions reducing{options.effort, options.progress};
  const std::vector<WordView> sorted = detail::shortest_first(sample.strings);
  const Tuples tuples{options.p, options.q};
  const auto cost = [&](std::size_t length) {
    return length > Tuples::longest_string ? 1e30 : tuples.estimate_splits(length);
  };
  const auto learn = [&](const Corpus& some) {
    return read_off_grammar(sample.alphabet, some, tuples, SharedContext(), options.progress);
  };
  if (auto proved = detail::learn_from_few(sorted, cost, learn, options.progress)) {
    return Mcfg(reduce(std::move(*proved), reducing));
  }
  const Corpus strings = detail::corpus_of(sorted);
  require_feasible(strings, tuples);
  Rules grammar = detail::substitutable_rules(sample.alphabet, strings, 0, 0, options.progress);
  if (options.q == 1 || !detail::generates_everything(grammar)) {
    grammar = learn(strings);
  }
  grammar = detail::reduce_learned(std::move(grammar), reducing);
  if (options.on_collapse) {
    // Substrings are tuples too, so their collapse is the grammar's.
    const Corpus ends = detail::sorted_from_the_end(strings, sample.alphabet.size());
    const detail::SubstringClasses classes(ends, 0, 0, options.progress);
    auto collapse = detail::AbsorptionSearch(sample.alphabet, classes).run();
    if (!collapse) {
      collapse = detail::find_lost_order(strings, grammar, learn);
    }
    if (collapse) {
      options.on_collapse(*collapse);
    }
  }
  return Mcfg(std::move(grammar));
}

LANGSPAN_INLINE Mcfg learn_mcfg(const Sample& examples, const McfgOptions& options) {
  return detail::learn_either_way(examples, options);
}

}  // namespace langspan
