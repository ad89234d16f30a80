#pragma once

// Moves a model to a larger alphabet.

#include <utility>
#include <vector>

#include <langspan/constraints/records.hpp>
#include <langspan/selection/detail/model_parts.hpp>

namespace langspan::selection {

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

}  // namespace langspan::selection
