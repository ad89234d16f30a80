#pragma once

// Version 1 of the model file, for any list of codecs. Every later release must open it.

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <langspan/io/codec.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

inline constexpr unsigned model_version = 1;

inline constexpr Limit model_size_limit{.what = "bytes in a model file",
                                        .most = std::uint64_t{1} << 30U,
                                        .advice = "choose a kernel with fewer features"};
inline constexpr Limit model_nesting_limit{
    .what = "levels of nesting in a model file", .most = 10'000, .advice = "the file is damaged"};

namespace detail {

inline const Codec& codec_for(const Model& model, std::span<const Codec> codecs) {
  const auto found = std::ranges::find_if(codecs, [&](const Codec& c) { return c.holds(model); });
  if (found == codecs.end()) {
    throw Error("this kind of model has no codec; add one to langspan::io::codecs()");
  }
  return *found;
}

inline Json save_settings(const InputSettings& input) {
  Json saved{{"tokens", token_names[static_cast<std::size_t>(input.tokens)]},
             {"trim", input.trim},
             {"keep_empty", input.keep_empty}};
  if (input.columns) {
    saved["columns"] = {{"case", input.columns->case_id},
                        {"event", input.columns->event},
                        {"time", input.columns->time}};
  }
  if (input.date_order) {
    saved["date_order"] = date_order_names[static_cast<std::size_t>(*input.date_order)];
  }
  if (input.lifecycle) {
    saved["lifecycle"] = true;
  }
  return saved;
}

inline InputSettings load_settings(const Field& saved) {
  InputSettings input{.tokens = choose<Tokens>("tokens", saved["tokens"].text(), token_names),
                      .trim = saved["trim"].flag(),
                      .keep_empty = saved["keep_empty"].flag()};
  if (saved.has("columns")) {
    const Field columns = saved["columns"];
    input.columns = {columns["case"].text(), columns["event"].text(), columns["time"].text()};
  }
  if (saved.has("date_order")) {
    input.date_order =
        choose<DateOrder>("date_order", saved["date_order"].text(), date_order_names);
  }
  if (saved.has("lifecycle")) {
    input.lifecycle = saved["lifecycle"].flag();
  }
  return input;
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

/// The text of a model file: one top-level key a line.
inline std::string encode_model(const SavedModel& saved, std::span<const Codec> codecs) {
  const Codec& codec = detail::codec_for(saved.model, codecs);
  Json alphabet = Json::array();
  for (Symbol symbol = 0; symbol < saved.model.alphabet().size(); ++symbol) {
    alphabet.push_back(std::string(saved.model.alphabet().name(symbol)));
  }
  std::string text = R"({"format": "langspan", "version": )" + std::to_string(model_version);
  const auto add = [&](const std::string& key, const Json& value) {
    try {
      text += ",\n\"" + key + "\": " + value.dump();
    } catch (const Json::type_error&) {
      throw InputError("the model cannot be saved, since a name in it is not UTF-8");
    }
  };
  add("kind", std::string(codec.kind));
  add("input", detail::save_settings(saved.input));
  add("alphabet", alphabet);
  if (!saved.names.empty()) {
    Json names = Json::array();
    for (const auto& [id, name] : saved.names) {
      names.push_back(Json::array({id, name}));
    }
    add("names", names);
  }
  add("model", codec.save(saved.model));
  text += "}\n";
  model_size_limit.require(text.size());  // never write what cannot be read back
  return text;
}

inline SavedModel decode_model(std::string_view text, std::span<const Codec> codecs) {
  const Json json = detail::parse_model_file(text);
  const Field file(json, "the file");
  const std::string& kind = file["kind"].text();
  const auto codec = std::ranges::find(codecs, kind, &Codec::kind);
  if (codec == codecs.end()) {
    throw InputError("models of kind " + quote(kind) + " are unknown to this version of langspan");
  }
  try {
    const InputSettings input = detail::load_settings(file["input"]);
    return {
        .model = codec->load(file["model"], detail::load_alphabet(file["alphabet"], input.tokens)),
        .input = input,
        .names = detail::load_names(file)};
  } catch (const InputError& error) {
    throw InputError(std::string("the model is damaged: ") + error.what());
  } catch (const Json::exception& error) {
    throw InputError(std::string("the model is damaged: ") + error.what());
  }
}

}  // namespace langspan::io
