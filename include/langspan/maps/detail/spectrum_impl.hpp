#pragma once

#include <algorithm>
#include <cmath>

#include <langspan/core/config.hpp>
#include <langspan/maps/spectrum.hpp>

namespace langspan {

LANGSPAN_INLINE WordView with_boundaries(WordView word, Boundaries boundaries, Word& storage) {
  if (boundaries == Boundaries::unmarked) {
    return word;
  }
  storage.assign(word.size() + 2, start_mark);
  std::ranges::copy(word, storage.begin() + 1);
  storage.back() = end_mark;
  return storage;
}

}  // namespace langspan

namespace langspan::detail {

/// Reads each window as a number in base `digits_`, where the two marks are the last digits.
class SpectrumCounter final : public DenseCounter {
 public:
  SpectrumCounter(std::size_t alphabet_size, std::size_t k, Boundaries boundaries)
      : boundaries_(boundaries),
        digits_(alphabet_size + (boundaries == Boundaries::marked ? 2 : 0)),
        k_(k) {}

  [[nodiscard]] double size() const override {
    return std::pow(static_cast<double>(digits_), static_cast<double>(k_));
  }
  [[nodiscard]] std::size_t place(WordView symbols) const override {
    std::size_t number = 0;
    for (const Symbol symbol : symbols) {
      number = number * digits_ + (is_mark(symbol) ? digits_ - (no_symbol - symbol) : symbol);
    }
    return number;
  }
  [[nodiscard]] double mass(std::size_t length) const override {
    return static_cast<double>(length + 2);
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
  template <std::unsigned_integral T>
  void count_all(std::span<const WordView> words, T* blocks, std::size_t stride) const {
    Word padded;
    for (WordView word : words) {
      word = with_boundaries(word, boundaries_, padded);
      for (std::size_t i = 0; i + k_ <= word.size(); ++i) {
        ++blocks[place(word.subspan(i, k_))];
      }
      blocks += stride;
    }
  }

  Boundaries boundaries_;
  std::size_t digits_;
  std::size_t k_;
};

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE void Spectrum::features(WordView word, FeatureVector& out) const {
  Word padded;
  word = with_boundaries(word, boundaries_, padded);
  for (std::size_t i = 0; i + k_ <= word.size(); ++i) {
    out.add(word.subspan(i, k_));
  }
}

LANGSPAN_INLINE std::string Spectrum::kernel_name() const {
  return "spectrum:" + std::to_string(k_) + (boundaries_ == Boundaries::marked ? ":marked" : "");
}

LANGSPAN_INLINE std::vector<std::size_t> Spectrum::word_lengths() const {
  return boundaries_ == Boundaries::marked ? std::vector<std::size_t>{} : std::vector{k_};
}

LANGSPAN_INLINE std::string Spectrum::label(std::span<const std::string> names,
                                            std::uint32_t /*tag*/) {
  return count_label(names, " ");
}

LANGSPAN_INLINE DenseCounters Spectrum::dense_counters(std::size_t alphabet_size) const {
  return {std::make_shared<detail::SpectrumCounter>(alphabet_size, k_, boundaries_)};
}

}  // namespace langspan
