#pragma once

#include <cstddef>

#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// For display: drops rules that no string of at most `longest` symbols needs, all of them unless
/// such strings are too many to list. The result has no probabilities, generates nothing new, may
/// lack longer strings, and says so when it is printed.
Mcfg prune(const Mcfg& grammar, std::size_t longest, const Progress& progress = {});

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/reduction/detail/prune_impl.hpp>
#endif
