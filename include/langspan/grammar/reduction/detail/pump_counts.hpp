#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/grammar/reduction/detail/letters.hpp>
#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

/// A set of pumps, by their numbers.
using PumpSet = std::uint64_t;

/// Explains the letter counts of a trimmed grammar's strings as those of the shortest plus a sum of
/// a few vectors, the *pumps*. Each has an own letter that no other pump has.
class PumpCounts {
 public:
  /// False if some rule adds anything but a sum of pumps to its head's shortest yield.
  bool explained = true;
  /// Whether every string with counts in the pumps' plane has the shortest's plus such a sum.
  bool fills_plane = true;
  /// For each rule that adds no pump twice, those that it adds.
  std::vector<std::optional<PumpSet>> added;

  PumpCounts(const Rules& grammar, const Letters& letters, const Shortest& shortest)
      : grammar_(&grammar),
        letters_(&letters),
        base_(grammar.nonterminals.size(), Counts(letters.count)) {
    for (const Nonterminal head : shortest.order) {
      base_[head] = excess(grammar.rules[shortest.rule[head]]);
    }
    const auto growth = [&](std::uint32_t rule) {
      return shortest.rule_length[rule] - shortest.length[grammar.rules[rule].head];
    };
    const auto grows_less = [&](std::uint32_t a, std::uint32_t b) { return growth(a) < growth(b); };
    for (const std::uint32_t rule : sorted_indices(grammar.rules.size(), grows_less)) {
      if (growth(rule) > 0) {
        consider_pump(excess(grammar.rules[rule]));
      }
    }
    for (std::size_t index = 0; explained && index < grammar.rules.size(); ++index) {
      added.push_back(decompose(excess(grammar.rules[index])));
    }
  }

  [[nodiscard]] std::size_t size() const { return pumps_.size(); }

 private:
  using Counts = std::vector<std::int64_t>;
  struct Pump {
    Counts counts;
    std::size_t own;
  };

  [[nodiscard]] Counts excess(const Rule& rule) const {
    Counts counts(letters_->count);
    for (std::size_t letter = 0; letter < counts.size(); ++letter) {
      counts[letter] = -base_[rule.head][letter];
      for (const Nonterminal child : rule.children) {
        counts[letter] += base_[child][letter];
      }
    }
    for (const Item item : rule.body) {
      if (item.is_terminal()) {
        ++counts[letters_->of_symbol[item.symbol()]];
      }
    }
    return counts;
  }

  void consider_pump(const Counts& counts) {
    if (std::ranges::any_of(counts, [](std::int64_t count) { return count < 0; }) ||
        std::ranges::any_of(pumps_, [&](const Pump& pump) { return counts[pump.own] != 0; })) {
      return;
    }
    // A letter that is once in the pump, and not in the shortest string, counts the pump's uses.
    const auto is_counter = [&](std::size_t letter) {
      return counts[letter] == 1 && base_[grammar_->start][letter] == 0;
    };
    std::optional<std::size_t> own;
    for (std::size_t letter = 0; letter < counts.size(); ++letter) {
      if (counts[letter] > 0 && (!own || is_counter(letter)) &&
          std::ranges::all_of(pumps_, [&](const Pump& pump) { return pump.counts[letter] == 0; })) {
        own = letter;
      }
    }
    if (own) {
      pumps_.push_back({counts, *own});
      fills_plane = fills_plane && is_counter(*own);
    }
  }

  std::optional<PumpSet> decompose(Counts rest) {
    PumpSet once = 0;
    bool twice = false;
    for (std::size_t number = 0; number < pumps_.size(); ++number) {
      const auto& [counts, own] = pumps_[number];
      const std::int64_t times = std::max<std::int64_t>(rest[own] / counts[own], 0);
      for (std::size_t letter = 0; letter < rest.size(); ++letter) {
        rest[letter] -= times * counts[letter];
      }
      once |= times == 1 ? PumpSet{1} << number : 0;
      twice = twice || times > 1;
    }
    explained = std::ranges::all_of(rest, [](std::int64_t count) { return count == 0; });
    return twice ? std::nullopt : std::optional(once);
  }

  const Rules* grammar_;
  const Letters* letters_;
  /// The counts of each nonterminal's shortest yield.
  std::vector<Counts> base_;
  std::vector<Pump> pumps_;
};

}  // namespace langspan::detail
