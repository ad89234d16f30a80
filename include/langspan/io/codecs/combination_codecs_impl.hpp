#pragma once

// The codecs of models that hold other models, and the list of them with lattices and bounds.

#include <concepts>
#include <string_view>
#include <vector>

#include <langspan/combination/combination.hpp>
#include <langspan/combination/detail/part.hpp>
#include <langspan/combination/substitution.hpp>
#include <langspan/core/config.hpp>
#include <langspan/io/codecs.hpp>
#include <langspan/io/codecs/bounds.hpp>
#include <langspan/io/codecs/lattice.hpp>

namespace langspan::io {

inline constexpr Limit combination_depth_limit{
    .what = "levels of intersections, unions and substitutions inside each other",
    .most = 100,
    .advice = "combine the models in fewer steps"};

namespace detail {

/// Counts one level for as long as it lives, since saving and loading recurse.
class NestingLevel {
 public:
  NestingLevel() {
    combination_depth_limit.require(depth() + 1);
    ++depth();
  }
  NestingLevel(const NestingLevel&) = delete;
  NestingLevel& operator=(const NestingLevel&) = delete;
  ~NestingLevel() { --depth(); }

 private:
  static std::size_t& depth() {
    thread_local std::size_t levels = 0;
    return levels;
  }
};

inline Json describe_nested(const Model& model) {
  const Codec& codec = codec_for(model, codecs());
  Json described = codec.describe != nullptr ? codec.describe(model) : codec.save(model);
  described.emplace("kind", std::string(codec.kind));
  described["alphabet"] = save_alphabet(model.alphabet());
  return described;
}

}  // namespace detail

/// A part's symbols are saved as their numbers in the whole, so that readable names reach it.
template <std::derived_from<Combination> Combined>
struct CombinationCodec {
  using Kind = Combined;
  static constexpr std::string_view kind = std::same_as<Combined, Union> ? "union" : "intersection";

  static Json save(const Combined& whole) {
    const detail::NestingLevel level;
    Json parts = Json::array();
    for (const Model& part : whole.parts()) {
      const Codec& codec = detail::codec_for(part, codecs());
      Word symbols(part.alphabet().size());
      for (Symbol symbol = 0; symbol < symbols.size(); ++symbol) {
        symbols[symbol] = whole.alphabet().find(part.alphabet().name(symbol));
      }
      parts.push_back(
          {{"kind", std::string(codec.kind)}, {"symbols", symbols}, {"model", codec.save(part)}});
    }
    return {{"parts", std::move(parts)}};
  }

  static Combined load(const Field& saved, Alphabet alphabet) {
    const detail::NestingLevel level;
    std::vector<Model> parts;
    for (const Field& part : saved["parts"].items()) {
      const Word symbols = part["symbols"].word(alphabet);
      Alphabet own = langspan::detail::select_symbols(alphabet, symbols);
      part["symbols"].require(own.size() == symbols.size(), "lists a symbol twice");
      parts.push_back(load_nested(part, std::move(own)));
    }
    return Combined(parts, std::move(alphabet));
  }

  static Json describe(const Combined& whole) {
    Json parts = Json::array();
    for (const Model& part : whole.parts()) {
      parts.push_back(detail::describe_nested(part));
    }
    return {{"parts", std::move(parts)}};
  }
};

struct SubstitutionCodec {
  using Kind = SubstitutedLanguage;
  static constexpr std::string_view kind = "substitution";

  static Json save(const SubstitutedLanguage& language) {
    const detail::NestingLevel level;
    Json replacements = Json::array();
    for (std::size_t i = 0; i < language.symbols().size(); ++i) {
      const WordView string = language.strings()[i];
      replacements.push_back(
          {{"symbol", language.symbols()[i]}, {"string", Word(string.begin(), string.end())}});
    }
    return {{"replacements", std::move(replacements)}, {"in", save_nested(language.model())}};
  }

  static SubstitutedLanguage load(const Field& saved, Alphabet alphabet) {
    const detail::NestingLevel level;
    Model model = load_nested(saved["in"]);
    Word symbols;
    Corpus strings;
    for (const Field& replacement : saved["replacements"].items()) {
      symbols.push_back(replacement["symbol"].index(model.alphabet().size()));
      strings.add(replacement["string"].word(alphabet));
    }
    return {std::move(model), std::move(alphabet), std::move(symbols), std::move(strings)};
  }

  static Json describe(const SubstitutedLanguage& language) {
    Json replacements = Json::object();
    for (std::size_t i = 0; i < language.symbols().size(); ++i) {
      const std::string symbol(language.model().alphabet().name(language.symbols()[i]));
      replacements[symbol].push_back(language.alphabet().spell(language.strings()[i]));
    }
    return {{"replacements", std::move(replacements)},
            {"in", detail::describe_nested(language.model())}};
  }
};

LANGSPAN_INLINE std::vector<Codec> detail::combination_codecs() {
  return {codec_of<LatticeCodec>(), codec_of<BoundsCodec>(),
          codec_of<CombinationCodec<Intersection>>(), codec_of<CombinationCodec<Union>>(),
          codec_of<SubstitutionCodec>()};
}

}  // namespace langspan::io
