#pragma once

// Runs many small rules side by side, one in each lane of a vector.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include <langspan/constraints/linear_rule.hpp>
#include <langspan/constraints/order_rule.hpp>
#include <langspan/core/detail/simd.hpp>

namespace langspan::constraints {

/// Told the number of each broken rule, in order; returns whether to go on.
template <class T>
concept FaultVisitor = std::predicate<T&, std::size_t>;

/// Whether any bit is set in the vector at that address.
template <std::size_t Bytes>
[[gnu::always_inline]] inline bool any_bit(const void* vector) {
  std::array<std::uint64_t, Bytes / 8> words{};
  std::memcpy(words.data(), vector, Bytes);
  std::uint64_t any = 0;
  for (const std::uint64_t word : words) {
    any |= word;
  }
  return any != 0;
}

/// Order rules, one bit each.
class OrderLanes {
 public:
  explicit OrderLanes(std::size_t alphabet_size) : rows_(alphabet_size + 1) {}

  void add(const Order& order) {
    if (size_ % lanes == 0) {
      table_.resize(table_.size() + rows_);
    }
    Row* const block = &table_[table_.size() - rows_];
    const std::size_t at = size_ % lanes / 64;
    const std::uint64_t bit = std::uint64_t{1} << (size_++ % 64);
    for (std::size_t symbol = 0; symbol < rows_; ++symbol) {
      block[symbol].keeps[at] |= bit;
    }
    for (const Symbol symbol : order.releases) {
      block[symbol].keeps[at] &= ~bit;
    }
    for (const Symbol symbol : order.triggers) {
      block[symbol].arms[at] |= bit;
    }
    for (const Symbol symbol : order.banned) {
      block[symbol].bans[at] |= bit;
    }
    // The last row stands for both ends of the string.
    block[rows_ - 1].arms[at] |= order.from_start ? bit : 0;
    block[rows_ - 1].bans[at] |= order.bans_end ? bit : 0;
  }

  template <FaultVisitor Visit>
  void run(WordView word, Visit visit) const {
    for (std::size_t first = 0; first < size_; first += lanes) {
      Bits faults{};
      if (!run_block(&table_[first / lanes * rows_], word, size_ - first, faults)) {
        continue;
      }
      for (std::size_t at = 0; at < faults.size(); ++at) {
        for (std::uint64_t bits = faults[at]; bits != 0; bits &= bits - 1) {
          if (!visit(first + 64 * at + static_cast<std::size_t>(std::countr_zero(bits)))) {
            return;
          }
        }
      }
    }
  }

 private:
  static constexpr std::size_t lanes = 512;
  using Bits = std::array<std::uint64_t, lanes / 64>;
  struct alignas(64) Row {
    Bits bans{};
    Bits keeps{};
    Bits arms{};
  };

  bool run_block(const Row* block, WordView word, std::size_t used, Bits& faults) const {
    bool any = false;
    with_vectors([&](auto bytes) {
      using Lanes = Vector<std::uint64_t, bytes>;
      const Row& ends = block[rows_ - 1];
      for (std::size_t at = 0; at < faults.size() && 64 * at < used; at += bytes / 8) {
        Lanes armed = reinterpret_cast<const Lanes&>(ends.arms[at]);
        Lanes broken{};
        for (const Symbol symbol : word) {
          const Row& row = block[symbol];
          broken |= armed & reinterpret_cast<const Lanes&>(row.bans[at]);
          armed = (armed & reinterpret_cast<const Lanes&>(row.keeps[at])) |
                  reinterpret_cast<const Lanes&>(row.arms[at]);
        }
        broken |= armed & reinterpret_cast<const Lanes&>(ends.bans[at]);
        reinterpret_cast<Lanes&>(faults[at]) = broken;
        any |= any_bit<bytes>(&broken);
      }
    });
    return any;
  }

  std::size_t rows_;
  std::size_t size_ = 0;
  std::vector<Row> table_;
};

/// Rules on counts of symbols, 16 bits each. A word so long that a lane might overflow takes the
/// rules one by one.
class CountLanes {
 public:
  explicit CountLanes(std::size_t alphabet_size) : rows_(alphabet_size) {}

