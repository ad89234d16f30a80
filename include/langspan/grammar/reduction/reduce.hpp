#pragma once

#include <cstdint>

#include <langspan/core/progress.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan {

struct ReduceOptions {
  /// Bounds the searches, in parser steps; the default is about a tenth of a second. Less effort
  /// can only leave more rules.
  std::uint64_t effort = 10'000'000;
  Progress progress{};
};

/// A smaller grammar with exactly the same language, and no probabilities. The names of
/// nonterminals that stay are kept.
Rules reduce(Rules grammar, const ReduceOptions& options = {});

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/reduction/detail/reduce_impl.hpp>
#endif
