#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan::io::detail {

/// Finds the symbols of words many bytes at a time, which an `Alphabet` cannot do because it may
/// not read past the end of a name. Words hold no zero byte, and 16 bytes may be read at any word.
class WordCache {
  struct Key {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    bool operator==(const Key&) const = default;
  };
  struct Slot {
    Key key;
    Symbol symbol = no_symbol;
  };

 public:
  /// Small enough for an inner loop to keep in registers. Valid until the next `add`.
  struct View {
    const Slot* slots;
    unsigned shift;

    /// `Tiny` is for a cache that `holds_only_tiny_words`.
    template <bool Tiny>
    [[gnu::always_inline]] [[nodiscard]] Symbol find(const char* word, std::size_t size,
                                                     const Alphabet& alphabet) const {
      if constexpr (Tiny) {
        return size <= 8 ? slots[locate({.first = short_key(word, size).first})].symbol : no_symbol;
      }
      if (size <= short_size) [[likely]] {
        return slots[locate(short_key(word, size))].symbol;
      }
      const Symbol symbol = slots[locate(long_key(word, size))].symbol;
      return symbol != no_symbol && alphabet.name(symbol) == std::string_view(word, size)
                 ? symbol
                 : no_symbol;
    }

    [[gnu::always_inline]] [[nodiscard]] std::size_t home(Key key) const {
      return (key.first * golden + key.second * 0xbf58476d1ce4e5b9U) >> shift;
    }

    [[gnu::always_inline]] [[nodiscard]] std::size_t locate(Key key) const {
      std::size_t at = home(key);
      while (slots[at].key != key && slots[at].symbol != no_symbol) [[unlikely]] {
        at = (at + 1) & (UINT64_MAX >> shift);
      }
      return at;
    }
  };

  [[nodiscard]] View view() const { return {.slots = slots_.data(), .shift = shift_}; }
  [[nodiscard]] bool holds_only_tiny_words() const { return longest_ <= 8; }

  void add(std::string_view word, Symbol symbol) {
    longest_ = std::max(longest_, word.size());
    std::array<char, short_size> padded{};
    word.copy(padded.data(), padded.size());
    insert({.key = word.size() <= short_size ? short_key(padded.data(), word.size())
                                             : long_key(word.data(), word.size()),
            .symbol = symbol});
    // A collision costs a wrong branch, so a table grows to avoid any while that is cheap.
    while (2 * used_ > slots_.size() || (collided_ && slots_.size() < 16384)) {
      const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
      --shift_;
      used_ = 0;
      collided_ = false;
      for (const Slot& slot : old) {
        if (slot.symbol != no_symbol) {
          insert(slot);
        }
      }
    }
  }

 private:
  static constexpr std::size_t short_size = 16;
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;

  [[gnu::always_inline]] static std::uint64_t load(const char* bytes) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, bytes, sizeof eight);
    return eight;
  }

  /// The word itself.
  [[gnu::always_inline]] static Key short_key(const char* word, std::size_t size) {
    static constexpr auto ones_then_zeros = [] {
      std::array<char, 2 * short_size> bytes{};
      std::fill_n(bytes.begin(), short_size, '\xff');
      return bytes;
    }();
    const char* const mask = ones_then_zeros.data() + short_size - size;
    return {.first = load(word) & load(mask), .second = load(word + 8) & load(mask + 8)};
  }

  /// A hash, behind zeros with which no short word starts.
  [[gnu::always_inline]] static Key long_key(const char* word, std::size_t size) {
    std::uint64_t hash = load(word + size - 8) + size;
    for (std::size_t at = 0; at + 8 < size; at += 8) {
      hash = (hash ^ (hash >> 29U)) * golden + load(word + at);
    }
    return {.first = 0, .second = mix(hash) | 1U};
  }

  void insert(const Slot& entry) {
    const std::size_t at = view().locate(entry.key);
    collided_ = collided_ || at != view().home(entry.key);
    Slot& slot = slots_[at];
    used_ += slot.symbol == no_symbol ? 1 : 0;
    slot = entry;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  unsigned shift_ = 64 - 8;
  std::size_t used_ = 0;
  std::size_t longest_ = 0;
  bool collided_ = false;
};

}  // namespace langspan::io::detail
