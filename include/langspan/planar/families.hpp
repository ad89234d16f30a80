#pragma once

// Every family that the default method tries, and every kind of rule that a model may hold.

#include <string>
#include <utility>
#include <vector>

#include <langspan/planar/families/alignment.hpp>
#include <langspan/planar/families/alternatives.hpp>
#include <langspan/planar/families/arithmetic.hpp>
#include <langspan/planar/families/automaton.hpp>
#include <langspan/planar/families/between.hpp>
#include <langspan/planar/families/blockers.hpp>
#include <langspan/planar/families/bounds.hpp>
#include <langspan/planar/families/congruences.hpp>
#include <langspan/planar/families/counts.hpp>
#include <langspan/planar/families/ends.hpp>
#include <langspan/planar/families/pairs.hpp>
#include <langspan/planar/families/patterns.hpp>
#include <langspan/planar/families/places.hpp>
#include <langspan/planar/families/runs.hpp>
#include <langspan/planar/families/shape.hpp>
#include <langspan/planar/families/stack.hpp>
#include <langspan/planar/families/subsequences.hpp>
#include <langspan/planar/families/sums.hpp>
#include <langspan/planar/families/triples.hpp>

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
