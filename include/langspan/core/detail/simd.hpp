#pragma once

// One loop body, compiled for each vector width and chosen when the program runs.

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <type_traits>

namespace langspan {

template <class T>
concept Lane = std::is_arithmetic_v<T>;

namespace detail {

template <Lane T, std::size_t Bytes>
struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops these attributes from a dependent alias
  typedef T Type __attribute__((vector_size(Bytes), aligned(alignof(T)), may_alias));
};

inline std::atomic<std::size_t> vector_bytes_cap{64};

}  // namespace detail

/// A compiler vector that may lie anywhere in an array of T. Pass it by reference: its by-value
/// calling convention differs between widths. Keep it in plain arrays: as a template argument it
/// loses its attributes.
template <Lane T, std::size_t Bytes>
using Vector = typename detail::VectorOf<T, Bytes>::Type;

template <std::size_t Bytes>
using VectorBytes = std::integral_constant<std::size_t, Bytes>;

template <class T>
concept VectorBody = std::invocable<T&, VectorBytes<16>>;

/// Keeps to vectors of at most this size (16, 32 or 64), so that tests reach every version.
inline void cap_vector_bytes(std::size_t bytes) { detail::vector_bytes_cap = bytes; }

/// The size of the vectors in use.
inline std::size_t vector_bytes() {
#if defined(__x86_64__)
  static const std::size_t widest = []() -> std::size_t {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
      return 64;
    }
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi2");
    return avx2 ? 32 : 16;
  }();
  return std::min(widest, detail::vector_bytes_cap.load(std::memory_order_relaxed));
#else
  return 16;
#endif
}

#if defined(__x86_64__)
namespace detail {

template <VectorBody Body>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] void
run_with_avx512(Body& body) {
  body(VectorBytes<64>{});
}

template <VectorBody Body>
[[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] void run_with_avx2(Body& body) {
  body(VectorBytes<32>{});
}

}  // namespace detail
#endif

/// Calls `body(VectorBytes<N>{})`, compiled for the widest vectors that this processor has.
/// Everything that the body calls is inlined into it, so keep it small. Clang inlines only one
/// level unasked: mark the functions below the body `[[gnu::always_inline]]`.
template <VectorBody Body>
void with_vectors(Body body) {
#if defined(__x86_64__)
  if (vector_bytes() == 64) {
    detail::run_with_avx512(body);
    return;
  }
  if (vector_bytes() == 32) {
    detail::run_with_avx2(body);
    return;
  }
#endif
  body(VectorBytes<16>{});
}

}  // namespace langspan
