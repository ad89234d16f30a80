#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/maps/detail/counter.hpp>
#include <langspan/maps/feature_vector.hpp>

namespace langspan {

/// Sends a string to a vector of rationals. It is called from several threads at once.
template <class Map>
concept FeatureMap =
    std::copy_constructible<Map> &&
    requires(const Map& map, const Text& text, FeatureVector& out) { map.features(text, out); };

/// Writes its features in its own notation, given their symbols' names as they should appear.
template <class Map>
concept Labelled = requires(const Map& map, std::span<const std::string> names, std::uint32_t tag) {
  { map.label(names, tag) } -> std::convertible_to<std::string>;
};

/// Has a spelling that `parse_feature_map` reads, and so can be saved.
template <class Map>
concept Registered = requires(const Map& map) {
  { map.kernel_name() } -> std::convertible_to<std::string>;
};

/// Has a feature for each word of length `word_lengths()[t]`, with tag t, and no others. That lets
/// a plane list the features that never occur.
template <class Map>
concept IndexedByWords = requires(const Map& map) {
  { map.word_lengths() } -> std::convertible_to<std::vector<std::size_t>>;
};

template <class Map>
concept DenselyCounted = requires(const Map& map, std::size_t alphabet_size) {
  { map.dense_counters(alphabet_size) } -> std::same_as<DenseCounters>;
};

/// What a hull may assume of a map. A map states it in a member `traits()`.
struct MapTraits {
  /// The map judges symbols by their names, so a string with a symbol that no example has may be
  /// accepted if no feature holds that symbol. Unless a map says, this is true if its `features`
  /// takes a `Text`, and false if it takes a `WordView`.
  bool classifies_symbols = false;
  /// A string's vector depends on which other symbols the alphabet has.
  bool needs_whole_alphabet = false;
  /// No value is negative, and appending a symbol lowers none, save those of features that hold
  /// `end_mark`. That lets a hull reject an unfinished string.
  bool monotone = false;
};

template <class Map>
concept HasTraits = requires(const Map& map) {
  { map.traits() } -> std::same_as<MapTraits>;
};

template <class Map>
concept BlindToNames =
    requires(const Map& map, WordView word, FeatureVector& out) { map.features(word, out); };

std::string join_names(std::span<const std::string> names, std::string_view separator);

/// "#a" for one symbol, "#(a..b)" for several.
std::string count_label(std::span<const std::string> names, std::string_view separator);

std::vector<std::string> display_names(WordView symbols, const Alphabet& alphabet);

/// Any feature map, or several side by side. This is where templates meet run time.
class AnyFeatureMap {
 public:
  class Part {
   public:
    Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    [[nodiscard]] virtual const std::type_info& type() const = 0;
    [[nodiscard]] virtual const void* held() const = 0;
    virtual void features(const Text& text, FeatureVector& out) const = 0;
    [[nodiscard]] virtual std::string label(std::span<const std::string> names,
                                            std::uint32_t tag) const = 0;
    [[nodiscard]] virtual MapTraits traits() const = 0;
    /// The next three are empty if the map does not say.
    [[nodiscard]] virtual std::string kernel_name() const = 0;
    [[nodiscard]] virtual std::vector<std::size_t> word_lengths() const = 0;
    [[nodiscard]] virtual DenseCounters dense_counters(std::size_t alphabet_size) const = 0;
  };

  template <class Map>
    requires(!std::same_as<Map, AnyFeatureMap> && FeatureMap<Map>)
  AnyFeatureMap(Map map) : parts_{std::make_shared<const Holder<Map>>(std::move(map))} {}

  /// Replaces the contents of `out`.
  void features(const Text& text, FeatureVector& out) const {
    out.clear();
    for (std::uint32_t part = 0; part < parts_.size(); ++part) {
      out.begin_part(part);
      parts_[part]->features(text, out);
    }
  }

  [[nodiscard]] std::string label(const Feature& feature, const Alphabet& alphabet) const;

  /// Such as "parikh+subsequence:2"; empty if any part has no name.
  [[nodiscard]] std::string kernel_name() const;

  [[nodiscard]] MapTraits traits() const;

  [[nodiscard]] const std::vector<std::shared_ptr<const Part>>& parts() const { return parts_; }

  /// The map inside a part if it is of that type, else null.
  template <FeatureMap Map>
  static const Map* target(const Part& part) {
    return part.type() == typeid(Map) ? static_cast<const Map*>(part.held()) : nullptr;
  }

  AnyFeatureMap& operator+=(AnyFeatureMap other);

 private:
  template <FeatureMap Map>
  class Holder final : public Part {
   public:
    explicit Holder(Map map) : map_(std::move(map)) {}

    [[nodiscard]] const std::type_info& type() const override { return typeid(Map); }
    [[nodiscard]] const void* held() const override { return &map_; }
    void features(const Text& text, FeatureVector& out) const override { map_.features(text, out); }

    [[nodiscard]] std::string label(std::span<const std::string> names,
                                    std::uint32_t tag) const override {
      if constexpr (Labelled<Map>) {
        return map_.label(names, tag);
      } else {
        return "f" + (tag == 0 ? "" : std::to_string(tag)) + "(" + join_names(names, " ") + ")";
      }
    }

    [[nodiscard]] MapTraits traits() const override {
      if constexpr (HasTraits<Map>) {
        return map_.traits();
      } else {
        return {.classifies_symbols = !BlindToNames<Map>};
      }
    }

    [[nodiscard]] std::string kernel_name() const override {
      if constexpr (Registered<Map>) {
        return map_.kernel_name();
      } else {
        return {};
      }
    }

    [[nodiscard]] std::vector<std::size_t> word_lengths() const override {
      if constexpr (IndexedByWords<Map>) {
        return map_.word_lengths();
      } else {
        return {};
      }
    }

    [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const override {
      if constexpr (DenselyCounted<Map>) {
        return map_.dense_counters(alphabet_size);
      } else {
        return {};
      }
    }

   private:
    Map map_;
  };

  std::vector<std::shared_ptr<const Part>> parts_;
};

/// Two maps side by side, so that their kernels add.
template <FeatureMap Left, FeatureMap Right>
AnyFeatureMap operator+(Left left, Right right) {
  AnyFeatureMap sum(std::move(left));
  sum += AnyFeatureMap(std::move(right));
  return sum;
}

inline constexpr Limit feature_length_limit{
    .what = "k, the length of a feature", .most = 1000, .advice = "use a smaller k"};

/// Checks the k of a feature map.
std::size_t valid_feature_length(std::size_t k);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/feature_map_impl.hpp>
#endif
