#pragma once

// SPAN (Clark, Costa Florêncio and Watkins, Algorithm 1): keep each example that lies outside the
// plane of those kept before it.

#include <memory>

#include <langspan/core/check.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/hulls/plane.hpp>

namespace langspan {

struct SpanOptions {
  Shape shape = Shape::affine;
  /// Where elimination starts. It changes the time taken, never the language.
  std::uint32_t prime = algebra::default_prime;
  Progress progress{};
};

namespace detail {
class SpanSieves;
}  // namespace detail

/// Learns a plane from single strings, from whole sources, or both.
class SpanLearner {
 public:
  explicit SpanLearner(AnyFeatureMap map, SpanOptions options = {});
  SpanLearner(const SpanLearner& other);
  SpanLearner(SpanLearner&& other) noexcept;
  SpanLearner& operator=(SpanLearner other) noexcept;
  ~SpanLearner();

  /// Returns whether the plane grew.
  template <StringLike String>
  bool add(String&& string) {
    return add_word(encode(string, alphabet_for(tokens_of<std::remove_cvref_t<String>>())));
  }

  template <Examples Strings>
  void add_all(Strings&& examples) {
    add_source(as_source(examples));
  }

  /// Goes on as if the examples of that plane had come next.
  void add_basis(const PlaneDefinition& other);

  [[nodiscard]] std::size_t rank() const;
  [[nodiscard]] Plane plane() const;

 private:
  Alphabet& alphabet_for(Tokens tokens);
  bool add_word(WordView word);
  void add_source(const Source& source);

  std::unique_ptr<detail::SpanSieves> sieves_;
};

/// The least plane that holds the examples' vectors.
template <Examples Strings = std::initializer_list<std::string_view>, FeatureMap Map>
Plane learn_span(Strings&& examples, Map map, SpanOptions options = {}) {
  SpanLearner learner(std::move(map), std::move(options));
  learner.add_all(examples);
  return learner.plane();
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/span_impl.hpp>
#endif
