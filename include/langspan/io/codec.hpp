#pragma once

#include <concepts>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/io/field.hpp>

namespace langspan::io {

/// Saves and loads one kind of model. The file holds the alphabet, so a codec writes symbols as
/// their numbers, and `load` must keep the alphabet that it is given. These are optional:
///
///     static Kind merge(std::span<const Kind* const> models);   // two or more
///     static std::string merge_note(const Kind& merged);        // for the user, if not empty
///     static Json describe(const Kind&);                        // for the format "json"
///     static constexpr std::array formats{"bnf", "dot"};        // with:
///     static void show(const Kind&, std::string_view format, std::ostream&);
template <class T>
concept ModelCodec = requires(const typename T::Kind& model, Field saved, Alphabet alphabet) {
  { T::kind } -> std::convertible_to<std::string_view>;
  { T::save(model) } -> std::same_as<Json>;
  { T::load(saved, alphabet) } -> std::same_as<typename T::Kind>;
};

/// Any `ModelCodec`. What it does not offer is null.
struct Codec {
  std::string_view kind;
  bool (*holds)(const Model&) = nullptr;
  Json (*save)(const Model&) = nullptr;
  Model (*load)(const Field&, Alphabet) = nullptr;
  Model (*merge)(std::span<const Model>) = nullptr;
  std::string (*merge_note)(const Model&) = nullptr;
  Json (*describe)(const Model&) = nullptr;
  std::vector<std::string_view> formats{};
  void (*show)(const Model&, std::string_view format, std::ostream&) = nullptr;
};

template <ModelCodec T>
Codec codec_of() {
  using Kind = typename T::Kind;
  Codec codec{.kind = T::kind};
  codec.holds = [](const Model& model) { return model.as<Kind>() != nullptr; };
  codec.save = [](const Model& model) { return T::save(*model.as<Kind>()); };
  // NOLINTNEXTLINE(performance-unnecessary-value-param): most codecs keep the alphabet
  codec.load = [](const Field& saved, Alphabet alphabet) {
    return Model(T::load(saved, std::move(alphabet)));
  };
  if constexpr (requires { &T::merge; }) {
    codec.merge = [](std::span<const Model> models) {
      std::vector<const Kind*> parts;
      for (const Model& model : models) {
        parts.push_back(model.as<Kind>());
      }
      return Model(T::merge(parts));
    };
  }
  if constexpr (requires { &T::merge_note; }) {
    codec.merge_note = [](const Model& model) { return T::merge_note(*model.as<Kind>()); };
  }
  if constexpr (requires { &T::describe; }) {
    codec.describe = [](const Model& model) { return T::describe(*model.as<Kind>()); };
  }
  if constexpr (requires { T::formats; }) {
    codec.formats.assign(T::formats.begin(), T::formats.end());
    codec.show = [](const Model& model, std::string_view format, std::ostream& out) {
      T::show(*model.as<Kind>(), format, out);
    };
  }
  return codec;
}

}  // namespace langspan::io
