#pragma once

// An exact reduction for counting languages such as aᵐe bⁿf cᵐg dⁿ, where rules can be redundant
// only because a run of equal symbols may grow at either end, which no derivation shows.
//
// Suppose that letter counts fix a string (letters.hpp), and that the counts of every string are
// those of the shortest plus a sum of pumps (pump_counts.hpp). Then any rules that reach every such
// sum derive the whole language. For each set of pumps we look for one derivation that holds each
// of them at most once, and no other, and that passes nonterminals which can repeat them.

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/grammar/reduction/detail/pump_counts.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>

namespace langspan::detail {

class PumpSearch {
 public:
  PumpSearch(const Rules& grammar, const Shortest& shortest, const PumpCounts& counts)
      : grammar_(&grammar),
        shortest_(&shortest),
        counts_(&counts),
        by_head_(rules_by_head(grammar)),
        rank_(grammar.nonterminals.size()),
        visited_(rank_.size()),
        repeats_(rank_.size()),
        grounded_(rank_.size()),
        kept_(grammar.rules.size()) {
    for (std::uint32_t rank = 0; const Nonterminal head : shortest.order) {
      rank_[head] = rank++;
    }
    for (Nonterminal head = 0; head < rank_.size(); ++head) {
      for (std::size_t pump = 0; pump < counts.size(); ++pump) {
        repeats_[head] |= cycle(head, PumpSet{1} << pump).empty() ? 0 : PumpSet{1} << pump;
      }
    }
  }

