#pragma once

// Clark and Eyraud's learner of substitutable context-free languages, and Yoshinaka's k,l variant.
// The language is that of the grammar with a nonterminal [u] for each substring of the examples:
//   [uv] -> [u][v]    [u] -> [v] if u and v share a context
//   [a] -> a          S -> [w] for an example w

#include <cstdint>
#include <utility>

#include <langspan/distributional/collapse.hpp>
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

/// From the whole sample at once, whatever `options.online` says.
Cfg learn_batch(const Sample& sample, const SubstitutableOptions& options);

/// A reduced grammar for the language that the examples give when substrings that share a context
/// may replace each other.
Cfg learn_substitutable(const Sample& examples, const SubstitutableOptions& options = {});

template <Examples Strings>
Cfg learn_substitutable(Strings&& examples, const SubstitutableOptions& options = {}) {
  const Sample sample(std::forward<Strings>(examples));
  return learn_substitutable(sample, options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/substitutable_impl.hpp>
#endif
