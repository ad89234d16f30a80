#pragma once

// The two scans of a `Source`, for any reader whose batches can be encoded on all threads.

#include <concepts>
#include <mutex>
#include <optional>

#include <langspan/core/chunks.hpp>

namespace langspan::detail {

/// Strings as symbols of a known alphabet, and after those, of the names that it lacks.
struct Encoded {
  Corpus strings;
  /// In order of arrival.
  Interner<char> fresh;

  Symbol symbol_of(std::string_view name, const Alphabet& known) {
    const Symbol symbol = known.find(name);
    return symbol != no_symbol ? symbol : fresh_symbol(name, known);
  }

  Symbol fresh_symbol(std::string_view name, const Alphabet& known);

  [[nodiscard]] std::string_view fresh_name(std::size_t index) const {
    return {fresh[index].data(), fresh[index].size()};
  }
};

/// A thread's reused buffer. From one `encode` to the next, the alphabet only grows.
template <class T>
concept Batch = std::default_initializable<T> && requires(T batch, const Alphabet& known) {
  { batch.encode(known) } -> std::same_as<Encoded&>;
  { batch.origins() } -> std::convertible_to<Origins>;
};

/// Fills a batch with the next strings, on one thread at a time, or returns false at the end.
template <Batch B>
using BatchReader = std::function<bool(B&)>;

template <Batch B>
struct ScanItem {
  B batch;
  /// This thread's own, so that looking up a name takes no lock.
  std::optional<Alphabet> alphabet;

  void intern_fresh(const Encoded& encoded, Alphabet& target) const {
    try {
      for (std::size_t i = 0; i < encoded.fresh.size(); ++i) {
        target.intern(encoded.fresh_name(i));
      }
    } catch (const LimitError& error) {
      throw LimitError(batch.origins()(0) + " and after: " + error.what());
    }
  }

  void deliver(const Encoded& encoded, const Alphabet& names, const Source::Work& work,
               const WaitForTurn& turn) const {
    if (!encoded.strings.empty()) {
      work({.alphabet = names, .strings = encoded.strings, .origin = batch.origins()}, turn);
    }
  }
};

/// `Source::scan_as`.
template <Batch B>
void scan_batches_as(const BatchReader<B>& read, const Alphabet& known, const Source::Work& work) {
  const auto process = [&](ScanItem<B>& item, const WaitForTurn& wait_for_turn) {
    const Encoded& encoded = item.batch.encode(known);
    if (encoded.fresh.size() == 0) {
      item.deliver(encoded, known, work, wait_for_turn);
      return;
    }
    item.alphabet = known;
    item.intern_fresh(encoded, *item.alphabet);
    item.deliver(encoded, *item.alphabet, work, wait_for_turn);
  };
  run_pipeline<ScanItem<B>>([&](ScanItem<B>& item) { return read(item.batch); }, process);
}

/// `Source::scan`. Only a batch that brings new names waits for its turn to number them.
template <Batch B>
Alphabet scan_batches(const BatchReader<B>& read, Tokens tokens, const Source::Work& work) {
  Alphabet whole(tokens);
  std::mutex mutex;
  const auto catch_up = [&](Alphabet& own) {
    const std::scoped_lock lock(mutex);
    while (own.size() < whole.size()) {
      own.intern(whole.name(static_cast<Symbol>(own.size())));
    }
  };
  const auto process = [&](ScanItem<B>& item, const WaitForTurn& wait_for_turn) {
    Alphabet& own = item.alphabet ? *item.alphabet : item.alphabet.emplace(tokens);
    catch_up(own);
    Encoded& encoded = item.batch.encode(own);
    if (encoded.fresh.size() > 0) {
      const auto first = static_cast<Symbol>(own.size());
      wait_for_turn();
      {
        const std::scoped_lock lock(mutex);
        item.intern_fresh(encoded, whole);
      }
      catch_up(own);
      Word numbers(encoded.fresh.size());
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = own.find(encoded.fresh_name(i));
      }
      for (Symbol& symbol : encoded.strings.storage().symbols) {
        symbol = symbol < first ? symbol : numbers[symbol - first];
      }
    }
    item.deliver(encoded, own, work, wait_for_turn);
  };
  run_pipeline<ScanItem<B>>([&](ScanItem<B>& item) { return read(item.batch); }, process);
  return whole;
}

}  // namespace langspan::detail

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/scan_impl.hpp>
#endif
