#pragma once

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/oracles/hypothesis.hpp>
#include <langspan/grammar/reduction/detail/derivable.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan::detail {

/// Tries to do without each rule in turn.
inline Rules keep_needed(Rules grammar, const Hypothesis& hypothesis,
                         const std::vector<Word>& words) {
  std::vector<bool> kept(grammar.rules.size(), true);
  for (const std::uint32_t rule : least_wanted_first(grammar)) {
    kept[rule] = false;
    Rules fewer = grammar;
    keep_rules(fewer, kept);
    kept[rule] = !std::ranges::all_of(words, hypothesis.recognizer(std::move(fewer)));
  }
  keep_rules(grammar, kept);
  return grammar;
}

/// Drops the rules that no known member needs, nor any of some thousands of samples. Those are
/// special cases of other rules in ways that no derivation shows, so `reduce` has to keep them.
inline Rules without_needless_rules(Rules grammar, const Hypothesis& hypothesis,
                                    const Teacher& teacher) {
  constexpr std::size_t most_rules = 1000;
  constexpr std::size_t most_rounds = 50;
  constexpr std::size_t samples = 3000;
  if (grammar.rules.empty() || grammar.rules.size() > most_rules) {
    return grammar;
  }
  std::vector<Word> probes;
  for (std::size_t i = 0; i < teacher.size(); ++i) {
    if (teacher.answer(i)) {
      probes.emplace_back(teacher.word(i).begin(), teacher.word(i).end());
    }
  }
  const Sampler sampler(grammar);
  Random random(teacher.options().seed);
  for (std::size_t i = 0; i < samples; ++i) {
    probes.push_back(sampler(random, sampler.shortest_length() + (i % 4 == 0 ? 50 : 24)));
  }
  sort_by_length(probes);

  // Parsing with many rules is slow, so a probe takes part in the choice only once it has objected.
  const Recognizer whole = hypothesis.recognizer(grammar);
  std::vector<Word> witnesses;
  for (std::size_t round = 0; round < most_rounds; ++round) {
    Progress{.stop = teacher.options().progress.stop}.step("", 0);
    Rules fewer = reduce(keep_needed(grammar, hypothesis, witnesses));
    const Recognizer derives = hypothesis.recognizer(fewer);
    const std::size_t before = witnesses.size();
    for (std::size_t i = 0; i < probes.size() && witnesses.size() < 2 * before + 10; ++i) {
      if (!derives(probes[i]) && whole(probes[i])) {
        witnesses.push_back(probes[i]);
      }
    }
    if (witnesses.size() == before) {
      return fewer;
    }
  }
  return grammar;
}

}  // namespace langspan::detail
