#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/source.hpp>

namespace langspan::detail {

LANGSPAN_INLINE Encoded& MemoryBatch::encode(const Alphabet& known) {
  encoded.strings.clear();
  encoded.fresh = {};
  encoder(known, encoded);
  return encoded;
}

LANGSPAN_INLINE Origins MemoryBatch::origins() const {
  return [this](std::size_t i) { return "string " + std::to_string(first + i + 1); };
}

LANGSPAN_INLINE void translate(const Corpus& words, const Alphabet& names, std::size_t first,
                               std::size_t count, const Alphabet& known, Encoded& out) {
  Word numbers(names.size(), no_symbol);
  for (std::size_t i = first; i < first + count; ++i) {
    out.strings.add(words[i]);
  }
  for (Symbol& symbol : out.strings.storage().symbols) {
    if (numbers[symbol] == no_symbol) {
      numbers[symbol] = out.symbol_of(names.name(symbol), known);
    }
    symbol = numbers[symbol];
  }
}

LANGSPAN_INLINE Alphabet
MemorySource::scan(const Work& work) const {  // NOLINT(modernize-use-nodiscard)
  return scan_batches(batches(), tokens(), work);
}

LANGSPAN_INLINE void MemorySource::scan_as(const Alphabet& known, const Work& work) const {
  scan_batches_as(batches(), known, work);
}

LANGSPAN_INLINE BatchReader<MemoryBatch> MemorySource::batches() const {
  return
      [read = start(), next = std::size_t{0}, given = std::size_t{0}](MemoryBatch& batch) mutable {
        batch.first = next;
        batch.count = 0;
        batch.room = next_chunk_size(given, std::size_t{1} << 16U);
        given += batch.room;
        read(batch);
        next += batch.count;
        return batch.count > 0;
      };
}

}  // namespace langspan::detail
