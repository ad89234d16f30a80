#pragma once

// Over a small alphabet, the fastest way to a string's vector is an array with a place for every
// feature. A map that offers `DenseCounter`s is checked that way; no map has to.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan {

/// Fills a block of machine integers with a string's features, times `base()` to the power of the
/// string's length. The arithmetic wraps around; `mass` tells the caller when that is harmless.
class DenseCounter {
 public:
  DenseCounter() = default;
  DenseCounter(const DenseCounter&) = delete;
  DenseCounter& operator=(const DenseCounter&) = delete;
  virtual ~DenseCounter() = default;

  /// Places in the block; a `double`, since it may be astronomical and then is only refused.
  [[nodiscard]] virtual double size() const = 0;
  /// Places before this one are working space.
  [[nodiscard]] virtual std::size_t first_feature() const { return 0; }
  [[nodiscard]] virtual std::size_t place(WordView symbols) const = 0;
  [[nodiscard]] virtual std::uint64_t base() const { return 1; }
  /// At least the sum of the magnitudes of the features of any string up to that length.
  [[nodiscard]] virtual double mass(std::size_t length) const = 0;
  /// Whether the other's block is the start of this one's, so that it comes for free.
  [[nodiscard]] virtual bool covers(const DenseCounter& /*other*/) const { return false; }

  /// The block of word i starts at `blocks + i * stride`, and is zero beforehand.
  virtual void count(std::span<const WordView> words, std::uint32_t* blocks,
                     std::size_t stride) const = 0;
  virtual void count(std::span<const WordView> words, std::uint64_t* blocks,
                     std::size_t stride) const = 0;
};

/// Element t counts the features whose tag is t. Empty if the map has no dense form.
using DenseCounters = std::vector<std::shared_ptr<const DenseCounter>>;

}  // namespace langspan
