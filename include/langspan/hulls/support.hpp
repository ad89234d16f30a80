#pragma once

// The support hull: a string may have only features that some example has.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/core/config.hpp>
#include <langspan/maps/string_extension.hpp>

namespace langspan {

inline constexpr Limit support_size_limit{
    .what = "features in a support", .most = 20'000'000, .advice = "use a smaller k"};

/// The strings all of whose features are in a set.
class Support final : public Language {
 public:
  /// `features` holds the keys of `Feature`s.
  Support(Alphabet alphabet, AnyFeatureMap map, Interner<std::uint32_t> features);

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  [[nodiscard]] const AnyFeatureMap& map() const { return map_; }
  [[nodiscard]] const Interner<std::uint32_t>& features() const { return features_; }

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  /// The length of the vector of its forbidden features, which is its distance from the hull.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

  /// The labels of the features in the set, sorted.
  [[nodiscard]] std::vector<std::string> allowed() const;

  /// The labels of the map's other features, if it can list them and they are at most `most`.
  [[nodiscard]] std::optional<std::vector<std::string>> forbidden(std::size_t most) const;

  /// Lists the forbidden features or the allowed ones, whichever are fewer.
  LANGSPAN_INLINE void print(std::ostream& out) const override;

 private:
  /// The features that have `length` symbols of the alphabet, between the marks that are set.
  struct Shape {
    std::uint32_t tag;
    std::size_t length;
    bool starts = false;
    bool ends = false;
  };

  static std::vector<Shape> shapes_of(const AnyFeatureMap::Part& part);

  bool list_absent(std::uint32_t part, const Shape& shape, std::size_t most,
                   std::vector<std::string>& labels) const;

  /// For the first `most` forbidden features of the text that `counts`.
  [[nodiscard]] std::vector<Rejection> reasons(
      const Text& text, std::size_t most, const std::function<bool(Feature)>& counts = {}) const;

  [[nodiscard]] bool holds(Feature::Key key) const { return features_.find(key) != no_symbol; }
  [[nodiscard]] std::string label(Feature::Key key) const {
    return map_.label(Feature(key), alphabet_);
  }

  Alphabet alphabet_;
  AnyFeatureMap map_;
  Interner<std::uint32_t> features_;
  std::vector<std::function<bool(WordView)>> tables_;
};

namespace detail {
Support support_of(const Source& examples, const AnyFeatureMap& map);
}  // namespace detail

/// With `StrictlyLocal`, `StrictlyPiecewise` or a `StringExtension`, this is Heinz's learner.
template <Examples Strings = std::initializer_list<std::string_view>>
Support learn_support(Strings&& examples, const AnyFeatureMap& map) {
  return detail::support_of(as_source(examples), map);
}

/// What `learn_support` gives on the examples of both. They must have the same map.
Support join(const Support& left, const Support& right);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/support_impl.hpp>
#endif