  /// The rule must outlive this object.
  void add(const LinearRule& rule) {
    const std::size_t lane = rules_.size() % lanes;
    if (lane == 0) {
      blocks_.push_back({.weights = std::vector<Row>(rows_)});
    }
    rules_.push_back(&rule);
    Block& block = blocks_.back();
    const Condition& count = rule.condition();
    for (const auto& [feature, weight] : count.terms) {
      block.weights[feature.back()].at[lane] = static_cast<std::int16_t>(weight);
      block.heaviest = std::max(block.heaviest, static_cast<std::size_t>(std::abs(weight)));
    }
    // Sums stay strictly inside the lanes' range, so a clamped constant compares as the true one.
    const auto constant =
        static_cast<std::int16_t>(std::clamp<std::int64_t>(count.constant, -top, top));
    const bool bounds_sum = count.test != Test::congruent && count.test != Test::inside_at_most;
    block.least.at[lane] = count.test == Test::equals ? constant : std::int16_t{-top};
    block.most.at[lane] = bounds_sum ? constant : top;
    block.highest.at[lane] = count.on_prefixes() ? constant : top;
    block.congruences |= count.test == Test::congruent ? 1U << lane : 0;
  }

  template <FaultVisitor Visit>
  void run(const Text& word, Visit visit) const {
    for (std::size_t first = 0; first < rules_.size(); first += lanes) {
      for (std::uint32_t bits = faults(first, word); bits != 0; bits &= bits - 1) {
        if (!visit(first + static_cast<std::size_t>(std::countr_zero(bits)))) {
          return;
        }
      }
    }
  }

 private:
  static constexpr std::size_t lanes = 32;
  static constexpr std::int16_t top = INT16_MAX / 2;
  struct alignas(64) Row {
    std::array<std::int16_t, lanes> at{};
  };
  struct Block {
    Row least{};
    Row most{};
    Row highest{};
    std::vector<Row> weights;
    std::size_t heaviest = 1;
    std::uint32_t congruences = 0;
  };

  /// One bit for each broken rule of the block that starts at `first`.
  [[nodiscard]] std::uint32_t faults(std::size_t first, const Text& word) const {
    const Block& block = blocks_[first / lanes];
    const std::size_t used = std::min(lanes, rules_.size() - first);
    std::uint32_t bits = 0;
    if (word.empty() || word.size() * block.heaviest >= top) {
      for (std::size_t lane = 0; lane < used; ++lane) {
        bits |= rules_[first + lane]->holds(word) ? 0 : 1U << lane;
      }
      return bits;
    }
    Row sums;
    Row broken;
    if (run_block(block, word, used, sums, broken)) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        bits |= (broken.at[lane] & 1U) << lane;
      }
    }
    for (std::uint32_t left = block.congruences; left != 0; left &= left - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(left));
      const Condition& count = rules_[first + lane]->condition();
      bits |= (sums.at[lane] - count.constant) % count.modulus == 0 ? 0 : 1U << lane;
    }
    return bits;
  }

  static bool run_block(const Block& block, WordView word, std::size_t used, Row& sums,
                        Row& broken) {
    bool any = false;
    with_vectors([&](auto bytes) {
      using Lanes = Vector<std::int16_t, bytes>;
      for (std::size_t lane = 0; lane < used; lane += bytes / 2) {
        Lanes sum{};
        // Differences fit in a lane, and a sign bit marks a fault: g++ compares vectors slowly.
        const Lanes highest = reinterpret_cast<const Lanes&>(block.highest.at[lane]);
        Lanes fault{};
        for (const Symbol symbol : word.first(word.size() - 1)) {
          sum += reinterpret_cast<const Lanes&>(block.weights[symbol].at[lane]);
          fault |= highest - sum;
        }
        sum += reinterpret_cast<const Lanes&>(block.weights[word.back()].at[lane]);
        fault |= (sum - reinterpret_cast<const Lanes&>(block.least.at[lane])) |
                 (reinterpret_cast<const Lanes&>(block.most.at[lane]) - sum);
        fault >>= 15;
        reinterpret_cast<Lanes&>(sums.at[lane]) = sum;
        reinterpret_cast<Lanes&>(broken.at[lane]) = fault;
        any |= any_bit<bytes>(&fault);
      }
    });
    return any;
  }

  std::size_t rows_;
  std::vector<const LinearRule*> rules_;
  std::vector<Block> blocks_;
};

}  // namespace langspan::constraints
