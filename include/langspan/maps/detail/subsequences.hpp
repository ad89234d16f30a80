#pragma once

// What the maps that count subsequences share.

#include <cstdint>

#include <langspan/maps/detail/counter.hpp>
#include <langspan/maps/feature_vector.hpp>

namespace langspan::detail {

/// Adds the subsequences of length k with λ = top / bottom, in machine integers if they fit.
void add_subsequences(WordView word, std::size_t k, const Integer& top, const Integer& bottom,
                      std::uint32_t tag, FeatureVector& out);

/// Adds 1 for each subsequence of 1 to k symbols, with its length less one as the tag.
void add_distinct_subsequences(WordView word, std::size_t k, FeatureVector& out);

DenseCounters subsequence_counters(std::size_t alphabet_size, std::size_t k, std::int32_t top = 1,
                                   std::int32_t bottom = 1);

}  // namespace langspan::detail

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/subsequences_impl.hpp>
#endif
