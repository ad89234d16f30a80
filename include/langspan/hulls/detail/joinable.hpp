#pragma once

#include <algorithm>

#include <langspan/maps/detail/whole_alphabet.hpp>

namespace langspan::detail {

/// Throws unless the vectors of two hulls lie in one space, as far as can be told.
inline void require_joinable(const AnyFeatureMap& first_map, const Alphabet& first,
                             const AnyFeatureMap& second_map, const Alphabet& second) {
  if (first_map.kernel_name() != second_map.kernel_name() ||
      first_map.parts().size() != second_map.parts().size()) {
    throw InputError("the models have different kernels: " + quote(first_map.kernel_name(), '\'') +
                     " and " + quote(second_map.kernel_name(), '\''));
  }
  if (first.tokens() != second.tokens()) {
    throw InputError("one model reads words and the other characters");
  }
  Alphabet both = first;
  both.absorb(second);
  require_same_vectors(first_map, std::min(first.size(), second.size()), both);
}

}  // namespace langspan::detail
