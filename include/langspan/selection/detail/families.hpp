#pragma once

// Every family that the default method tries, and every kind of rule that a model may hold.

#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/families/alignment.hpp>
#include <langspan/selection/detail/families/alternatives.hpp>
#include <langspan/selection/detail/families/arithmetic.hpp>
#include <langspan/selection/detail/families/automaton.hpp>
#include <langspan/selection/detail/families/between.hpp>
#include <langspan/selection/detail/families/blockers.hpp>
#include <langspan/selection/detail/families/bounds.hpp>
#include <langspan/selection/detail/families/congruences.hpp>
#include <langspan/selection/detail/families/counts.hpp>
#include <langspan/selection/detail/families/ends.hpp>
#include <langspan/selection/detail/families/pairs.hpp>
#include <langspan/selection/detail/families/patterns.hpp>
#include <langspan/selection/detail/families/places.hpp>
#include <langspan/selection/detail/families/runs.hpp>
#include <langspan/selection/detail/families/shape.hpp>
#include <langspan/selection/detail/families/stack.hpp>
#include <langspan/selection/detail/families/subsequences.hpp>
#include <langspan/selection/detail/families/sums.hpp>
#include <langspan/selection/detail/families/triples.hpp>

namespace langspan::choice {

/// In order of preference: a constraint is dropped if those before it catch all that it does.
inline std::vector<Family> families() {
  return {
      alignment_family(),   arithmetic_family(),   shape_family(),        counts_family(),
      congruences_family(), order_family(),        between_family(),      bounds_family(),
      runs_family(),        alternatives_family(), neighbours_family(),   ends_family(),
      sums_family(),        stack_family(),        halves_family(),       blockers_family(),
      triples_family(),     factors_family(),      gapped_family(),       remainders_family(),
      places_family(),      automaton_family(),    subsequences_family(), adjacent_pairs_family(),
  };
}

/// Rebuilds a constraint from its records, or throws an `InputError`.
inline Constraint read_constraint(const Record& view, const Record& rule,
                                  std::size_t alphabet_size) {
  using Reader = RulePtr (*)(RecordReader&);
  const std::vector<std::pair<std::string_view, Reader>> readers{
      {AlignmentRule::kind, AlignmentRule::read}, {ArithmeticRule::kind, ArithmeticRule::read},
      {AutomatonRule::kind, AutomatonRule::read}, {CountRule::kind, CountRule::read},
      {EndsRule::kind, EndsRule::read},           {GapRule::kind, GapRule::read},
      {PairCountRule::kind, PairCountRule::read}, {PatternRule::kind, PatternRule::read},
      {PlaceRule::kind, PlaceRule::read},         {RunRule::kind, RunRule::read},
      {ShapeRule::kind, ShapeRule::read},         {StoreRule::kind, StoreRule::read},
      {TripleRule::kind, TripleRule::read},
  };
  RecordReader view_reader(view, alphabet_size);
  Constraint constraint{.view = View::read(view_reader), .rule = nullptr};
  view_reader.finish();
  for (const auto& [kind, read] : readers) {
    if (kind == rule.kind) {
      RecordReader reader(rule, alphabet_size, constraint.view.parts);
      constraint.rule = read(reader);
      reader.finish();
      return constraint;
    }
  }
  throw InputError("the kind of constraint " + quote(rule.kind) + " is unknown to this version");
}

}  // namespace langspan::choice
