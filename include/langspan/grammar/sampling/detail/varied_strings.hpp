#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan::detail {

/// Strings for testing a parser with: they have the lengths asked for, seldom repeat, and between
/// them soon use every rule. It refers to the rules.
class VariedStrings {
 public:
  VariedStrings(const Rules& grammar, std::uint64_t seed)
      : grammar_(&grammar), sampler_(grammar), random_(seed), used_(grammar.rules.size()) {
    find_ways_in();
    unused_.resize(grammar.rules.size());
    std::iota(unused_.begin(), unused_.end(), 0);
    random_.shuffle(unused_);
  }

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
  /// The shortest sentence that has each nonterminal in it, by Dijkstra's algorithm.
  void find_ways_in() {
    const Shortest& shortest = sampler_.shortest();
    const auto by_head = rules_by_head(*grammar_);
    sentence_length_.assign(grammar_->nonterminals.size(), Shortest::never);
    way_in_.resize(sentence_length_.size());
    using Entry = std::pair<std::uint64_t, Nonterminal>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    open.emplace(sentence_length_[grammar_->start] = shortest_length(), grammar_->start);
    while (!open.empty()) {
      const auto [length, head] = open.top();
      open.pop();
      for (const std::uint32_t rule : by_head[head]) {
        if (length != sentence_length_[head] || shortest.rule_length[rule] == Shortest::never) {
          continue;
        }
        for (std::uint32_t at = 0; const Nonterminal child : grammar_->rules[rule].children) {
          if (length_with(rule) < sentence_length_[child]) {
            open.emplace(sentence_length_[child] = length_with(rule), child);
            way_in_[child] = {rule, at};
          }
          ++at;
        }
      }
    }
  }

  /// The length of the shortest sentence that uses the rule.
  [[nodiscard]] std::uint64_t length_with(std::uint32_t rule) const {
    const Shortest& shortest = sampler_.shortest();
    const Nonterminal head = grammar_->rules[rule].head;
    if (sentence_length_[head] == Shortest::never ||
        shortest.rule_length[rule] == Shortest::never) {
      return Shortest::never;
    }
    return sentence_length_[head] + shortest.rule_length[rule] - shortest.length[head];
  }

  std::vector<Sampler::Step> way_to_unused_rule(std::size_t longest) {
    while (!unused_.empty() && (used_[unused_.back()] || length_with(unused_.back()) > longest)) {
      unused_.pop_back();
    }
    if (unused_.empty()) {
      return {};
    }
    std::vector<Sampler::Step> steps{{unused_.back()}};
    while (grammar_->rules[steps.back().rule].head != grammar_->start) {
      steps.push_back(way_in_[grammar_->rules[steps.back().rule].head]);
    }
    std::ranges::reverse(steps);
    return steps;
  }

  const Rules* grammar_;
  Sampler sampler_;
  Random random_;
  std::vector<std::uint64_t> sentence_length_;
  std::vector<Sampler::Step> way_in_;
  std::vector<bool> used_;
  std::vector<std::uint32_t> unused_;
  /// The strings so far, hashed.
  std::vector<bool> seen_ = std::vector<bool>(std::size_t{1} << 25U);
};

}  // namespace langspan::detail
