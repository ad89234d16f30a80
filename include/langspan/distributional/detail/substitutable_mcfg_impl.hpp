#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/distributional/detail/substitutable/few_examples.hpp>
#include <langspan/distributional/detail/substitutable/lost_order.hpp>
#include <langspan/distributional/detail/substitutable/substitutable_rules.hpp>
#include <langspan/distributional/engine.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>

namespace langspan {

inline constexpr Limit projected_rule_limit{
    .what = "rules in a grammar, estimated",
    .most = rule_count_limit.most,
    .advice = "learn online, from fewer or shorter examples, or with the method `grammar`"};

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

/// Whether a sample has too many rules shows only once most of the time and memory is spent. So a
/// large one is first tried in small, and the growth from a 32nd to a 16th of it is carried on.
inline void require_few_rules(std::span<const WordView> sorted, const Tuples& tuples,
                              const std::function<Rules(const Corpus&)>& learn) {
  double splits = 0;
  for (const WordView word : sorted) {
    splits += tuples.estimate_splits(word.size());
  }
  if (sorted.size() < 64 || splits < 10 * static_cast<double>(rule_count_limit.most)) {
    return;
  }
  const auto rules_of_every = [&](std::size_t stride) {
    Corpus some;
    for (std::size_t i = 7; i < sorted.size(); i += stride) {
      some.add(sorted[i]);
    }
    return static_cast<double>(learn(some).rules.size());
  };
  const double fewer = rules_of_every(32);
  const double more = rules_of_every(16);
  // Rules grow a little faster than the sample at first, but that does not last.
  const double projected = more * std::pow(std::min(more / fewer, 2.2), 4);
  projected_rule_limit.require(static_cast<std::uint64_t>(projected));
}

inline Rules learn_tuple_rules(const Sample& sample, const McfgOptions& options) {
  const ReduceOptions reducing{options.effort, options.progress};
  const std::vector<WordView> sorted = shortest_first(sample.strings);
  const Tuples tuples{options.p, options.q};
  const auto cost = [&](std::size_t length) {
    return length > Tuples::longest_string ? 1e30 : tuples.estimate_splits(length);
  };
  const auto learn = [&](const Corpus& some) {
    return read_off_grammar(sample.alphabet, some, tuples, SharedContext(), options.progress);
  };
  if (auto proved = learn_from_few(sorted, cost, learn, options.progress)) {
    return reduce(std::move(*proved), reducing);
  }
  const Corpus strings = corpus_of(sorted);
  require_feasible(strings, tuples);
  Rules grammar = substitutable_rules(sample.alphabet, strings, 0, 0, options.progress);
  if (options.q == 1 || !generates_everything(grammar)) {
    require_few_rules(sorted, tuples, learn);
    grammar = learn(strings);
  }
  grammar = reduce_learned(std::move(grammar), reducing);
  if (options.on_collapse) {
    // Substrings are tuples too, so their collapse is the grammar's.
    const Corpus ends = sorted_from_the_end(strings, sample.alphabet.size());
    const SubstringClasses classes(ends, 0, 0, options.progress);
    auto collapse = find_collapse(sample.alphabet, classes);
    if (!collapse) {
      collapse = find_lost_order(strings, grammar, learn);
    }
    if (collapse) {
      options.on_collapse(*collapse);
    }
  }
  return grammar;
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
  const Sample sorted = detail::with_sorted_alphabet(sample);
  return Mcfg(detail::over_alphabet(detail::learn_tuple_rules(sorted, options), sample.alphabet));
}

LANGSPAN_INLINE Mcfg learn_mcfg(const Sample& examples, const McfgOptions& options) {
  return detail::learn_either_way(examples, options);
}

}  // namespace langspan
