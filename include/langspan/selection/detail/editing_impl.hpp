#pragma once

// Correcting and comparing finished models.

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/compiled_model.hpp>
#include <langspan/selection/detail/translation.hpp>
#include <langspan/selection/detail/widening.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan {
namespace selection {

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
