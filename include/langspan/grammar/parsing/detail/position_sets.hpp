#pragma once

// Sets of string positions, 64 to a machine word, for the chart parser.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace langspan::detail {

/// Blocks `first()` up to `last()` hold all the members.
template <class T>
concept PositionSet = std::semiregular<T> && requires(T set, const T other, std::size_t index) {
  T::only(index);
  set.add(other);
  { set.remove(other) } -> std::same_as<bool>;
  { other.block(index) } -> std::same_as<std::uint64_t>;
  other.last() - other.first();
};

/// For short strings: the whole set stays in registers.
template <std::size_t Blocks>
class FixedPositions {
 public:
  static FixedPositions only(std::size_t position) {
    FixedPositions set;
    set.blocks_[position / 64] = std::uint64_t{1} << (position % 64);
    return set;
  }

  [[nodiscard]] static constexpr std::size_t first() { return 0; }
  [[nodiscard]] static constexpr std::size_t last() { return Blocks; }
  [[nodiscard]] std::uint64_t block(std::size_t index) const { return blocks_[index]; }

  void add(const FixedPositions& other) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Blocks; ++i) {
      blocks_[i] |= other.blocks_[i];
    }
  }

  /// Returns whether anything is left.
  bool remove(const FixedPositions& other) {
    std::uint64_t left = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Blocks; ++i) {
      left |= blocks_[i] &= ~other.blocks_[i];
    }
    return left != 0;
  }

 private:
  std::array<std::uint64_t, Blocks> blocks_{};
};

/// For long strings: only the blocks from the least member to the greatest are stored.
class WindowPositions {
 public:
  static WindowPositions only(std::size_t position) {
    WindowPositions set;
    set.first_ = position / 64;
    set.blocks_.assign(1, std::uint64_t{1} << (position % 64));
    return set;
  }

  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] std::size_t last() const { return first_ + blocks_.size(); }
  [[nodiscard]] std::uint64_t block(std::size_t index) const {
    return index >= first_ && index < last() ? blocks_[index - first_] : 0;
  }

  void add(const WindowPositions& other) {
    if (other.blocks_.empty()) {
      return;
    }
    if (blocks_.empty()) {
      first_ = other.first_;
    } else if (other.first_ < first_) {
      blocks_.insert(blocks_.begin(), first_ - other.first_, 0);
      first_ = other.first_;
    }
    if (other.last() > last()) {
      blocks_.resize(other.last() - first_);
    }
    std::uint64_t* target = &blocks_[other.first_ - first_];
    for (const std::uint64_t bits : other.blocks_) {
      *target++ |= bits;
    }
  }

  /// Returns whether anything is left.
  bool remove(const WindowPositions& other) {
    const std::size_t end = std::min(last(), other.last());
    for (std::size_t i = std::max(first_, other.first_); i < end; ++i) {
      blocks_[i - first_] &= ~other.blocks_[i - other.first_];
    }
    return std::ranges::any_of(blocks_, [](std::uint64_t bits) { return bits != 0; });
  }

 private:
  std::size_t first_ = 0;
  std::vector<std::uint64_t> blocks_;
};

}  // namespace langspan::detail
