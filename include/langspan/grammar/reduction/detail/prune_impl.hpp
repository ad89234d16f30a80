#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>
#include <langspan/grammar/reduction/prune.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/sampling/enumerate.hpp>

namespace langspan {

LANGSPAN_INLINE Mcfg prune(const Mcfg& grammar, std::size_t longest, const Progress& progress) {
  prune_limit.require(grammar.rule_count());
  Rules rules = grammar.rules();
  std::vector<bool> kept(rules.rules.size(), true);
  // Fewer rules can only lose strings, so it is enough to count them.
  const auto count_strings = [&] {
    const detail::BinaryForm form(rules, kept);
    return detail::Enumerator(form, longest).run({.stop = progress.stop}).size();
  };
  const std::size_t wanted = count_strings();
  const auto order = detail::least_wanted_first(rules);
  // Rules go in runs that double while they succeed, since most of a large grammar is needless.
  for (std::size_t next = 0, run = 1; next < order.size();) {
    progress.step("pruning", next, order.size());
    run = std::min(run, order.size() - next);
    const auto set_run = [&](bool keep) {
      for (std::size_t at = next; at < next + run; ++at) {
        kept[order[at]] = keep;
      }
    };
    set_run(false);
    if (count_strings() == wanted) {
      next += std::exchange(run, 2 * run);
    } else {
      set_run(true);
      next += run == 1 ? 1 : 0;
      run = std::max<std::size_t>(run / 2, 1);
    }
  }
  detail::keep_rules(rules, kept);
  Caveats caveats = grammar.caveats();
  caveats.pruned_to = std::min(longest, caveats.pruned_to.value_or(longest));
  return Mcfg(reduce(std::move(rules), {.progress = progress}), std::move(caveats));
}

}  // namespace langspan
