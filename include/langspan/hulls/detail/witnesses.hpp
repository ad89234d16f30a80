#pragma once

#include <langspan/core/sample.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

/// The examples that sum up two hulls, in one alphabet, for learning their join.
inline Sample pooled_witnesses(Sample first, const AnyFeatureMap& first_map, const Sample& second,
                               const AnyFeatureMap& second_map) {
  if (first_map.kernel_name() != second_map.kernel_name() ||
      first.alphabet.tokens() != second.alphabet.tokens()) {
    throw InputError("cannot join hulls of different feature maps, or of characters and of words");
  }
  Corpus more = second.strings;
  more.renumber(first.alphabet.absorb(second.alphabet));
  for (const WordView word : more) {
    first.strings.add(word);
  }
  return first;
}

}  // namespace langspan::detail
