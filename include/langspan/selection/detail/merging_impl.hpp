#pragma once

// Merges the models of shards.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/translation.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan {
namespace selection {

ConstraintModel learn_from_sample(const ExampleSample& sample, const LearnOptions& options);

/// The rule of the list from which this one follows, if any.
inline const SupportedConstraint* implying(const RuleList& list, const Constraint& wanted) {
  const auto found = std::ranges::find_if(list, [&](const SupportedConstraint& known) {
    return known.constraint.view == wanted.view &&
           wanted.rule->follows_from(*known.constraint.rule);
  });
  return found == list.end() ? nullptr : &*found;
}

/// Takes from the lists the rules that follow from them all.
inline RuleList take_common(std::span<RuleList> lists) {
  RuleList common;
  for (const RuleList& list : lists) {
    for (const SupportedConstraint& rule : list) {
      std::uint64_t support = 0;
      const bool shared = implying(common, rule.constraint) == nullptr &&
                          std::ranges::all_of(lists, [&](const RuleList& other) {
                            const SupportedConstraint* const twin =
                                implying(other, rule.constraint);
                            support += twin == nullptr ? 0 : twin->support;
                            return twin != nullptr;
                          });
      if (shared) {
        common.push_back({rule.constraint, support});
      }
    }
  }
  for (RuleList& list : lists) {
    std::erase_if(list, [&](const SupportedConstraint& rule) {
      return implying(common, rule.constraint) != nullptr;
    });
  }
  return common;
}

/// One list for each mode, with the common rules and a ban on the symbols that the shard lacked.
inline std::vector<RuleList> alternatives_of(const ModelParts& parts, const Alphabet& own) {
  Word absent;
  for (Symbol symbol = 0; symbol < parts.alphabet.size(); ++symbol) {
    if (own.find(parts.alphabet.name(symbol)) == no_symbol) {
      absent.push_back(symbol);
    }
  }
  std::vector<RuleList> lists(std::max<std::size_t>(parts.modes, 1));
  for (std::size_t mode = 1; mode <= lists.size(); ++mode) {
    for (const RulePtr& rule : OrderRule::make({.from_start = true, .banned = absent})) {
      lists[mode - 1].push_back({{.rule = rule}, parts.report.examples});
    }
    std::ranges::copy_if(parts.rules, std::back_inserter(lists[mode - 1]),
                         [&](const SupportedConstraint& rule) {
                           return rule.constraint.mode == 0 || rule.constraint.mode == mode;
                         });
  }
  return lists;
}

/// Sets the rules to the union of the lists: what they share is common, and the rest are modes.
inline void set_union(ModelParts& whole, std::vector<RuleList> lists) {
  constexpr std::size_t most_modes = 8;
  for (RuleList& list : lists) {
    std::erase_if(list, [&](const SupportedConstraint& rule) {
      return std::ranges::binary_search(whole.dropped, id_of(rule.constraint, whole.alphabet));
    });
  }
  whole.rules = take_common(lists);
  while (lists.size() > most_modes) {
    lists.push_back(take_common(std::span(lists).first(2)));
    lists.erase(lists.begin(), lists.begin() + 2);
  }
  for (SupportedConstraint& rule : whole.rules) {
    rule.constraint.mode = 0;
  }
  whole.modes = std::ranges::any_of(lists, &RuleList::empty) ? 0 : lists.size();
  for (std::size_t mode = 1; mode <= whole.modes; ++mode) {
    for (SupportedConstraint& rule : lists[mode - 1]) {
      rule.constraint.mode = mode;
      whole.rules.push_back(std::move(rule));
    }
  }
}

inline void add_counts(ModelParts& whole, const ModelParts& shard) {
  LearnReport& report = whole.report;
  report.examples += shard.report.examples;
  report.distinct += shard.report.distinct;
  report.held_out += shard.report.held_out;
  report.held_out_rejected += shard.report.held_out_rejected;
  report.models_compared = std::max(report.models_compared, shard.report.models_compared);
  report.set_aside += shard.report.set_aside;
  report.exceptions += shard.report.exceptions;
  std::ranges::copy(shard.exceptions, std::back_inserter(whole.exceptions));
  for (const Bigrams& more : shard.bigrams) {
    auto known = std::ranges::find(whole.bigrams, more.view(), &Bigrams::view);
    known = known == whole.bigrams.end() ? whole.bigrams.emplace(known, more.view()) : known;
    for (std::size_t i = 0; i < more.size(); ++i) {
      known->add(more.pair(i)[0], more.pair(i)[1], more.count(i));
    }
  }
}

}  // namespace selection

LANGSPAN_INLINE ConstraintModel merge(std::span<const ConstraintModel> shards,
                                      const Progress& progress) {
  using namespace selection;  // NOLINT(google-build-using-namespace)
  if (shards.empty()) {
    throw InputError("there are no models to merge");
  }
  ModelParts whole{.alphabet = shards[0].alphabet(), .false_reject = 1, .noise = 1};
  std::vector<ExampleSample> samples;
  std::set<std::string> dropped;
  for (const ConstraintModel& shard : shards) {
    const ModelParts& parts = shard.parts();
    whole.alphabet = joint_alphabet(whole.alphabet, parts.alphabet);
    whole.false_reject = std::min(whole.false_reject, parts.false_reject);
    whole.noise = std::min(whole.noise, parts.noise);
    whole.repeatable = whole.repeatable && parts.repeatable;
    whole.classifier = whole.classifier ? whole.classifier : parts.classifier;
    dropped.insert(parts.dropped.begin(), parts.dropped.end());
    if (parts.examples) {
      samples.push_back(*parts.examples);
    }
  }
  whole.dropped.assign(dropped.begin(), dropped.end());
  if (samples.size() == shards.size()) {
    const ExampleSample& all = whole.examples.emplace(merged(samples));
    if (all.complete() && whole.repeatable) {
      return learn_from_sample(all, {.false_reject = whole.false_reject,
                                     .noise = whole.noise,
                                     .progress = progress,
                                     .keep_examples = true,
                                     .dropped = whole.dropped});
    }
  }
  ConstraintReader reader(whole.alphabet.size());
  std::vector<RuleList> lists;
  for (const ConstraintModel& shard : shards) {
    progress.step("joining the rules", lists.size());
    const ModelParts parts = translated(shard.parts(), whole.alphabet, reader);
    std::ranges::move(alternatives_of(parts, shard.alphabet()), std::back_inserter(lists));
    add_counts(whole, parts);
  }
  whole.report.distinct_is_exact = false;
  set_union(whole, std::move(lists));
  return ConstraintModel(std::move(whole));
}

}  // namespace langspan
