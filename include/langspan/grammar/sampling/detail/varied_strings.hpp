#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include <langspan/grammar/sampling/detail/shortest_contexts.hpp>

namespace langspan::detail {

/// Strings for testing a parser with: they have the lengths asked for, seldom repeat, and between
/// them soon use every rule. It refers to the rules.
class VariedStrings {
 public:
  VariedStrings(const Rules& grammar, std::uint64_t seed)
      : sampler_(grammar),
        contexts_(grammar, sampler_.shortest()),
        random_(seed),
        used_(grammar.rules.size()) {
    unused_.resize(grammar.rules.size());
    std::iota(unused_.begin(), unused_.end(), 0);
    random_.shuffle(unused_);
  }
  VariedStrings(const VariedStrings&) = delete;
  VariedStrings& operator=(const VariedStrings&) = delete;

  [[nodiscard]] std::uint64_t shortest_length() const { return sampler_.shortest_length(); }

  /// A string whose length is drawn from `least` to `most`. It may have up to `longest` symbols if
  /// a rule calls for that.
  Word next(std::size_t least, std::size_t most, std::size_t longest) {
    constexpr std::size_t tries = 4;
    const std::vector<Sampler::Step> steps = way_to_unused_rule(longest);
    for (std::size_t left = tries;; --left) {
      const std::size_t length =
          std::max<std::uint64_t>(random_.between(least, most), shortest_length());
      const std::vector<Sampler::Node> nodes =
          sampler_.grow(random_, std::min(length, longest), steps);
      Word word = sampler_.yield(nodes);
      auto seen = seen_[hash_sequence<Symbol>(word) % seen_.size()];
      if (!seen || left == 1) {
        seen = true;
        for (std::size_t i = 0; i < nodes.size() && !unused_.empty(); ++i) {
          used_[nodes[i].rule] = true;
        }
        return word;
      }
    }
  }

 private:
  std::vector<Sampler::Step> way_to_unused_rule(std::size_t longest) {
    while (!unused_.empty() &&
           (used_[unused_.back()] || contexts_.length_with(unused_.back()) > longest)) {
      unused_.pop_back();
    }
    return unused_.empty() ? std::vector<Sampler::Step>() : contexts_.steps_to(unused_.back());
  }

  Sampler sampler_;
  ShortestContexts contexts_;
  Random random_;
  std::vector<bool> used_;
  std::vector<std::uint32_t> unused_;
  /// The strings so far, hashed.
  std::vector<bool> seen_ = std::vector<bool>(std::size_t{1} << 25U);
};

}  // namespace langspan::detail
