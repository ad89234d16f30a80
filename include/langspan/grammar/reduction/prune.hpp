#pragma once

#include <cstddef>

#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

inline constexpr Limit prune_limit{
    .what = "rules in a grammar to prune", .most = 200'000, .advice = "learn it online first"};

/// For display: drops every rule that no string of at most `longest` symbols needs. The result
/// generates nothing new, may lack longer strings, and says so when it is printed.
Mcfg prune(const Mcfg& grammar, std::size_t longest, const Progress& progress = {});

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/reduction/detail/prune_impl.hpp>
#endif
