#pragma once

// Drops the constraints that catch no word beyond the others.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/constraints/automaton_rule.hpp>
#include <langspan/constraints/maps/places.hpp>
#include <langspan/selection/detail/verdicts.hpp>
#include <langspan/views/classes.hpp>

namespace langspan::selection {

/// How a rule fares when others say the same.
enum class Standing : std::uint8_t {
  /// Stays if those before it leave anything for it to catch.
  major,
  /// Goes if any others together catch all that it does.
  minor,
  /// Like major, but too hard to read to replace a minor one.
  opaque
};

inline Standing standing_of(const Constraint& constraint) {
  const Rule* const rule = constraint.rule.get();
  const auto* classes = dynamic_cast<const ClassView*>(constraint.view.get());
  if (const auto* order = dynamic_cast<const OrderRule*>(rule)) {
    // That a symbol is missing is the plainest reason there is.
    const bool presence =
        order->order().from_start && order->order().bans_end && order->order().triggers.empty();
    return presence || classes != nullptr ? Standing::major : Standing::minor;
  }
  if (const auto* linear = dynamic_cast<const LinearRule*>(rule)) {
    const bool plain = linear->condition().test == Test::equals && !constraint.view;
    if (linear->counts_symbols()) {
      return plain ? Standing::major : Standing::minor;
    }
    return linear->map() == Patterns::map() ? Standing::opaque : Standing::major;
  }
  if (const auto* support = dynamic_cast<const SupportRule*>(rule)) {
    const OccurrenceMap* const map = support->map().get();
    if (const auto* factors = dynamic_cast<const Factors*>(map)) {
      const bool named = classes != nullptr && classes->is_named();
      return factors->k() > 2 ? Standing::opaque : (named ? Standing::major : Standing::minor);
    }
    const bool local =
        dynamic_cast<const Places*>(map) != nullptr || dynamic_cast<const Ends*>(map) != nullptr;
    return local ? Standing::minor : Standing::major;
  }
  return dynamic_cast<const AutomatonRule*>(rule) != nullptr ? Standing::opaque : Standing::major;
}

/// Whether each constraint is needed: some word breaks it and none before it.
inline std::vector<bool> first_catchers(const Constraints& constraints, const Alphabet& alphabet,
                                        const Corpus& words) {
  std::vector<bool> needed(constraints.size());
  for (const std::size_t index : first_broken(constraints, alphabet, words)) {
    if (index != Checker::none) {
      needed[index] = true;
    }
  }
  return needed;
}

/// Keeps the first catchers. Of those, it lets go of each minor one whose words are all caught by
/// plain ones that stay, the least preferred first.
inline Constraints pruned(const Constraints& constraints, const Alphabet& alphabet,
                          const Corpus& words) {
  // Fewer words do not show that other rules catch all that one does.
  constexpr std::size_t fewest_catches = 32;
  std::vector<bool> needed = first_catchers(constraints, alphabet, words);
  Constraints plain;
  std::vector<std::size_t> index_of;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (needed[i] && standing_of(constraints[i]) != Standing::opaque) {
      plain.push_back(constraints[i]);
      index_of.push_back(i);
    }
  }
  const auto catches = catches_of(plain, alphabet, words);
  std::vector<std::size_t> catchers(words.size());
  for (const std::size_t i : catches | std::views::join) {
    ++catchers[i];
  }
  for (std::size_t index = plain.size(); index-- > 0;) {
    if (standing_of(plain[index]) == Standing::minor && catches[index].size() >= fewest_catches &&
        std::ranges::all_of(catches[index], [&](std::size_t i) { return catchers[i] > 1; })) {
      needed[index_of[index]] = false;
      for (const std::size_t i : catches[index]) {
        --catchers[i];
      }
    }
  }
  Constraints kept;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    kept.insert(kept.end(), needed[i] ? 1 : 0, constraints[i]);
  }
  return kept;
}

/// The first catchers, and as many of the others as can be checked at little extra cost. Those
/// step in if a needed one has to be widened.
inline Constraints with_spares(const Constraints& constraints, const Alphabet& alphabet,
                               const Corpus& words) {
  const std::vector<bool> needed = first_catchers(constraints, alphabet, words);
  std::size_t orders = 1024;
  std::size_t counts = 96;
  std::size_t neighbours = 1024;
  Constraints kept;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Rule* const rule = constraints[i].rule.get();
    const auto* linear = dynamic_cast<const LinearRule*>(rule);
    const auto* support = dynamic_cast<const SupportRule*>(rule);
    std::size_t* room = dynamic_cast<const OrderRule*>(rule) != nullptr ? &orders : nullptr;
    room = linear != nullptr && linear->counts_symbols() ? &counts : room;
    room = support != nullptr && support->set().scope.size() == key_header + 1 && rule->can_doom()
               ? &neighbours
               : room;
    const bool spare = !needed[i] && !constraints[i].view && room != nullptr && *room > 0;
    if (spare) {
      --*room;
    }
    if (needed[i] || spare) {
      kept.push_back(constraints[i]);
    }
  }
  return kept;
}

}  // namespace langspan::selection
