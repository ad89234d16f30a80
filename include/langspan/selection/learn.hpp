#pragma once

// The default method: tries a list of candidates, keeps the constraints that the examples support,
// and intersects them. Its models can be merged and corrected.

#include <span>
#include <string>
#include <vector>

#include <langspan/selection/constraint_model.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan {

namespace selection {
ConstraintModel learn_constraints(const Source& examples, const LearnOptions& options);
ConstraintModel allow_strings(const ConstraintModel& model, const Sample& strings);
}  // namespace selection

/// Learns a language without being told a kernel. The model accepts every example, but for those
/// that `options.noise` lets it set aside, and does not depend on their order.
template <Examples Strings = std::initializer_list<std::string_view>>
ConstraintModel learn(Strings&& examples, const LearnOptions& options = {}) {
  return selection::learn_constraints(as_source(examples), options);
}

/// If every shard kept all its examples, the result is what learning on the whole gives. Otherwise
/// it accepts exactly what some shard accepts, or a little more if there are many.
ConstraintModel merge(std::span<const ConstraintModel> shards, const Progress& progress = {});

/// Widens the rules that the strings break, as little as it can. All that was accepted stays so.
template <Examples Strings = std::initializer_list<std::string_view>>
ConstraintModel allow(const ConstraintModel& model, Strings&& strings) {
  return selection::allow_strings(model, Sample(as_source(strings)));
}

/// Removes the rules with these ids, and keeps them out of later merges.
ConstraintModel drop(const ConstraintModel& model, const std::vector<std::string>& ids);

/// The ids that `drop` was given, for `LearnOptions::dropped`.
const std::vector<std::string>& dropped_rules(const ConstraintModel& model);

RuleDifference diff(const ConstraintModel& first, const ConstraintModel& second);

/// Writes the rules that Declare can express in its `.decl` format, and names the rest in comments.
void write_declare(std::ostream& out, const ConstraintModel& model);

/// Writes the model's automata for Graphviz. It throws if there is none.
void write_dot(std::ostream& out, const ConstraintModel& model);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/selection/detail/candidates_impl.hpp>
#include <langspan/selection/detail/editing_impl.hpp>
#include <langspan/selection/detail/exports_impl.hpp>
#include <langspan/selection/detail/learn_impl.hpp>
#include <langspan/selection/detail/merging_impl.hpp>
#include <langspan/selection/detail/model_impl.hpp>
#endif
