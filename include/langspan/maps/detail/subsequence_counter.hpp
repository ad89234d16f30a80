#pragma once

#include <array>
#include <cmath>
#include <concepts>

#include <langspan/core/detail/simd.hpp>
#include <langspan/maps/detail/counter.hpp>
#include <langspan/maps/detail/few_symbol_pairs.hpp>
#include <langspan/maps/detail/subsequence_walk.hpp>

namespace langspan::detail {

/// Counts subsequences of length k, gap-weighted by λ = top / bottom. The block holds one level for
/// each length up to k, and a symbol b adds the whole of each level to row b of the next.
class SubsequenceCounter final : public DenseCounter {
 public:
  SubsequenceCounter(std::size_t alphabet_size, std::size_t k, std::int32_t top = 1,
                     std::int32_t bottom = 1)
      : symbols_(alphabet_size <= 8 && k == 2 ? 8 : alphabet_size),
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

  /// Powers of `bottom_`. If that is 2 or more, no string has a mass that fits and is longer.
  template <std::unsigned_integral T>
  class Powers {
   public:
    explicit Powers(std::int32_t base) {
      for (std::size_t i = 1; i < powers_.size(); ++i) {
        powers_[i] = powers_[i - 1] * static_cast<T>(base);
      }
    }
    T operator()(std::size_t exponent) const { return powers_[exponent % powers_.size()]; }

   private:
    std::array<T, 64> powers_{1};
  };

  template <std::unsigned_integral T>
  void count_all(std::span<const WordView> words, T* blocks, std::size_t stride) const {
    const auto each = [&](auto count_one) {
      with_vectors([=](auto bytes) __attribute__((always_inline)) {
        for (std::size_t i = 0; i < words.size(); ++i) {
          count_one(bytes, words[i], blocks + i * stride);
        }
      });
    };
    if constexpr (sizeof(T) == 4) {  // wider plain counts are too rare to deserve their own code
      if (k_ == 2 && !weighted() && width_ == FewSymbolPairs::width) {
        each([](auto bytes, WordView word, T* block)
                 __attribute__((always_inline)) { FewSymbolPairs::count<bytes>(word, block); });
        return;
      }
      if (k_ == 2 && !weighted()) {
        each([this](auto bytes, WordView word, T* block) __attribute__((always_inline)) {
          this->count_pairs<T, bytes / 4>(word, block, 1, [](std::size_t) { return T{1}; });
        });
        return;
      }
    }
    const Powers<T> power(bottom_);
    const auto top = static_cast<T>(top_);
    if (k_ == 1) {
      for (std::size_t i = 0; i < words.size(); ++i) {
        const T weight = top * power(words[i].size() - 1);
        for (const Symbol symbol : words[i]) {
          blocks[i * stride + symbol] += weight;
        }
      }
      return;
    }
    each([&](auto bytes, WordView word, T* block) __attribute__((always_inline)) {
      constexpr std::size_t lanes = std::min<std::size_t>(8, bytes / sizeof(T));
      if (k_ == 2) {
        count_pairs<T, lanes>(word, block, top, [&](std::size_t n) { return power(n); });
      } else {
        count_levels<T, lanes>(word, block, top, power);
      }
    });
  }

  /// The unit vectors, and then a zero one.
  template <std::unsigned_integral T, std::size_t Count>
  alignas(64) static constexpr auto units = [] {
    std::array<T, (Count + 1) * Count> matrix{};
    for (std::size_t i = 0; i < Count; ++i) {
      matrix[i * Count + i] = 1;
    }
    return matrix;
  }();

  /// `count_levels` for k = 2, with the first level in a register, a strip of it at a time.
  template <std::unsigned_integral T, std::size_t Count, std::invocable<std::size_t> Power>
  [[gnu::always_inline]] void count_pairs(WordView word, T* block, T top, Power power) const {
    using Lanes = Vector<T, Count * sizeof(T)>;
    const auto* unit = reinterpret_cast<const Lanes*>(units<T, Count>.data());
    const std::size_t width = width_;
    for (std::size_t strip = 0; strip < symbols_; strip += Count) {
      Lanes seen{};
      for (std::size_t i = 0; i < word.size(); ++i) {
        const std::size_t symbol = word[i];
        *reinterpret_cast<Lanes*>(block + (1 + symbol) * width + strip) +=
            seen * (top * power(word.size() - 1 - i));
        seen = (seen + unit[std::min(symbol - strip, Count)] * power(i)) * top;
      }
      *reinterpret_cast<Lanes*>(block + strip) = seen;
    }
  }

  /// The recurrence of `SubsequenceWalk`, for all prefixes at once.
  template <std::unsigned_integral T, std::size_t Count>
  [[gnu::always_inline]] void count_levels(WordView word, T* block, T top,
                                           const Powers<T>& power) const {
    using Lanes = Vector<T, Count * sizeof(T)>;
    const auto at = [block](std::size_t place) { return reinterpret_cast<Lanes*>(block + place); };
    const auto* unit = reinterpret_cast<const Lanes*>(units<T, Count>.data());
    const std::size_t last_level = first_feature();
    for (std::size_t i = 0; i < word.size(); ++i) {
      T factor = top * power(word.size() - 1 - i);
      for (std::size_t level = k_; level > 1; --level, factor = 1) {
        const std::size_t from = level_start(level - 1);
        const std::size_t size = level_start(level) - from;
        for (std::size_t j = 0; j < size; j += Count) {
          *at(from + (1 + word[i]) * size + j) += *at(from + j) * factor;
        }
      }
      *at(word[i] / Count * Count) += unit[word[i] % Count] * power(i);
      for (std::size_t j = 0; top != 1 && j < last_level; j += Count) {
        *at(j) *= top;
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
