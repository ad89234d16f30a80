#pragma once

// The byte operations that compiler vectors cannot express: plain loops, and AVX2 for `Wide`.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <langspan/core/alphabet.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace langspan::io::detail {

/// One-byte codes for ASCII characters. Every other byte has none.
struct ByteCodes {
  static constexpr std::uint8_t none = 0xff;

  /// Each code plus one, so that `none` is 0.
  std::array<std::uint8_t, 256> raised{};
  /// Bit r is set if a character from 16r to 16r + 15 has a code.
  unsigned rows = 0;

  void set(unsigned char byte, Symbol code) {
    if (byte < 128 && code < none) {
      raised[byte] = static_cast<std::uint8_t>(code + 1);
      rows |= 1U << (byte / 16U);
    }
  }
};

template <bool Wide>
struct ByteVectors {
  /// Looks up 64 bytes.
  static void translate(const char* text, const ByteCodes& table, std::uint8_t* codes) {
    for (std::size_t i = 0; i < 64; ++i) {
      codes[i] = static_cast<std::uint8_t>(table.raised[static_cast<unsigned char>(text[i])] - 1);
    }
  }

  /// Bit i is set if byte i of 64 is from `least` to `most`.
  static std::uint64_t within(const void* bytes, std::uint8_t least, std::uint8_t most) {
    std::array<std::uint8_t, 64> flags{};
    std::memcpy(flags.data(), bytes, flags.size());
    for (std::uint8_t& flag : flags) {
      flag = static_cast<std::uint8_t>(flag - least) <= most - least ? 1 : 0;
    }
    // A product gathers the lowest bits of eight bytes in the top byte.
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080U : 0x8040201008040201U;
    std::uint64_t mask = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
      mask = (mask >> 8U) | ((eight * gather) & (std::uint64_t{0xff} << 56U));
    }
    return mask;
  }

  /// Copies 32 codes.
  static void widen(const std::uint8_t* codes, Symbol* symbols) {
    std::array<std::uint8_t, 32> copy{};  // cannot overlap the symbols, so the loop vectorises
    std::memcpy(copy.data(), codes, copy.size());
    std::ranges::copy(copy, symbols);
  }
};

#if defined(__x86_64__)
template <>
struct ByteVectors<true> {
  [[gnu::target("avx2")]] static void translate(const char* text, const ByteCodes& table,
                                                std::uint8_t* codes) {
    const __m256i low = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text));
    const __m256i high = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text + 32));
    // A shuffle gives 0 where the index has its top bit set, as bytes of other rows then have.
    const __m256i lift = _mm256_set1_epi8(0x70);
    __m256i low_codes = _mm256_set1_epi8(-1);
    __m256i high_codes = low_codes;
    for (unsigned rows = table.rows; rows != 0; rows &= rows - 1) {
      const auto first = 16 * static_cast<unsigned>(std::countr_zero(rows));
      const __m256i row = _mm256_broadcastsi128_si256(
          _mm_loadu_si128(reinterpret_cast<const __m128i*>(&table.raised[first])));
      const __m256i start = _mm256_set1_epi8(static_cast<char>(first));
      low_codes =
          _mm256_add_epi8(low_codes, _mm256_shuffle_epi8(row, _mm256_adds_epu8(low ^ start, lift)));
      high_codes = _mm256_add_epi8(high_codes,
                                   _mm256_shuffle_epi8(row, _mm256_adds_epu8(high ^ start, lift)));
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(codes), low_codes);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(codes + 32), high_codes);
  }

  [[gnu::target("avx2")]] static std::uint64_t within(const void* bytes, std::uint8_t least,
                                                      std::uint8_t most) {
    std::uint64_t mask = 0;
    for (std::size_t half = 0; half < 2; ++half) {
      const __m256i above =
          _mm256_sub_epi8(_mm256_loadu_si256(static_cast<const __m256i*>(bytes) + half),
                          _mm256_set1_epi8(static_cast<char>(least)));
      const __m256i capped =
          _mm256_min_epu8(above, _mm256_set1_epi8(static_cast<char>(most - least)));
      const auto bits =
          static_cast<unsigned>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(above, capped)));
      mask |= std::uint64_t{bits} << (32 * half);
    }
    return mask;
  }

  [[gnu::target("avx2")]] static void widen(const std::uint8_t* codes, Symbol* symbols) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 32; i += 8) {
      _mm256_storeu_si256(
          reinterpret_cast<__m256i*>(symbols + i),
          _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(codes + i))));
    }
  }
};
#endif

/// Writes `base` plus the place of each set bit, and perhaps seven more values; returns the end.
[[gnu::always_inline]] inline std::uint32_t* list_bits(std::uint64_t mask, std::uint32_t base,
                                                       std::uint32_t* places) {
  constexpr std::uint64_t top = std::uint64_t{1} << 63U;  // spares a test for zero
  std::uint32_t* const end = places + std::popcount(mask);
  for (; places < end; places += 8) {  // eight at once, for a branch that can be predicted
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      places[i] = base + static_cast<std::uint32_t>(std::countr_zero(mask | top));
      mask &= mask - 1;
    }
  }
  return end;
}

}  // namespace langspan::io::detail
