#pragma once

// Blocks to chunks, on all threads.

#include <langspan/core/detail/scan.hpp>
#include <langspan/io/detail/text/block.hpp>
#include <langspan/io/detail/text/tokenizer.hpp>

namespace langspan::io::detail {

struct BlockBatch {
  Block block;
  Tokenizer tokenizer;

  langspan::detail::Encoded& encode(const Alphabet& known) {
    if (block.names) {
      translate(known);
    } else {
      tokenizer.run(block, known);
    }
    return tokenizer;
  }
  [[nodiscard]] BlockOrigins origins() const { return {&block}; }

 private:
  void translate(const Alphabet& known) {
    const std::vector<std::string>& names = *block.names;
    Word numbers(names.size(), no_symbol);
    tokenizer.fresh = {};
    std::swap(tokenizer.strings, block.coded);
    for (Symbol& symbol : tokenizer.strings.storage().symbols) {
      if (numbers[symbol] == no_symbol) {
        numbers[symbol] = tokenizer.symbol_of(names[symbol], known);
      }
      symbol = numbers[symbol];
    }
  }
};

inline langspan::detail::BatchReader<BlockBatch> as_batches(BlockReader read) {
  return [read = std::move(read)](BlockBatch& batch) { return read(batch.block); };
}

}  // namespace langspan::io::detail
