#pragma once

#include <langspan/core/config.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

LANGSPAN_INLINE std::string join_names(std::span<const std::string> names,
                                       std::string_view separator) {
  std::string joined;
  for (const std::string& name : names) {
    joined += &name == names.data() ? "" : separator;
    joined += name;
  }
  return joined;
}

LANGSPAN_INLINE std::string count_label(std::span<const std::string> names,
                                        std::string_view separator) {
  return names.size() == 1 ? "#" + names[0] : "#(" + join_names(names, separator) + ")";
}

LANGSPAN_INLINE std::vector<std::string> display_names(WordView symbols, const Alphabet& alphabet) {
  std::vector<std::string> names;
  for (const Symbol symbol : symbols) {
    if (!is_mark(symbol)) {
      names.push_back(display_name(alphabet.name(symbol)));
    } else if (symbol < first_base_mark) {
      names.push_back('<' + std::to_string(symbol - first_class_mark) + '>');
    } else {
      names.emplace_back(1, mark_letters[symbol - first_base_mark]);
    }
  }
  return names;
}

LANGSPAN_INLINE std::string AnyFeatureMap::label(const Feature& feature,
                                                 const Alphabet& alphabet) const {
  return parts_[feature.part()]->label(display_names(feature.symbols(), alphabet), feature.tag());
}

LANGSPAN_INLINE std::string AnyFeatureMap::kernel_name() const {
  std::vector<std::string> names;
  for (const auto& part : parts_) {
    if (names.emplace_back(part->kernel_name()).empty()) {
      return {};
    }
  }
  return join_names(names, "+");
}

LANGSPAN_INLINE MapTraits AnyFeatureMap::traits() const {
  MapTraits sum{.monotone = true};
  for (const auto& part : parts_) {
    const MapTraits own = part->traits();
    sum.classifies_symbols = sum.classifies_symbols || own.classifies_symbols;
    sum.needs_whole_alphabet = sum.needs_whole_alphabet || own.needs_whole_alphabet;
    sum.monotone = sum.monotone && own.monotone;
  }
  return sum;
}

LANGSPAN_INLINE AnyFeatureMap& AnyFeatureMap::operator+=(AnyFeatureMap other) {
  for (auto& part : other.parts_) {
    parts_.push_back(std::move(part));
  }
  return *this;
}

LANGSPAN_INLINE std::size_t valid_feature_length(std::size_t k) {
  if (k == 0) {
    throw InputError("k must be at least 1");
  }
  feature_length_limit.require(k);
  return k;
}

}  // namespace langspan
