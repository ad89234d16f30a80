#pragma once

// What the members so far have in common. It only ranks guesses: none of it enters the grammar.

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/distributional/detail/patterns/pattern_table.hpp>

namespace langspan::detail::patterns {

/// The linear laws that the counts of tokens obey, such as #end = #if + #do. Each token gets a
/// weight, a random mixture of the laws, so that the weights in a member add up to 0.
class CountingLaws {
 public:
  explicit CountingLaws(std::size_t tokens) : laws_(tokens, std::vector<std::uint64_t>(tokens)) {
    for (std::size_t i = 0; i < tokens; ++i) {
      laws_[i][i] = 1;
    }
    mix_laws(tokens);
  }

  void observe(WordView member) {
    if (value(weights_, member) == 0) {
      return;
    }
    // One broken law is given up, and mends the others.
    const auto broken =
        std::ranges::find_if(laws_, [&](const auto& law) { return value(law, member) != 0; });
    const std::vector<std::uint64_t> pivot = std::move(*broken);
    laws_.erase(broken);
    const std::uint64_t scale = value(pivot, member);
    for (std::vector<std::uint64_t>& law : laws_) {
      const std::uint64_t excess = value(law, member);
      for (std::size_t i = 0; i < law.size(); ++i) {
        law[i] = (law[i] * scale + (prime - excess) * pivot[i]) % prime;
      }
    }
    mix_laws(pivot.size());
  }

  /// The weight of each prefix. A span obeys the laws if its two ends weigh the same.
  [[nodiscard]] std::vector<std::uint64_t> running_weights(WordView word) const {
    std::vector<std::uint64_t> sums{0};
    for (const Symbol token : word) {
      sums.push_back((sums.back() + weights_[token]) % prime);
    }
    return sums;
  }

 private:
  static constexpr std::uint64_t prime = 2'147'483'647;

  static std::uint64_t value(const std::vector<std::uint64_t>& law, WordView word) {
    std::uint64_t sum = 0;
    for (const Symbol token : word) {
      sum += law[token];
    }
    return sum % prime;
  }

  void mix_laws(std::size_t tokens) {
    weights_.assign(tokens, 0);
    Random random(laws_.size());
    for (const std::vector<std::uint64_t>& law : laws_) {
      const std::uint64_t factor = random.below(prime);
      for (std::size_t i = 0; i < tokens; ++i) {
        weights_[i] = (weights_[i] + factor * law[i]) % prime;
      }
    }
  }

  std::vector<std::vector<std::uint64_t>> laws_;
  std::vector<std::uint64_t> weights_;
};

/// The pairs and triples of neighbours in the members, hashed. `no_symbol` is a string's edge.
class Neighbours {
 public:
  /// The token at a place that may lie off either end, the left by wrapping around.
  static Symbol at(WordView word, std::size_t place) {
    return place < word.size() ? word[place] : no_symbol;
  }

  void observe(WordView member) {
    for (std::size_t i = 0; i <= member.size() + 1; ++i) {
      seen_.set(index(at(member, i - 1), at(member, i), pair));
      seen_.set(index(at(member, i - 2), at(member, i - 1), at(member, i)));
    }
  }

  [[nodiscard]] bool seen(Symbol first, Symbol second, Symbol third = pair) const {
    return seen_[index(first, second, third)];
  }

  /// How many pairs of neighbours in the word no member has.
  [[nodiscard]] std::size_t unseen_pairs(WordView word) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i <= word.size(); ++i) {
      count += seen(at(word, i - 1), at(word, i)) ? 0 : 1;
    }
    return count;
  }

 private:
  static constexpr Symbol pair = no_symbol - 1;
  static constexpr std::size_t size = std::size_t{1} << 22U;

  static std::size_t index(Symbol first, Symbol second, Symbol third) {
    return hash_sequence<Symbol>(std::array{first, second, third}) % size;
  }

  Bits seen_ = Bits(size);
};

}  // namespace langspan::detail::patterns
