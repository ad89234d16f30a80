#pragma once

// Saving, loading, merging and showing models of every kind.

#include <ostream>
#include <span>
#include <string>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/codecs.hpp>
#include <langspan/io/model_format.hpp>
#include <langspan/io/output_file.hpp>
#include <langspan/io/renaming.hpp>

namespace langspan::io {

/// Replaces the file at once, or not at all.
inline void save(const std::string& path, const SavedModel& saved) {
  write_file(path, encode_model(saved, codecs()));
}

inline SavedModel load(const std::string& path) {
  const detail::InputFile file(path);
  const std::string text = file.read_all(model_size_limit);
  try {
    return decode_model(text, codecs());
  } catch (const LimitError& error) {
    throw LimitError(file.name() + ": " + error.what());
  } catch (const Error& error) {
    throw InputError(file.name() + ": " + error.what());
  }
}

/// Throws unless `merge` could take the two together, as far as their kinds and settings tell.
inline void require_mergeable(const SavedModel& first, const SavedModel& second) {
  const Codec& codec = detail::codec_for(first.model, codecs());
  if (!codec.holds(second.model)) {
    throw InputError("the models are of different kinds, " + std::string(codec.kind) + " and " +
                     std::string(detail::codec_for(second.model, codecs()).kind));
  }
  if (codec.merge == nullptr) {
    throw InputError("models of kind " + std::string(codec.kind) +
                     " cannot be merged; learn from all the files at once");
  }
  if (first.input.tokens != second.input.tokens) {
    throw InputError(
        "one model reads words and the other characters; learn both with one --tokens");
  }
  if (first.input.keep_empty != second.input.keep_empty) {
    throw InputError("only one of the models was learned with --keep-empty");
  }
  if (first.input.lifecycle != second.input.lifecycle) {
    throw InputError("only one of the models has XES lifecycle transitions in its event names");
  }
}

/// The model of all the shards' examples together. Of table columns and names, the first stand.
inline SavedModel merge(std::span<const SavedModel> shards) {
  if (shards.empty()) {
    throw InputError("there are no models to merge");
  }
  SavedModel whole = shards.front();
  std::vector<Model> models;
  for (const SavedModel& shard : shards) {
    require_mergeable(whole, shard);
    models.push_back(shard.model);
    whole.input.trim &= shard.input.trim;
    whole.input.columns = whole.input.columns ? whole.input.columns : shard.input.columns;
    whole.input.date_order =
        whole.input.date_order ? whole.input.date_order : shard.input.date_order;
    whole.names.insert(shard.names.begin(), shard.names.end());
  }
  if (models.size() > 1) {
    whole.model = detail::codec_for(whole.model, codecs()).merge(models);
  }
  return whole;
}

/// The same model speaking in readable names. It checks strings through a `NamedSource`.
inline Model renamed(const Model& model, const Renaming& renaming) {
  const Codec& codec = detail::codec_for(model, codecs());
  const Json saved = codec.save(model);
  return codec.load(Field(saved), renaming.readable(model.alphabet()));
}

/// Writes what was learned as "text", as "json", or in a format of the model's own kind.
inline void show(const Model& model, std::string_view format, std::ostream& out) {
  if (format == "text") {
    out << model;
    return;
  }
  const Codec& codec = detail::codec_for(model, codecs());
  if (format == "json") {
    Json description = codec.describe != nullptr ? codec.describe(model) : codec.save(model);
    description.emplace("kind", std::string(codec.kind));
    Json& alphabet = description["alphabet"] = Json::array();
    for (Symbol symbol = 0; symbol < model.alphabet().size(); ++symbol) {
      alphabet.push_back(std::string(model.alphabet().name(symbol)));
    }
    out << description.dump(2) << '\n';
  } else if (std::ranges::find(codec.formats, format) != codec.formats.end()) {
    codec.show(model, format, out);
  } else {
    std::string known = "text, json, html (a report)";
    for (const std::string_view other : codec.formats) {
      known += ", " + std::string(other);
    }
    throw InputError("a model of kind " + std::string(codec.kind) + " cannot be shown as " +
                     quote(format) + "; its formats are " + known);
  }
}

}  // namespace langspan::io
