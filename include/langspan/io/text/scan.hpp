#pragma once

// Blocks to chunks, on all threads.

#include <langspan/core/detail/scan.hpp>
#include <langspan/io/text/block.hpp>
#include <langspan/io/text/tokenizer.hpp>

namespace langspan::io::detail {

struct BlockBatch {
  Block block;
  Tokenizer tokenizer;

  langspan::detail::Encoded& encode(const Alphabet& known) {
    tokenizer.run(block, known);
    return tokenizer;
  }
  [[nodiscard]] BlockOrigins origins() const { return {&block}; }
};

inline langspan::detail::BatchReader<BlockBatch> as_batches(BlockReader read) {
  return [read = std::move(read)](BlockBatch& batch) { return read(batch.block); };
}

}  // namespace langspan::io::detail
