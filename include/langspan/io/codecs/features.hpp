#pragma once

// Feature maps and features, for the codecs of models that hold them.

#include <langspan/io/field.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

namespace langspan::io {

namespace detail {

/// The name, once it is known that loading will be able to read it.
inline Json loadable_name(const std::string& name) {
  try {
    parse_kernel(name);
  } catch (const InputError&) {
    throw InputError(
        "a model with a feature map or kernel of your own cannot be saved, unless that is a map "
        "with a kernel_name() that was given to register_feature_map");
  }
  return name;
}

}  // namespace detail

inline Json save_map(const AnyFeatureMap& map) { return detail::loadable_name(map.kernel_name()); }
inline Json save_kernel(const AnyKernel& kernel) {
  return detail::loadable_name(kernel.kernel_name());
}

inline Json save_words(const Corpus& words) {
  Json saved = Json::array();
  for (const WordView word : words) {
    saved.push_back(Word(word.begin(), word.end()));
  }
  return saved;
}

inline AnyFeatureMap load_map(const Field& saved) { return parse_feature_map(saved.text()); }

/// [part, tag, symbols…], where the marks ^, $ and ? are −1, −2 and −3, and the others follow.
inline Json save_feature(const Feature& feature) {
  Json saved = Json::array({feature.part(), feature.tag()});
  for (const Symbol symbol : feature.symbols()) {
    saved.push_back(std::int64_t{symbol} - (is_mark(symbol) ? no_symbol : 0));
  }
  return saved;
}

/// The key of a feature that the map could have.
inline std::vector<std::uint32_t> load_feature(const Field& saved, const AnyFeatureMap& map,
                                               const Alphabet& alphabet) {
  const std::vector<Field> items = saved.items();
  saved.require(items.size() >= 2, "has a feature without its part and tag");
  std::vector<std::uint32_t> key{items[0].index(map.parts().size()),
                                 items[1].whole<std::uint32_t>()};
  const Symbol last_mark =
      map.parts()[key[0]]->traits().classifies_symbols ? first_class_mark : wildcard;
  for (std::size_t i = 2; i < items.size(); ++i) {
    const auto symbol = items[i].whole<std::int64_t>(
        std::int64_t{last_mark} - no_symbol, static_cast<std::int64_t>(alphabet.size()) - 1);
    key.push_back(static_cast<Symbol>(symbol < 0 ? no_symbol + symbol : symbol));
  }
  const Feature feature(key);
  const std::vector<std::size_t> lengths = map.parts()[feature.part()]->word_lengths();
  saved.require(lengths.empty() || (feature.tag() < lengths.size() &&
                                    lengths[feature.tag()] == feature.symbols().size() &&
                                    std::ranges::none_of(feature.symbols(), is_mark)),
                "has a feature that its kernel lacks");
  return key;
}

}  // namespace langspan::io
