#pragma once

#include <memory>

#include <langspan/core/config.hpp>
#include <langspan/maps/detail/subsequence_counter.hpp>
#include <langspan/maps/detail/subsequence_walk.hpp>
#include <langspan/maps/detail/subsequences.hpp>

namespace langspan::detail {

LANGSPAN_INLINE void add_subsequences(WordView word, std::size_t k, const Integer& top,
                                      const Integer& bottom, std::uint32_t tag,
                                      FeatureVector& out) {
  const Integer growth = std::max(abs(top), bottom);
  gap_weight_limit.require(word.size() * (bit_length(growth) - 1));
  require_listable(word, k);
  out.over(bottom == 1 ? bottom : pow(bottom, static_cast<unsigned>(word.size())));
  if (growth < INT64_MAX &&
      subsequence_mass(word.size(), k, growth.convert_to<double>()) < 0x1p62) {
    // Unsigned, since values along the way may wrap even though the results fit.
    thread_local SubsequenceWalk<std::uint64_t> walk;
    walk.run(word, k, static_cast<std::uint64_t>(top.convert_to<std::int64_t>()),
             bottom.convert_to<std::uint64_t>(), [&](WordView symbols, std::uint64_t weight) {
               out.add(symbols, static_cast<std::int64_t>(weight), tag);
             });
  } else {
    thread_local SubsequenceWalk<Integer> walk;
    walk.run(word, k, top, bottom,
             [&](WordView symbols, Integer& weight) { out.add(symbols, std::move(weight), tag); });
  }
}

LANGSPAN_INLINE void add_distinct_subsequences(WordView word, std::size_t k, FeatureVector& out) {
  // Counts in `double` may round or overflow, but never come back to zero.
  thread_local SubsequenceWalk<double> walk;
  for (std::uint32_t tag = 0; tag < k; ++tag) {
    walk.run(word, tag + std::size_t{1}, 1.0, 1.0,
             [&](WordView symbols, double /*count*/) { out.add(symbols, 1, tag); });
  }
}

LANGSPAN_INLINE DenseCounters subsequence_counters(std::size_t alphabet_size, std::size_t k,
                                                   std::int32_t top, std::int32_t bottom) {
  return {std::make_shared<SubsequenceCounter>(alphabet_size, k, top, bottom)};
}

}  // namespace langspan::detail
