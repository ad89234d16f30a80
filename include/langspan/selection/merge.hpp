#pragma once

// Joins models of the default method that were learned on separate shards.

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <langspan/selection/detail/chooser.hpp>

namespace langspan {

namespace choice {

/// What is known, view by view, of all the examples of a shard, in the merged alphabet.
class ShardGuarantees {
 public:
  ShardGuarantees(const ConstraintModel::Parts& shard, Word renumbered, std::size_t alphabet_size)
      : renumbered_(std::move(renumbered)) {
    for (const Constraints* list : {&shard.constraints, &shard.spares}) {
      for (const auto& [view, rule] : *list) {
        try {
          known_.push_back(read_constraint(moved(view.record(), 1),
                                           moved(rule->record(), view.parts), alphabet_size));
        } catch (const InputError&) {
          continue;  // Its family has no room for the merged alphabet, so nothing will need it.
        }
      }
    }
  }

  /// Weakens or drops each constraint, until it is sure to hold on the shard.
  void limit(Constraints& constraints) const {
    std::vector<std::pair<View, Guarantee>> by_view;
    for (auto& [view, rule] : constraints) {
      auto entry = std::ranges::find(by_view, view, &std::pair<View, Guarantee>::first);
      if (entry == by_view.end()) {
        entry = by_view.emplace(entry, view, under(view));
      }
      rule = rule->within(entry->second);
    }
    std::erase_if(constraints, [](const Constraint& constraint) { return !constraint.rule; });
  }

 private:
  [[nodiscard]] Record moved(Record record, std::size_t parts) const {
    for (Symbol& symbol : record.symbols) {
      symbol = static_cast<Symbol>(renumbered_[symbol / parts] * parts + symbol % parts);
    }
    return record;
  }

  [[nodiscard]] Guarantee under(const View& view) const {
    Guarantee guarantee;
    for (const Constraint& constraint : known_) {
      if (constraint.view == view) {
        guarantee.rules.push_back(constraint.rule);
      }
    }
    for (std::size_t i = 0; i < renumbered_.size() * view.parts; ++i) {
      guarantee.symbols.push_back(
          static_cast<Symbol>(renumbered_[i / view.parts] * view.parts + i % view.parts));
    }
    std::ranges::sort(guarantee.symbols);
    return guarantee;
  }

  Word renumbered_;
  Constraints known_;
};

}  // namespace choice

/// Chooses afresh from the shards' samples, with the lowest of their two shares. If all their
/// distinct examples fit in one sample, the result is what learning on the whole gives. Of a shard
/// that was larger than its sample, only constraints that it had checked are trusted.
inline ConstraintModel merge(std::span<const ConstraintModel> shards,
                             const Progress& progress = {}) {
  if (shards.empty()) {
    throw InputError("there are no models to merge");
  }
  std::vector<choice::Digest> samples;
  double false_reject = 1;
  double noise = 1;
  for (const ConstraintModel& shard : shards) {
    samples.push_back(shard.parts().sample);
    false_reject = std::min(false_reject, shard.parts().false_reject);
    noise = std::min(noise, shard.parts().noise);
  }
  choice::Chooser chooser(
      {.sample = choice::merged(samples), .false_reject = false_reject, .noise = noise}, progress);
  Alphabet alphabet = chooser.sample().alphabet;
  choice::Draws rest;
  for (const ConstraintModel& shard : shards) {
    const choice::Digest& sample = shard.parts().sample;
    const Word renumbered = alphabet.absorb(sample.alphabet);
    const choice::NameHasher hash(sample.alphabet);
    Corpus strings = sample.strings;
    strings.renumber(renumbered);
    for (std::size_t i = 0; i < strings.size(); ++i) {
      const WordView word = sample.strings[i];
      const bool left_out = hash(word) >= chooser.sample().cut && shard.contains(word);
      rest.add(strings[i], left_out ? sample.draws[i] : 0);
    }
    if (!sample.complete()) {
      choice::ShardGuarantees(shard.parts(), renumbered, alphabet.size())
          .limit(chooser.constraints());
    }
  }
  chooser.test_on(rest);
  return std::move(chooser).finish();
}

}  // namespace langspan
