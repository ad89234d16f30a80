#pragma once

#include <algorithm>

#include <langspan/core/chunks.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

/// `source.scan(work)`, but if the map's vectors depend on the alphabet, every chunk has all of it.
inline Alphabet scan_for(const AnyFeatureMap& map, const Source& source, const Source::Work& work) {
  if (!map.traits().needs_whole_alphabet) {
    return source.scan(work);
  }
  source.expect_rescan();
  Alphabet whole = source.scan([](const Chunk&, const WaitForTurn&) {});
  source.scan_as(whole, work);
  return whole;
}

/// The text over a hull's own alphabet, unless it needs the wider one. Otherwise its vector could
/// depend on the symbols of other strings in the same file.
inline Text within(const Alphabet& own, const Text& text) {
  const auto known = [&](Symbol symbol) { return symbol < own.size(); };
  return text.alphabet().size() > own.size() && std::ranges::all_of(text, known) ? Text(text, own)
                                                                                 : text;
}

/// Throws if vectors that were found over `size` symbols do not hold over `wider`.
inline void require_same_vectors(const AnyFeatureMap& map, std::size_t size,
                                 const Alphabet& wider) {
  if (size != wider.size() && map.traits().needs_whole_alphabet) {
    throw InputError("the features of " + quote(map.kernel_name(), '\'') +
                     " depend on the alphabet, which differs between these examples; learn from "
                     "all of them at once");
  }
}

}  // namespace langspan::detail
