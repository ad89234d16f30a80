#pragma once

#include <algorithm>

#include <langspan/core/config.hpp>
#include <langspan/io/detail/checksum.hpp>
#include <langspan/io/detail/saved_settings.hpp>
#include <langspan/io/model_format.hpp>

namespace langspan::io {
namespace detail {

LANGSPAN_INLINE const Codec& codec_for(const Model& model, std::span<const Codec> codecs) {
  const auto found = std::ranges::find_if(codecs, [&](const Codec& c) { return c.holds(model); });
  if (found == codecs.end()) {
    throw Error("this kind of model has no codec; add one to langspan::io::codecs()");
  }
  return *found;
}

LANGSPAN_INLINE const Codec& codec_named(const std::string& kind, std::span<const Codec> codecs) {
  const auto found = std::ranges::find(codecs, kind, &Codec::kind);
  if (found == codecs.end()) {
    throw InputError("models of kind " + quote(kind) + " are unknown to this version of langspan");
  }
  return *found;
}

LANGSPAN_INLINE Json save_alphabet(const Alphabet& alphabet) {
  Json names = Json::array();
  for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
    names.push_back(std::string(alphabet.name(symbol)));
  }
  return names;
}

inline Alphabet load_alphabet(const Field& saved, Tokens tokens) {
  Alphabet alphabet(tokens);
  for (const Field& name : saved.items()) {
    const std::size_t next = alphabet.size();
    name.require(alphabet.intern(name.text()) == next, "lists a symbol twice");
  }
  return alphabet;
}

inline Names load_names(const Field& file) {
  Names names;
  for (const Field& entry : file.has("names") ? file["names"].items() : std::vector<Field>{}) {
    const auto pair = entry.items(2);
    names.emplace(pair[0].text(), pair[1].text());
  }
  return names;
}

LANGSPAN_INLINE Json save_nested(const Model& model, std::span<const Codec> codecs) {
  const Codec& codec = codec_for(model, codecs);
  return {{"kind", std::string(codec.kind)},
          {"tokens", token_names[static_cast<std::size_t>(model.alphabet().tokens())]},
          {"alphabet", save_alphabet(model.alphabet())},
          {"model", codec.save(model)}};
}

LANGSPAN_INLINE Model load_nested(const Field& saved, std::span<const Codec> codecs) {
  const auto tokens = choose<Tokens>("tokens", saved["tokens"].text(), token_names);
  return codec_named(saved["kind"].text(), codecs)
      .load(saved["model"], load_alphabet(saved["alphabet"], tokens));
}

/// The parser itself does not recurse, but a codec may.
inline void require_shallow(std::string_view text) {
  std::int64_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"') {
      in_string = !in_string;
    } else if (in_string) {
      at += byte == '\\' ? 1 : 0;
    } else if (byte == '[' || byte == '{') {
      model_nesting_limit.require(static_cast<std::uint64_t>(++depth));
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    }
  }
}

inline Json parse_model_file(std::string_view text) {
  require_shallow(text);
  Json file = Json::parse(text, nullptr, false);
  if (file.is_discarded() && text.starts_with('{')) {
    throw InputError("the model is damaged or truncated: it is not valid JSON");
  }
  if (!file.contains("format") || file["format"] != "langspan") {
    throw InputError(text.empty() ? "the model file is empty" : "this is not a langspan model");
  }
  if (const auto version = Field(file)["version"].whole(1); version > model_version) {
    throw InputError("the model has format version " + std::to_string(version) +
                     ", which needs a newer langspan");
  }
  return file;
}

}  // namespace detail

LANGSPAN_INLINE std::string encode_model(const SavedModel& saved, std::span<const Codec> codecs) {
  const Codec& codec = detail::codec_for(saved.model, codecs);
  Json file{{"format", "langspan"}, {"version", model_version}};
  std::string text = R"({"format": "langspan", "version": )" + std::to_string(model_version);
  const auto add = [&](const std::string& key, Json value) {
    try {
      text += ",\n\"" + key + "\": " + value.dump();
    } catch (const Json::type_error&) {
      throw InputError("the model cannot be saved, since a name in it is not UTF-8");
    }
    file[key] = std::move(value);
  };
  add("kind", std::string(codec.kind));
  add("input", detail::save_settings(saved.input));
  add("alphabet", detail::save_alphabet(saved.model.alphabet()));
  if (!saved.names.empty()) {
    Json names = Json::array();
    for (const auto& [id, name] : saved.names) {
      names.push_back(Json::array({id, name}));
    }
    add("names", names);
  }
  add("model", codec.save(saved.model));
  add("checksum", detail::checksum_of(file));
  text += "}\n";
  model_size_limit.require(text.size());  // never write what cannot be read back
  return text;
}

LANGSPAN_INLINE SavedModel decode_model(std::string_view text, std::span<const Codec> codecs) {
  const Json json = detail::parse_model_file(text);
  const Field file(json, "the file", Field(json)["version"].whole<unsigned>());
  const Codec& codec = detail::codec_named(file["kind"].text(), codecs);
  try {
    const InputSettings input = detail::load_settings(file["input"]);
    SavedModel saved{
        .model = codec.load(file["model"], detail::load_alphabet(file["alphabet"], input.tokens)),
        .input = input,
        .names = detail::load_names(file)};
    for (const Field& name :
         file.version() == 1 ? file["alphabet"].items() : std::vector<Field>{}) {
      saved.input.whole_words |= name.text().find_first_of(":/", 1) != std::string::npos;
    }
    // Last, since any other complaint says more about the damage.
    if ((file.version() > 1 || file.has("checksum")) &&
        file["checksum"].text() != detail::checksum_of(json)) {
      throw InputError("its checksum does not fit; to change a model, use `langspan edit`");
    }
    return saved;
  } catch (const InputError& error) {
    throw InputError(std::string("the model is damaged: ") + error.what());
  } catch (const Json::exception& error) {
    throw InputError(std::string("the model is damaged: ") + error.what());
  }
}

LANGSPAN_INLINE std::string with_new_checksum(std::string_view text) {
  Json file = detail::parse_model_file(text);
  file["checksum"] = detail::checksum_of(file);
  return file.dump();
}

}  // namespace langspan::io
