#pragma once

#include <array>
#include <cmath>
#include <concepts>

#include <langspan/core/simd.hpp>
#include <langspan/features/dense/counter.hpp>
#include <langspan/features/subsequence_walk.hpp>

namespace langspan::detail {

/// Counts subsequences of length k, gap-weighted by λ = top / bottom. The block holds one level for
/// each length up to k, and a symbol b adds the whole of each level to row b of the next.
class SubsequenceCounter final : public DenseCounter {
 public:
  SubsequenceCounter(std::size_t alphabet_size, std::size_t k, std::int32_t top = 1,
                     std::int32_t bottom = 1)
      : symbols_(alphabet_size),
        width_(alphabet_size <= 8 ? 8 : (alphabet_size + 15) / 16 * 16),
        k_(k),
        top_(top),
        bottom_(bottom) {}

  [[nodiscard]] double size() const override {
    double places = 0;
    for (std::size_t level = 0; level < k_; ++level) {
      places = places * static_cast<double>(symbols_) + static_cast<double>(width_);
    }
    return places;
  }

  [[nodiscard]] std::size_t first_feature() const override { return level_start(k_); }

  [[nodiscard]] std::size_t place(WordView symbols) const override {
    std::size_t row = 0;
    for (std::size_t i = symbols.size() - 1; i > 0; --i) {
      row = row * symbols_ + symbols[i];
    }
    return level_start(symbols.size()) + row * width_ + symbols[0];
  }

  [[nodiscard]] std::uint64_t base() const override { return static_cast<std::uint64_t>(bottom_); }

  [[nodiscard]] double mass(std::size_t length) const override {
    return subsequence_mass(length, k_, std::max<double>(std::abs(top_), bottom_));
  }

  [[nodiscard]] bool covers(const DenseCounter& other) const override {
    const auto* shorter = dynamic_cast<const SubsequenceCounter*>(&other);
    return shorter != nullptr && !weighted() && !shorter->weighted() && shorter->k_ < k_;
  }

  void count(std::span<const WordView> words, std::uint32_t* blocks,
             std::size_t stride) const override {
    count_all(words, blocks, stride);
  }
  void count(std::span<const WordView> words, std::uint64_t* blocks,
             std::size_t stride) const override {
    count_all(words, blocks, stride);
  }

 private:
  [[nodiscard]] bool weighted() const { return top_ != 1 || bottom_ != 1; }

  [[nodiscard]] std::size_t level_start(std::size_t length) const {
    std::size_t start = 0;
    for (std::size_t level = 1; level < length; ++level) {
      start = start * symbols_ + width_;
    }
    return start;
  }

  template <std::unsigned_integral T>
  void count_all(std::span<const WordView> words, T* blocks, std::size_t stride) const {
    if constexpr (sizeof(T) == 4) {  // wider counts are too rare to deserve their own code
      if (k_ == 2 && !weighted() && width_ <= 32) {
        with_vectors([&](auto bytes) __attribute__((always_inline)) {
          if (width_ == 8) {
            count_pairs<8, bytes>(words, blocks, stride);
          } else if (width_ == 16) {
            count_pairs<16, bytes>(words, blocks, stride);
          } else {
            count_pairs<32, bytes>(words, blocks, stride);
          }
        });
        return;
      }
    }
    with_vectors([&](auto bytes) __attribute__((always_inline)) {
      for (std::size_t i = 0; i < words.size(); ++i) {
        count_levels<T, bytes>(words[i], blocks + i * stride);
      }
    });
  }

  template <std::size_t Width>
  alignas(64) static constexpr auto identity = [] {
    std::array<std::uint32_t, Width * Width> matrix{};
    for (std::size_t i = 0; i < Width; ++i) {
      matrix[i * Width + i] = 1;
    }
    return matrix;
  }();

  /// The usual case, with the first level in registers.
  template <std::size_t Width, std::size_t Bytes>
  [[gnu::always_inline]] static void count_pairs(std::span<const WordView> words,
                                                 std::uint32_t* blocks, std::size_t stride) {
    constexpr std::size_t lanes = std::min(Width, Bytes / 4);
    using Lanes = Vector<std::uint32_t, 4 * lanes>;
    for (const WordView word : words) {
      // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template argument would lose its alignment
      Lanes seen[Width / lanes] = {};
      for (const std::size_t symbol : word) {
        auto* row = reinterpret_cast<Lanes*>(blocks + Width + symbol * Width);
        const auto* unit = reinterpret_cast<const Lanes*>(&identity<Width>[symbol * Width]);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Width / lanes; ++v) {
          row[v] += seen[v];
          seen[v] += unit[v];
        }
      }
#pragma GCC unroll 8
      for (std::size_t v = 0; v < Width / lanes; ++v) {
        reinterpret_cast<Lanes*>(blocks)[v] = seen[v];
      }
      blocks += stride;
    }
  }

  /// The recurrence of `SubsequenceWalk`, for all prefixes at once.
  template <std::unsigned_integral T, std::size_t Bytes>
  [[gnu::always_inline]] void count_levels(WordView word, T* block) const {
    constexpr std::size_t lanes = std::min<std::size_t>(8, Bytes / sizeof(T));
    using Lanes = Vector<T, lanes * sizeof(T)>;
    const auto top = static_cast<T>(top_);
    const auto bottom = static_cast<T>(bottom_);
    // With a bottom of 2 or more, no longer string has a mass that fits.
    std::array<T, 64> powers;
    const std::size_t last_power = bottom == 1 ? 0 : std::min(word.size(), powers.size() - 1);
    powers[0] = 1;
    for (std::size_t i = 0; i < last_power; ++i) {
      powers[i + 1] = powers[i] * bottom;
    }
    const auto power = [&](std::size_t n) { return powers[std::min(n, last_power)]; };
    const std::size_t last_level = first_feature();
    for (std::size_t i = 0; i < word.size(); ++i) {
      T factor = top * power(word.size() - 1 - i);
      for (std::size_t to = last_level; to > 0; factor = 1) {
        const std::size_t from = to == width_ ? 0 : (to - width_) / symbols_;
        T* row = block + to + word[i] * (to - from);
        for (std::size_t j = 0; j < to - from; j += lanes) {
          *reinterpret_cast<Lanes*>(row + j) +=
              *reinterpret_cast<Lanes*>(block + from + j) * factor;
        }
        to = from;
      }
      block[word[i]] += power(i) * factor;
      for (std::size_t j = 0; top != 1 && j < last_level; j += lanes) {
        *reinterpret_cast<Lanes*>(block + j) *= top;
      }
    }
  }

  std::size_t symbols_;
  std::size_t width_;
  std::size_t k_;
  std::int32_t top_;
  std::int32_t bottom_;
};

}  // namespace langspan::detail
