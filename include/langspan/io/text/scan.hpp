#pragma once

// Blocks to chunks, on all threads.

#include <mutex>
#include <numeric>
#include <optional>

#include <langspan/core/source.hpp>
#include <langspan/io/text/block.hpp>
#include <langspan/io/text/tokenizer.hpp>

namespace langspan::io::detail {

struct ScanItem {
  Block block;
  Tokenizer tokenizer;
  /// This thread's own, so that looking up a name takes no lock.
  std::optional<Alphabet> alphabet;

  [[nodiscard]] std::string_view fresh_name(std::size_t index) const {
    return {tokenizer.fresh[index].data(), tokenizer.fresh[index].size()};
  }

  void intern_fresh(Alphabet& target) const {
    try {
      for (std::size_t i = 0; i < tokenizer.fresh.size(); ++i) {
        target.intern(fresh_name(i));
      }
    } catch (const LimitError& error) {
      throw LimitError(block.origin(0) + " and after: " + error.what());
    }
  }

  void deliver(const Alphabet& names, const Source::Work& work, const WaitForTurn& turn) const {
    if (!tokenizer.strings.empty()) {
      work({.alphabet = names, .strings = tokenizer.strings, .origin = BlockOrigins{&block}}, turn);
    }
  }
};

/// `Source::scan_as`.
inline void scan_blocks_as(const BlockReader& read, const Alphabet& known,
                           const Source::Work& work) {
  run_pipeline<ScanItem>([&](ScanItem& item) { return read(item.block); },
                         [&](ScanItem& item, const WaitForTurn& wait_for_turn) {
                           item.tokenizer.run(item.block, known);
                           if (item.tokenizer.fresh.size() == 0) {
                             item.deliver(known, work, wait_for_turn);
                             return;
                           }
                           item.alphabet = known;
                           item.intern_fresh(*item.alphabet);
                           item.deliver(*item.alphabet, work, wait_for_turn);
                         });
}

/// `Source::scan`. Only a block that brings new names waits for its turn to number them.
inline Alphabet scan_blocks(const BlockReader& read, Tokens tokens, const Source::Work& work) {
  Alphabet whole(tokens);
  std::mutex mutex;
  const auto catch_up = [&](Alphabet& own) {
    const std::scoped_lock lock(mutex);
    while (own.size() < whole.size()) {
      own.intern(whole.name(static_cast<Symbol>(own.size())));
    }
  };
  const auto process = [&](ScanItem& item, const WaitForTurn& wait_for_turn) {
    Alphabet& own = item.alphabet ? *item.alphabet : item.alphabet.emplace(tokens);
    catch_up(own);
    item.tokenizer.run(item.block, own);
    if (item.tokenizer.fresh.size() > 0) {
      const auto first = static_cast<Symbol>(own.size());
      wait_for_turn();
      {
        const std::scoped_lock lock(mutex);
        item.intern_fresh(whole);
      }
      catch_up(own);
      Word numbers(item.tokenizer.fresh.size());
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = own.find(item.fresh_name(i));
      }
      for (Symbol& symbol : item.tokenizer.strings.storage().symbols) {
        symbol = symbol < first ? symbol : numbers[symbol - first];
      }
    }
    item.deliver(own, work, wait_for_turn);
  };
  run_pipeline<ScanItem>([&](ScanItem& item) { return read(item.block); }, process);
  return whole;
}

}  // namespace langspan::io::detail
