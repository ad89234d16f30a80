#pragma once

// From the chosen constraints to a model: ids, support, bigrams and exceptions.

#include <algorithm>
#include <string>
#include <utility>

#include <langspan/selection/detail/compiled_model.hpp>
#include <langspan/selection/detail/draft.hpp>
#include <langspan/selection/detail/views/tiers.hpp>

namespace langspan::selection {

/// Those of the whole string, and of each tier on which classes of symbols alternate.
inline void count_bigrams(ModelParts& parts, const Draws& examples) {
  parts.bigrams.emplace_back().add(examples, parts.alphabet);
  if (const Training whole({}, parts.alphabet, examples, 0);
      whole.used.size() > 1 && whole.symbols <= NeighbourCounts::most_symbols) {
    for (const Word& tier : alternating_tiers(whole, NeighbourCounts(whole))) {
      parts.bigrams.emplace_back(ClassView::tier(tier)).add(examples, parts.alphabet);
    }
  }
}

/// Those that the finished rules still reject become exceptions, or with noise, are set aside.
inline void record_odd_examples(ModelParts& parts, const Draws& odd) {
  if (odd.size() == 0) {
    return;
  }
  const CompiledModel rules(parts);
  Interner<Symbol> recorded;
  for (std::size_t i = 0; i < odd.size(); ++i) {
    if (rules.meets_rules(odd.strings[i])) {
      continue;
    }
    (parts.noise > 0 ? parts.report.set_aside : parts.report.exceptions) += odd.counts[i];
    if (parts.noise == 0 && recorded.intern(odd.strings[i]) == parts.exceptions.size()) {
      parts.exceptions.push_back(rules.as_exception(odd.strings[i]));
    }
  }
}

inline ConstraintModel finished_model(const Draft& draft, const OddExamples& odd,
                                      const ExampleSample& sample, const LearnOptions& options,
                                      const LearnReport& report) {
  ModelParts parts{.alphabet = sample.alphabet,
                   .modes = draft.modes.size(),
                   .dropped = options.dropped,
                   .examples = options.keep_examples ? std::optional(sample) : std::nullopt,
                   .repeatable = options.maps.empty() && options.views.empty() &&
                                 options.classes.empty() && options.negative.size() == 0,
                   .false_reject = options.false_reject,
                   .noise = options.noise,
                   .report = report};
  for (const AnyFeatureMap& map : options.maps) {
    if (map.traits().classifies_symbols) {
      parts.classifier = parts.classifier ? *parts.classifier + map : map;
    }
  }
  std::ranges::sort(parts.dropped);
  for (const Constraint& constraint : draft.constraints) {
    std::string id = id_of(constraint, parts.alphabet);
    if (!std::ranges::binary_search(parts.dropped, id)) {
      parts.rules.push_back({.constraint = constraint, .id = std::move(id)});
    }
  }
  Draws ordinary;
  for (std::size_t i = 0; i < sample.draws.size(); ++i) {
    const WordView word = sample.draws.strings[i];
    ordinary.add(word, odd.holds(word) ? 0 : sample.draws.counts[i]);
  }
  count_support(parts, 0, ordinary);
  for (std::size_t mode = 1; mode <= parts.modes; ++mode) {
    count_support(parts, mode, draft.modes[mode - 1]);
  }
  count_bigrams(parts, ordinary);
  record_odd_examples(parts, odd.apart());
  parts.report.set_aside += odd.unlisted();
  return ConstraintModel(std::move(parts));
}

}  // namespace langspan::selection
