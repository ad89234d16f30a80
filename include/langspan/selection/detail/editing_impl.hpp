#pragma once

// Merging, correcting and comparing finished models.

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/records.hpp>
#include <langspan/selection/detail/compiled_model.hpp>
#include <langspan/selection/detail/widening.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan {
namespace selection {

ConstraintModel learn_from_sample(const ExampleSample& sample, const LearnOptions& options);

/// The parts over an alphabet that holds their own. `reader` is for that alphabet.
inline ModelParts translated(ModelParts parts, Alphabet alphabet, ConstraintReader& reader) {
  const Word renumbered = alphabet.absorb(parts.alphabet);
  for (SupportedConstraint& rule : parts.rules) {
    rule.constraint = reader.translate(rule.constraint, renumbered);
    rule.id.clear();
  }
  const auto moved = [&](Symbol symbol) {
    return symbol == no_symbol ? symbol : renumbered[symbol];
  };
  for (Bigrams& bigrams : parts.bigrams) {
    Bigrams fresh(reader.translate(bigrams.view(), renumbered));
    for (std::size_t i = 0; i < bigrams.size(); ++i) {
      fresh.add(moved(bigrams.pair(i)[0]), moved(bigrams.pair(i)[1]), bigrams.count(i));
    }
    bigrams = std::move(fresh);
  }
  if (parts.examples) {
    parts.examples->draws.strings.renumber(renumbered);
    parts.examples->alphabet = alphabet;
  }
  parts.alphabet = std::move(alphabet);
  return parts;
}

inline Alphabet joint_alphabet(Alphabet first, const Alphabet& second) {
  if (first.tokens() != second.tokens()) {
    throw InputError("cannot merge strings of characters with strings of words");
  }
  first.absorb(second);
  return sorted_alphabet(first);
}

using RuleList = std::vector<SupportedConstraint>;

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

LANGSPAN_INLINE ConstraintModel allow_strings(const ConstraintModel& model, const Sample& strings) {
  // A symbol with a stand-in stays outside the alphabet, where it keeps having one.
  const CompiledModel compiled(model.parts());
  Alphabet wider = model.alphabet();
  Corpus spelled = strings.strings;
  spelled.renumber(wider.absorb(strings.alphabet));
  Alphabet given(model.alphabet().tokens());
  Corpus words;
  for (const WordView word : spelled) {
    const Word read =
        compiled.with_stand_ins({word, wider}).value_or(Word(word.begin(), word.end()));
    for (const Symbol symbol : read) {
      words.add_symbol(given.intern(wider.name(symbol)));
    }
    words.end_word();
  }
  Alphabet alphabet = joint_alphabet(model.alphabet(), given);
  words.renumber(alphabet.absorb(given));
  ConstraintReader reader(alphabet.size());
  ModelParts parts = translated(model.parts(), alphabet, reader);

  const ConstraintModel before(parts);
  Widening widening(parts.constraints(), parts.modes, alphabet.size());
  Draws allowed;
  for (const WordView word : words) {
    allowed.add(word, 1);
    if (!before.contains(word)) {
      widening.admit({word, alphabet});
    }
  }
  const RuleList old = std::exchange(parts.rules, {});
  for (std::size_t i = 0; i < old.size(); ++i) {
    for (const Constraint& successor : widening.successors()[i]) {
      parts.rules.push_back({successor, old[i].support});
    }
  }
  // Learning afresh might make exceptions of the strings, or set them aside.
  parts.repeatable = false;
  for (Bigrams& bigrams : parts.bigrams) {
    bigrams.add(allowed, alphabet);
  }
  return ConstraintModel(std::move(parts));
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

LANGSPAN_INLINE ConstraintModel drop(const ConstraintModel& model,
                                     const std::vector<std::string>& ids) {
  selection::ModelParts parts = model.parts();
  for (const std::string& id : ids) {
    const auto erased = std::erase_if(parts.rules, [&](const auto& rule) { return rule.id == id; });
    const auto place = std::ranges::lower_bound(parts.dropped, id);
    if (place != parts.dropped.end() && *place == id) {
      continue;
    }
    if (erased == 0) {
      throw InputError("the model has no rule with the id " + quote(id) +
                       "; `langspan show MODEL --format json` lists them");
    }
    parts.dropped.insert(place, id);
  }
  return ConstraintModel(std::move(parts));
}

LANGSPAN_INLINE const std::vector<std::string>& dropped_rules(const ConstraintModel& model) {
  return model.parts().dropped;
}

LANGSPAN_INLINE RuleDifference diff(const ConstraintModel& first, const ConstraintModel& second) {
  const auto only_in = [](const ConstraintModel& one, const ConstraintModel& other) {
    std::set<std::pair<std::string, bool>> known;
    for (const RuleSummary& rule : other.rules()) {
      known.emplace(rule.id, rule.mode == 0);
    }
    std::vector<RuleSummary> rules = one.rules();
    std::erase_if(
        rules, [&](const RuleSummary& rule) { return known.contains({rule.id, rule.mode == 0}); });
    return rules;
  };
  return {only_in(first, second), only_in(second, first)};
}

}  // namespace langspan
