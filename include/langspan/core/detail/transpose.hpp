#pragma once

#include <bit>
#include <concepts>
#include <utility>

#include <langspan/core/detail/simd.hpp>

namespace langspan {

namespace detail {

/// Interleaves the lower or the upper halves of two vectors.
template <std::size_t Half, Lane T, std::size_t... I>
[[gnu::always_inline]] inline void zip_half(const Vector<T, sizeof(T) * sizeof...(I)>& a,
                                            const Vector<T, sizeof(T) * sizeof...(I)>& b,
                                            Vector<T, sizeof(T) * sizeof...(I)>& out,
                                            std::index_sequence<I...> /*lanes*/) {
  constexpr std::size_t lanes = sizeof...(I);
#if defined(__clang__)
  out = __builtin_shufflevector(a, b, (Half * lanes / 2 + I / 2 + I % 2 * lanes)...);
#else
  out = __builtin_shuffle(
      a, b, Vector<T, sizeof(T) * lanes>{(Half * lanes / 2 + I / 2 + I % 2 * lanes)...});
#endif
}

}  // namespace detail

/// Transposes a square tile, one vector wide, whose rows lie `stride` apart, into consecutive
/// vectors at `out`. Interleaving each row with the one half a tile below, log n times, does it.
template <std::unsigned_integral T, std::size_t Bytes>
[[gnu::always_inline]] inline void transpose_tile(const T* tile, std::size_t stride, T* out) {
  constexpr std::size_t lanes = Bytes / sizeof(T);
  constexpr std::size_t rounds = std::countr_zero(lanes);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): see `Vector`
  Vector<T, Bytes> rows[rounds + 1][lanes];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < lanes; ++i) {
    rows[0][i] = *reinterpret_cast<const Vector<T, Bytes>*>(tile + i * stride);
  }
#pragma GCC unroll 4
  for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lanes / 2; ++i) {
      const auto& upper = rows[round][i];
      const auto& lower = rows[round][i + lanes / 2];
      detail::zip_half<0, T>(upper, lower, rows[round + 1][2 * i],
                             std::make_index_sequence<lanes>{});
      detail::zip_half<1, T>(upper, lower, rows[round + 1][2 * i + 1],
                             std::make_index_sequence<lanes>{});
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < lanes; ++i) {
    *reinterpret_cast<Vector<T, Bytes>*>(out + i * lanes) = rows[rounds][i];
  }
}

}  // namespace langspan