  /// The rules that suffice, or an empty vector.
  std::vector<bool> run() {
    const PumpSet all = counts_->size() == 0 ? 0 : ~PumpSet{0} >> (64 - counts_->size());
    make_plans(0);
    if (plans_[0][grammar_->start].repeats == all) {
      keep_plan(0, all);
      return kept_;
    }
    if (counts_->size() > 4) {  // there is a case for each set of pumps
      return {};
    }
    for (PumpSet held = 1; held <= all; ++held) {
      make_plans(held);
    }
    for (PumpSet wanted = 0; wanted <= all; ++wanted) {
      const auto serves = [&](PumpSet held) {
        const Plan& plan = plans_[held][grammar_->start];
        return plan.rule != none && (held & ~wanted) == 0 && (wanted & ~plan.repeats) == 0;
      };
      PumpSet held = 0;
      while (!serves(held)) {
        if (++held > wanted) {
          return {};
        }
      }
      keep_plan(held, wanted);
    }
    return kept_;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A derivation from some nonterminal that holds a given set of pumps once each.
  struct Plan {
    std::uint32_t rule = none;
    /// The pumps that it can repeat, those repeated at its root, and at how many nodes in all.
    PumpSet repeats = 0;
    PumpSet here = 0;
    std::size_t carriers = 0;
    /// The pumps that each child holds.
    std::vector<PumpSet> shares{};

    void improve(const Plan& other) {
      if (rule == none || std::pair(std::popcount(other.repeats), carriers) >
                              std::pair(std::popcount(repeats), other.carriers)) {
        *this = other;
      }
    }
  };

  /// Whether the rule starts a shortest derivation, in a way that cannot loop.
  [[nodiscard]] bool is_tight(std::uint32_t index) const {
    const Rule& rule = grammar_->rules[index];
    return counts_->added[index] == 0 && std::ranges::all_of(rule.children, [&](Nonterminal child) {
             return rank_[child] < rank_[rule.head];
           });
  }

  /// The rules of a derivation from `head` back to itself that adds just the pump, or none.
  std::vector<std::uint32_t> cycle(Nonterminal head, PumpSet pump) {
    struct Path {
      std::uint32_t rule;
      std::size_t before;
    };
    std::vector<Path> paths;
    for (const std::uint32_t rule : by_head_[head]) {
      if (counts_->added[rule] == pump) {
        paths.push_back({rule, SIZE_MAX});
      }
    }
    ++visit_;
    for (std::size_t next = 0; next < paths.size(); ++next) {
      for (const Nonterminal child : grammar_->rules[paths[next].rule].children) {
        if (child == head) {
          std::vector<std::uint32_t> rules;
          for (std::size_t at = next; at != SIZE_MAX; at = paths[at].before) {
            rules.push_back(paths[at].rule);
          }
          return rules;
        }
        if (rank_[child] < rank_[head] || std::exchange(visited_[child], visit_) == visit_) {
          continue;
        }
        for (const std::uint32_t rule : by_head_[child]) {
          if (is_tight(rule)) {
            paths.push_back({rule, next});
          }
        }
      }
    }
    return {};
  }

  /// The best way for the rule's children to hold the pumps between them.
  [[nodiscard]] Plan share_out(std::uint32_t rule, PumpSet held) const {
    std::vector<Plan> partial(held + 1);
    partial[0].rule = rule;
    for (const Nonterminal child : grammar_->rules[rule].children) {
      std::vector<Plan> longer(held + 1);
      for (PumpSet before = 0; before <= held; ++before) {
        for (PumpSet share = 0; partial[before].rule != none && share <= held; ++share) {
          if (const Plan& below = plans_[share][child];
              below.rule != none && (share & (before | ~held)) == 0) {
            Plan joined = partial[before];
            joined.repeats |= below.repeats;
            joined.carriers += below.carriers;
            joined.shares.push_back(share);
            longer[before | share].improve(joined);
          }
        }
      }
      partial = std::move(longer);
    }
    return partial[held];
  }

  /// The plans for all smaller sets must exist.
  void make_plans(PumpSet held) {
    plans_.emplace_back(rank_.size());
    for (const Nonterminal head : shortest_->order) {
      Plan& best = plans_[held][head];
      for (const std::uint32_t rule : by_head_[head]) {
        const auto added = counts_->added[rule];
        if (!added || (*added & ~held) != 0 || (*added == 0 && !is_tight(rule))) {
          continue;
        }
        const Plan below = share_out(rule, held ^ *added);
        if (below.rule != none) {
          const PumpSet here = repeats_[head];
          best.improve(below);
          best.improve({rule, here, here, 1, below.shares});
          best.improve({rule, below.repeats | here, here, below.carriers + 1, below.shares});
        }
      }
    }
  }

  /// Marks the rules of a plan of the start symbol, and cycles for the pumps that are wanted.
  void keep_plan(PumpSet held, PumpSet wanted) {
    struct Task {
      Nonterminal head;
      PumpSet held;
      PumpSet wanted;
    };
    for (std::vector<Task> todo{{grammar_->start, held, wanted}}; !todo.empty();) {
      Task task = todo.back();
      todo.pop_back();
      if (task.held == 0 && task.wanted == 0 && grounded_[task.head]) {
        continue;
      }
      grounded_[task.head] = grounded_[task.head] || task.held == 0;
      const Plan& plan = plans_[task.held][task.head];
      for (PumpSet left = task.wanted & plan.here; left != 0; left &= left - 1) {
        for (const std::uint32_t rule : cycle(task.head, left & (~left + 1))) {
          kept_[rule] = true;
          grounded_[grammar_->rules[rule].head] =
              grounded_[grammar_->rules[rule].head] || is_tight(rule);
          for (const Nonterminal child : grammar_->rules[rule].children) {
            todo.push_back({child, 0, 0});
          }
        }
      }
      task.wanted &= ~plan.here;
      kept_[plan.rule] = true;
      for (std::size_t at = 0; const Nonterminal child : grammar_->rules[plan.rule].children) {
        const PumpSet share = plan.shares[at++];
        todo.push_back({child, share, task.wanted & plans_[share][child].repeats});
        task.wanted &= ~todo.back().wanted;
      }
    }
  }

  const Rules* grammar_;
  const Shortest* shortest_;
  const PumpCounts* counts_;
  Groups<std::uint32_t> by_head_;
  std::vector<std::uint32_t> rank_;
  std::vector<std::size_t> visited_;
  std::size_t visit_ = 0;
  /// The pumps for which each nonterminal has a cycle.
  std::vector<PumpSet> repeats_;
  /// By the set held, then by nonterminal.
  std::vector<std::vector<Plan>> plans_;
  /// The nonterminals whose shortest yield the kept rules derive.
  std::vector<bool> grounded_;
  std::vector<bool> kept_;
};

/// Keeps only the rules that the argument above needs, if it applies to this trimmed grammar.
/// Returns whether the language is then all the letter automaton's strings whose counts lie in one
/// plane, which makes it substitutable in every dimension.
inline bool keep_only_pumps(Rules& grammar) {
  const Letters letters(grammar);
  if (grammar.rules.empty() || letters.count > 64 || !counts_fix_order(grammar, letters)) {
    return false;
  }
  const Shortest shortest(grammar);
  if (std::ranges::max(shortest.rule_length) > 1'000'000) {  // keeps products of counts in range
    return false;
  }
  const PumpCounts counts(grammar, letters, shortest);
  std::vector<bool> kept;
  if (counts.explained) {
    kept = PumpSearch(grammar, shortest, counts).run();
  }
  if (kept.empty()) {
    return false;
  }
  for (std::size_t rule = 0; rule < kept.size(); ++rule) {
    kept[rule] = kept[rule] || letters.is_list[grammar.rules[rule].head];
  }
  keep_rules(grammar, kept);
  simplify(grammar);
  return counts.fills_plane;
}

}  // namespace langspan::detail
