#pragma once

#include <langspan/core/config.hpp>
#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/saved_settings.hpp>
#include <langspan/io/models.hpp>

namespace langspan::io {

LANGSPAN_INLINE void save(const std::string& path, const SavedModel& saved) {
  write_file(path, encode_model(saved, codecs()));
}

LANGSPAN_INLINE SavedModel load(const std::string& path) {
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

LANGSPAN_INLINE void require_mergeable(const SavedModel& first, const SavedModel& second) {
  const Codec& codec = detail::codec_for(first.model, codecs());
  if (!codec.holds(second.model)) {
    throw InputError("the models are of different kinds, " + std::string(codec.kind) + " and " +
                     std::string(detail::codec_for(second.model, codecs()).kind));
  }
  if (codec.merge == nullptr) {
    throw InputError("models of kind " + std::string(codec.kind) +
                     " cannot be merged; learn from all the files at once");
  }
  detail::merged_settings(first.input, second.input);
}

LANGSPAN_INLINE SavedModel merge(std::span<const SavedModel> shards) {
  if (shards.empty()) {
    throw InputError("there are no models to merge");
  }
  SavedModel whole = shards.front();
  std::vector<Model> models;
  for (const SavedModel& shard : shards) {
    require_mergeable(whole, shard);
    models.push_back(shard.model);
    whole.input = detail::merged_settings(whole.input, shard.input);
    whole.names.insert(shard.names.begin(), shard.names.end());
  }
  if (models.size() > 1) {
    whole.model = detail::codec_for(whole.model, codecs()).merge(models);
  }
  return whole;
}

LANGSPAN_INLINE std::string merge_note(const Model& merged) {
  const Codec& codec = detail::codec_for(merged, codecs());
  return codec.merge_note != nullptr ? codec.merge_note(merged) : "";
}

LANGSPAN_INLINE Model renamed(const Model& model, const Renaming& renaming) {
  const Codec& codec = detail::codec_for(model, codecs());
  const Json saved = codec.save(model);
  return codec.load(Field(saved), renaming.readable(model.alphabet()));
}

LANGSPAN_INLINE void show(const Model& model, std::string_view format, std::ostream& out) {
  if (format == "text") {
    out << model;
    return;
  }
  const Codec& codec = detail::codec_for(model, codecs());
  if (format == "json") {
    Json description = codec.describe != nullptr ? codec.describe(model) : codec.save(model);
    description.emplace("kind", std::string(codec.kind));
    description["alphabet"] = detail::save_alphabet(model.alphabet());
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
