#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <langspan/core/error.hpp>

namespace langspan {

/// How many examples make SPAN reject under `epsilon` of a language of that dimension, with
/// probability 1 − `delta` (the paper's section 4.1.1). Any `beta` between 0 and 1 gives a bound.
std::uint64_t sample_size_bound(std::size_t dimension, double epsilon, double delta, double beta);

/// The same with the best `beta`, to three places.
std::uint64_t sample_size_bound(std::size_t dimension, double epsilon, double delta);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/sample_size_impl.hpp>
#endif
