#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>
#include <langspan/grammar/reduction/prune.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/sampling/enumerate.hpp>

namespace langspan {
namespace detail {

/// Drops the rules that take part in no derivation of at most `longest` symbols.
inline void drop_rules_of_long_strings(Rules& grammar, std::uint64_t longest) {
  const Shortest shortest(grammar);
  const auto by_head = rules_by_head(grammar);
  std::vector<bool> kept(grammar.rules.size());
  std::vector<bool> done(grammar.nonterminals.size());
  // Dijkstra's algorithm, on the fewest terminals around each nonterminal.
  using Entry = std::pair<std::uint64_t, Nonterminal>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
  for (ready.emplace(0, grammar.start); !ready.empty();) {
    const auto [around, head] = ready.top();
    ready.pop();
    for (const std::uint32_t index :
         done[head] ? std::span<const std::uint32_t>() : by_head[head]) {
      const std::uint64_t length = shortest.rule_length[index];
      if (length != Shortest::never && around + length <= longest) {
        kept[index] = true;
        for (const Nonterminal child : grammar.rules[index].children) {
          ready.emplace(around + length - shortest.length[child], child);
        }
      }
    }
    done[head] = true;
  }
  keep_rules(grammar, kept);
}

/// Counts the short strings of some of the rules, within one budget for all calls.
class StringCounter {
 public:
  explicit StringCounter(const Rules& grammar) : grammar_(&grammar) {}

  /// Nothing once the budget is spent.
  std::optional<std::size_t> operator()(const std::vector<bool>& kept, std::size_t longest) {
    const Progress counting{.report = [this](std::string_view, std::uint64_t done, std::uint64_t) {
      if (spent_ += done == 0 ? 100 + kept_count_ : 1024; spent_ > budget || done > budget / 30) {
        throw Cancelled();
      }
    }};
    kept_count_ = static_cast<std::uint64_t>(std::ranges::count(kept, true)) / 2;
    try {
      const BinaryForm form(*grammar_, kept);
      return Enumerator(form, longest).run(counting).size();
    } catch (const Cancelled&) {
      return std::nullopt;
    } catch (const LimitError&) {
      return std::nullopt;
    }
  }

 private:
  /// In tuples listed: a few seconds.
  static constexpr std::uint64_t budget = 6'000'000;

  const Rules* grammar_;
  std::uint64_t kept_count_ = 0;
  std::uint64_t spent_ = 0;
};

/// Drops rules for as long as the short strings stay the same. Fewer rules can only lose strings,
/// so it is enough to count them.
inline void drop_rules_by_counting(Rules& grammar, std::size_t longest, const Progress& progress) {
  std::vector<bool> kept(grammar.rules.size(), true);
  StringCounter count_strings(grammar);
  // Shorter strings show at little cost whether those asked for would be too many to list.
  double before = 1;
  for (std::size_t length = 1; length < longest; length += 1 + length / 16) {
    const auto found = count_strings(kept, length);
    const double count = std::max(1.0, static_cast<double>(found.value_or(0)));
    if (!found || count * count / std::exchange(before, count) > 200'000) {
      return;
    }
  }
  const auto wanted = count_strings(kept, longest);
  const auto order = least_wanted_first(grammar);
  // Rules go in runs that double while they succeed, since most of a large grammar is needless.
  for (std::size_t next = 0, run = 1; wanted && next < order.size();) {
    progress.step("pruning", next, order.size());
    run = std::min(run, order.size() - next);
    const auto set_run = [&](bool keep) {
      for (std::size_t at = next; at < next + run; ++at) {
        kept[order[at]] = keep;
      }
    };
    set_run(false);
    const auto found = count_strings(kept, longest);
    if (found == wanted) {
      next += std::exchange(run, 2 * run);
      continue;
    }
    set_run(true);
    if (!found) {
      break;
    }
    next += run == 1 ? 1 : 0;
    run = std::max<std::size_t>(run / 2, 1);
  }
  keep_rules(grammar, kept);
}

}  // namespace detail

LANGSPAN_INLINE Mcfg prune(const Mcfg& grammar, std::size_t longest, const Progress& progress) {
  const ReduceOptions thorough{.effort = 10 * ReduceOptions().effort, .progress = progress};
  Rules rules = grammar.rules();
  detail::drop_rules_of_long_strings(rules, longest);
  detail::trim(rules);
  detail::drop_rules_by_counting(rules, longest, progress);
  Caveats caveats = grammar.caveats();
  caveats.pruned_to = std::min(longest, caveats.pruned_to.value_or(longest));
  return Mcfg(reduce(std::move(rules), thorough), std::move(caveats));
}

}  // namespace langspan
