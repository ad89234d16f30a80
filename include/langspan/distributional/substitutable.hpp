#pragma once

// Clark and Eyraud's learner of substitutable context-free languages, and Yoshinaka's k,l variant.
// The language is that of the grammar with a nonterminal [u] for each substring of the examples:
//   [uv] -> [u][v]    [u] -> [v] if u and v share a context
//   [a] -> a          S -> [w] for an example w

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <langspan/distributional/detail/absorption.hpp>
#include <langspan/distributional/detail/few_examples.hpp>
#include <langspan/distributional/detail/lost_order.hpp>
#include <langspan/distributional/detail/primes.hpp>
#include <langspan/distributional/detail/tilings.hpp>
#include <langspan/distributional/online.hpp>
#include <langspan/grammar/reduction/reduce.hpp>

namespace langspan {

struct SubstitutableOptions {
  /// Substrings are alike only if they also agree on their first k and their last l symbols.
  std::size_t k = 0;
  std::size_t l = 0;
  /// Rebuild only at examples that are not yet generated, in the order given.
  bool online = false;
  /// How hard to search for a smaller grammar; see `ReduceOptions`.
  std::uint64_t effort = ReduceOptions().effort;
  /// Hears of a sign that the language is not substitutable.
  CollapseHandler on_collapse{};
  Progress progress{};
};

inline constexpr Limit example_length_limit{.what = "symbols in one example of a grammar",
                                            .most = rule_length_limit.most,
                                            .advice = "cut it into shorter examples"};

namespace detail {

/// The rules before reduction. Looks for absorption if there is a place to put it.
inline Rules substitutable_rules(const Alphabet& alphabet, const Corpus& examples,
                                 const SubstitutableOptions& options,
                                 std::optional<Collapse>* collapse = nullptr) {
  bool has_empty = false;
  for (const WordView word : examples) {
    example_length_limit.require(word.size());
    has_empty = has_empty || word.empty();
  }
  const Corpus strings = sorted_from_the_end(examples, alphabet.size());
  const SubstringClasses classes(strings, std::min(options.k, example_length_limit.most),
                                 std::min(options.l, example_length_limit.most), options.progress);
  const Occurrences occurrences(classes, options.progress);
  std::optional<Rules> small = PrimeSearch(alphabet, classes, occurrences).run(options.progress);
  Rules grammar =
      small ? std::move(*small)
            : TilingReader(alphabet, classes, occurrences).run(options.progress, has_empty);
  if (has_empty) {
    grammar.rules.push_back({.head = grammar.start});
  }
  if (collapse != nullptr) {
    *collapse = AbsorptionSearch(alphabet, classes).run();
  }
  return grammar;
}

/// The learners write no repeated or useless rules, so a grammar too large to search has little to
/// gain from `reduce`.
inline Rules reduce_learned(Rules grammar, const ReduceOptions& options) {
  const std::uint64_t most = options.effort / 200;
  if (grammar.rules.size() > most) {
    keep_only_pumps(grammar);
  }
  return grammar.rules.size() > most ? std::move(grammar) : reduce(std::move(grammar), options);
}

}  // namespace detail

inline Cfg learn_batch(const Sample& sample, const SubstitutableOptions& options) {
  const auto learn = [&](const Corpus& some) {
    return detail::substitutable_rules(sample.alphabet, some, options);
  };
  const auto is_long = [](WordView word) { return word.size() > 64; };
  if (std::ranges::any_of(sample.strings, is_long)) {
    const auto cost = [](std::size_t length) { return std::pow(static_cast<double>(length), 3); };
    if (auto proved = detail::learn_from_few(detail::shortest_first(sample.strings), cost, learn,
                                             options.progress)) {
      return Cfg(reduce(std::move(*proved), {options.effort, options.progress}));
    }
  }
  std::optional<Collapse> collapse;
  Rules grammar =
      detail::reduce_learned(detail::substitutable_rules(sample.alphabet, sample.strings, options,
                                                         options.on_collapse ? &collapse : nullptr),
                             {options.effort, options.progress});
  if (options.on_collapse && !collapse) {
    collapse = detail::find_lost_order(sample.strings, grammar, learn);
  }
  if (collapse) {
    options.on_collapse(*collapse);
  }
  return Cfg(std::move(grammar));
}

/// A reduced grammar for the language that the examples give when substrings that share a context
/// may replace each other.
template <Examples Strings>
Cfg learn_substitutable(Strings&& examples, const SubstitutableOptions& options = {}) {
  return detail::learn_either_way(Sample(std::forward<Strings>(examples)), options);
}

inline Cfg learn_substitutable(const Sample& examples, const SubstitutableOptions& options = {}) {
  return detail::learn_either_way(examples, options);
}

}  // namespace langspan
