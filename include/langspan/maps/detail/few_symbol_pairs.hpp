#pragma once

#include <algorithm>
#include <array>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/detail/simd.hpp>

namespace langspan::detail {

/// Counts symbols and ordered pairs over at most eight symbols. The whole table of pairs fits in
/// registers as 16-bit counts, so no step waits for an earlier store.
class FewSymbolPairs {
 public:
  static constexpr std::size_t width = 8;

  /// Adds to a zeroed block of `width` counts, then one row of pairs for each second symbol.
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void count(WordView word, std::uint32_t* block) {
    constexpr std::size_t segment = 256;  // C(256, 2) fits in 16 bits
    count_segment<Bytes>(word.first(std::min(segment, word.size())), block);
    for (std::size_t start = segment; start < word.size(); start += segment) {
      std::array<std::uint32_t, width + places> next;
      count_segment<Bytes>(word.subspan(start, std::min(segment, word.size() - start)),
                           next.data());
      using Row = Vector<std::uint32_t, 4 * width>;
      auto* rows = reinterpret_cast<Row*>(block);
      const auto* added = reinterpret_cast<const Row*>(next.data());
      for (std::size_t second = 0; second < width; ++second) {
        rows[1 + second] += added[1 + second] + rows[0] * next[second];
      }
      rows[0] += added[0];
    }
  }

 private:
  static constexpr std::size_t places = width * width;

  /// For each symbol: a 1 in its place of every row, then all bits set in its own row.
  alignas(64) static constexpr auto patterns = [] {
    std::array<std::array<std::uint16_t, 2 * places>, width> all{};
    for (std::size_t symbol = 0; symbol < width; ++symbol) {
      for (std::size_t other = 0; other < width; ++other) {
        all[symbol][other * width + symbol] = 1;
        all[symbol][places + symbol * width + other] = UINT16_MAX;
      }
    }
    return all;
  }();

  template <std::size_t Bytes>
  [[gnu::always_inline]] static void count_segment(WordView word, std::uint32_t* block) {
    using Narrow = Vector<std::uint16_t, Bytes>;
    constexpr std::size_t vectors = 2 * places / Bytes;
    Narrow seen{};
    Narrow pairs[vectors] = {};  // NOLINT(modernize-avoid-c-arrays): see `Vector`
    for (const Symbol symbol : word) {
      const auto* pattern = reinterpret_cast<const Narrow*>(patterns[symbol].data());
#pragma GCC unroll 8
      for (std::size_t v = 0; v < vectors; ++v) {
        pairs[v] += seen & pattern[vectors + v];
      }
      seen += pattern[0];
    }
    // Compilers widen arrays better than they convert vectors.
    alignas(64) std::array<std::uint16_t, places + Bytes / 2> narrow;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      reinterpret_cast<Narrow*>(narrow.data())[v] = pairs[v];
    }
    reinterpret_cast<Narrow*>(narrow.data())[vectors] = seen;
    std::copy_n(narrow.data() + places, width, block);
    std::copy_n(narrow.data(), places, block + width);
  }
};

}  // namespace langspan::detail
