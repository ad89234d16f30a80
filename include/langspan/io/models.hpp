#pragma once

// Saving, loading, merging and showing models of every kind.

#include <ostream>
#include <span>
#include <string>

#include <langspan/io/codecs.hpp>
#include <langspan/io/model_format.hpp>
#include <langspan/io/output_file.hpp>
#include <langspan/io/renaming.hpp>

namespace langspan::io {

/// Replaces the file at once, or not at all.
void save(const std::string& path, const SavedModel& saved);
SavedModel load(const std::string& path);

/// Throws unless `merge` could take the two together, as far as their kinds and settings tell.
void require_mergeable(const SavedModel& first, const SavedModel& second);
/// The model of all the shards' examples together. Of table columns and names, the first stand.
SavedModel merge(std::span<const SavedModel> shards);
/// What a user should know about a model that `merge` made. Often nothing.
std::string merge_note(const Model& merged);

/// The same model speaking in readable names. It checks strings through a `NamedSource`.
Model renamed(const Model& model, const Renaming& renaming);

/// Writes what was learned as "text", as "json", or in a format of the model's own kind.
void show(const Model& model, std::string_view format, std::ostream& out);

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/models_impl.hpp>
#endif
