#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan::detail {

/// The shortest sentence that has each nonterminal in it, by Dijkstra's algorithm. It refers to its
/// arguments.
class ShortestContexts {
 public:
  using Step = Sampler::Step;

  ShortestContexts(const Rules& grammar, const Shortest& shortest)
      : grammar_(&grammar),
        shortest_(&shortest),
        lengths_(grammar.nonterminals.size(), Shortest::never),
        parents_(lengths_.size()) {
    const auto by_head = rules_by_head(grammar);
    using Entry = std::pair<std::uint64_t, Nonterminal>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    lengths_[grammar.start] = shortest.length[grammar.start];
    open.emplace(lengths_[grammar.start], grammar.start);
    while (!open.empty()) {
      const auto [length, head] = open.top();
      open.pop();
      if (length != lengths_[head]) {
        continue;
      }
      for (const std::uint32_t rule : by_head[head]) {
        const std::uint64_t through = length_with(rule);
        for (std::uint32_t at = 0; const Nonterminal child : grammar.rules[rule].children) {
          if (through < lengths_[child]) {
            lengths_[child] = through;
            parents_[child] = {rule, at};
            open.emplace(through, child);
          }
          ++at;
        }
      }
    }
  }

  /// The length of the shortest sentence that uses the rule, or `Shortest::never`.
  [[nodiscard]] std::uint64_t length_with(std::size_t rule) const {
    const Nonterminal head = grammar_->rules[rule].head;
    if (lengths_[head] == Shortest::never || shortest_->rule_length[rule] == Shortest::never) {
      return Shortest::never;
    }
    return lengths_[head] + shortest_->rule_length[rule] - shortest_->length[head];
  }

  /// Where a nonterminal stands in its sentence. It must have one, and not be the start symbol.
  [[nodiscard]] Step parent(Nonterminal child) const { return parents_[child]; }

  /// The steps from the start symbol down to a rule that some sentence uses, and that rule.
  [[nodiscard]] std::vector<Step> steps_to(std::uint32_t rule) const {
    std::vector<Step> steps{{rule}};
    while (grammar_->rules[steps.back().rule].head != grammar_->start) {
      steps.push_back(parents_[grammar_->rules[steps.back().rule].head]);
    }
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  const Rules* grammar_;
  const Shortest* shortest_;
  std::vector<std::uint64_t> lengths_;
  std::vector<Step> parents_;
};

}  // namespace langspan::detail
