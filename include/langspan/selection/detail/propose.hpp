#pragma once

// Runs every family on every view.

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/threads.hpp>
#include <langspan/selection/detail/families.hpp>
#include <langspan/selection/detail/views.hpp>

namespace langspan::choice {

/// Distinct strings, and how often each was drawn.
struct Draws {
  Corpus strings;
  std::vector<std::uint64_t> counts;
  std::uint64_t total = 0;

  void add(WordView word, std::uint64_t count) {
    if (count > 0) {
      strings.add(word);
      counts.push_back(count);
      total += count;
    }
  }
};

struct Proposal {
  View view;
  Ladder ladder;

  [[nodiscard]] Constraints rung(std::size_t index) const {
    Constraints found;
    for (const RulePtr& rule : ladder[index].rules) {
      found.push_back({.view = view, .rule = rule});
    }
    return found;
  }
};

struct Proposals {
  /// In order of preference. The first bans the symbols that the examples lack.
  std::vector<Proposal> all;
  /// The families that the alphabet is too large for.
  std::vector<std::string> skipped;
};

inline Proposal ban_absent_symbols(const Training& whole) {
  Gap gap{.from_start = true};
  for (Symbol symbol = 0; symbol < whole.symbols; ++symbol) {
    gap.banned.insert(gap.banned.end(), whole.support[symbol] == 0 ? 1 : 0, symbol);
  }
  const RulePtr rule = GapRule::make(std::move(gap));
  return {.view = {}, .ladder = firm_offer(rule ? Rules{rule} : Rules{})};
}

/// `budget` is the number of examples that constraints may rest on alone.
inline Proposals propose(const Draws& examples, const Alphabet& alphabet, std::size_t budget,
                         const Progress& progress) {
  std::deque<Evidence> views;
  const Evidence& whole =
      views.emplace_back(View{}, alphabet, examples.strings, examples.counts, budget);
  for (const View& view : further_views(whole)) {
    views.emplace_back(view, alphabet, examples.strings, examples.counts, budget);
  }
  Proposals found{.all = {ban_absent_symbols(whole)}, .skipped = {}};
  std::vector<std::pair<Ladder (*)(const Evidence&), const Evidence*>> jobs;
  for (const Family& family : families()) {
    for (const Evidence& evidence : views) {
      if (std::ranges::count(family.views, evidence.view.kind) == 0) {
        continue;
      }
      if (evidence.symbols <= family.most_symbols) {
        jobs.emplace_back(family.propose, &evidence);
        found.all.push_back({.view = evidence.view, .ladder = {}});
      } else if (&evidence == &whole) {
        found.skipped.emplace_back(family.name);
      }
    }
  }
  parallel_for(jobs.size(), [&](std::size_t job) {
    Progress{.stop = progress.stop}.step("", 0);
    found.all[job + 1].ladder = jobs[job].first(*jobs[job].second);
  });
  return found;
}

}  // namespace langspan::choice
