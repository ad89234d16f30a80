#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/sample.hpp>

namespace langspan {

LANGSPAN_INLINE void Sample::load(const Source& source) {
  alphabet = source.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    for (const WordView word : chunk.strings) {
      strings.add(word);
    }
  });
}

LANGSPAN_INLINE Sample::Reader Sample::start() const {
  return [this](detail::MemoryBatch& batch) {
    batch.take(size(), [&](std::size_t i) { return strings[i].size(); });
    batch.encoder = [this, &batch](const Alphabet& known, detail::Encoded& out) {
      detail::translate(strings, alphabet, batch.first, batch.count, known, out);
    };
  };
}

}  // namespace langspan
