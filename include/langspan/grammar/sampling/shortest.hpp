#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan {

/// The shortest derivation from each nonterminal, by Knuth's generalisation of Dijkstra's
/// algorithm.
struct Shortest {
  /// The length of what derives nothing.
  static constexpr std::uint64_t never = UINT64_MAX;

  /// The fewest terminals that each nonterminal derives.
  std::vector<std::uint64_t> length;
  /// The first rule of that derivation. Following these always ends.
  std::vector<std::uint32_t> rule;
  /// The fewest terminals of a derivation that starts with each rule.
  std::vector<std::uint64_t> rule_length;
  /// The nonterminals that derive something, each after the children of its `rule`.
  std::vector<Nonterminal> order;

  /// With `possible_only`, rules of probability 0 count as deriving nothing.
  explicit Shortest(const Rules& grammar, bool possible_only = false)
      : length(grammar.nonterminals.size(), never),
        rule(grammar.nonterminals.size()),
        rule_length(grammar.rules.size(), never) {
    using Entry = std::pair<std::uint64_t, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
    std::vector<std::uint64_t> tentative(length.size(), never);
    const auto relax = [&](std::uint32_t index) {
      if (possible_only && grammar.weighted && grammar.rules[index].probability == 0) {
        return;
      }
      constexpr std::uint64_t ceiling = std::uint64_t{1}
                                        << 40U;  // lengths can double at each level
      std::uint64_t sum = grammar.rules[index].terminal_count();
      for (const Nonterminal child : grammar.rules[index].children) {
        sum = std::min(sum + length[child], ceiling);
      }
      rule_length[index] = sum;
      if (std::uint64_t& best = tentative[grammar.rules[index].head]; sum < best) {
        best = sum;
        ready.emplace(sum, index);
      }
    };
    std::vector<std::size_t> waiting(grammar.rules.size());
    for (std::uint32_t index = 0; index < waiting.size(); ++index) {
      waiting[index] = grammar.rules[index].children.size();
      if (waiting[index] == 0) {
        relax(index);
      }
    }
    const auto uses = detail::rules_by_child(grammar);
    while (!ready.empty()) {
      const auto [sum, index] = ready.top();
      ready.pop();
      const Nonterminal head = grammar.rules[index].head;
      if (length[head] != never) {
        continue;
      }
      length[head] = sum;
      rule[head] = index;
      order.push_back(head);
      for (const std::uint32_t user : uses[head]) {
        if (--waiting[user] == 0) {
          relax(user);
        }
      }
    }
  }
};

}  // namespace langspan
