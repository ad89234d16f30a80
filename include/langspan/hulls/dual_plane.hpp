#pragma once

#include <functional>

#include <langspan/algebra/gram_schmidt.hpp>
#include <langspan/core/config.hpp>
#include <langspan/hulls/span.hpp>
#include <langspan/maps/kernel.hpp>

namespace langspan {

/// SPAN for a kernel whose features cannot be listed. It works from exact Gram entries alone, so
/// it has distances but no equations, and each string costs about rank² big-integer steps.
class DualPlane final : public Language {
 public:
  template <ExactKernel K>
  explicit DualPlane(K kernel, Shape shape = Shape::affine)
      : kernel_([kernel = std::move(kernel)](const Text& u, const Text& v) {
          return Rational(kernel(u, v));
        }),
        shape_(shape) {}

  /// Returns whether the plane grew.
  template <StringLike String>
  bool add(String&& string) {
    if (alphabet_.size() == 0) {
      alphabet_ = Alphabet(tokens_of<std::remove_cvref_t<String>>());
    }
    const Word word = encode(string, alphabet_);
    return admit(word);
  }

  template <Examples Strings>
  void add_all(Strings&& examples, const Progress& progress = {}) {
    add_source(as_source(examples), progress);
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  [[nodiscard]] std::size_t rank() const { return basis_.size(); }
  [[nodiscard]] std::ptrdiff_t dimension() const {
    return static_cast<std::ptrdiff_t>(rank()) - static_cast<std::ptrdiff_t>(origins());
  }
  [[nodiscard]] std::size_t examples_held() const override { return rank(); }
  [[nodiscard]] std::vector<std::string> basis() const { return spell_each(basis_, alphabet_); }

  template <StringLike String>
  [[nodiscard]] Rational squared_distance(String&& string) const {
    Alphabet extended = alphabet_;
    const Word word = encode(string, extended);
    return squared_distance_of({word, extended});
  }

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  /// The distance from the plane; 0 exactly for accepted strings.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

  LANGSPAN_INLINE void print(std::ostream& out) const override;

 private:
  /// An affine plane is measured from its first basis string.
  [[nodiscard]] std::size_t origins() const { return shape_ == Shape::affine ? 1 : 0; }

  void add_source(const Source& source, const Progress& progress);

  [[nodiscard]] Rational squared_distance_of(const Text& text) const;

  bool admit(WordView word);

  [[nodiscard]] algebra::GramSchmidt::Products products(const Text& text) const;

  std::function<Rational(const Text&, const Text&)> kernel_;
  Shape shape_;
  Alphabet alphabet_;
  Corpus basis_;
  std::vector<Rational> with_origin_;
  algebra::GramSchmidt projection_;
};

/// SPAN by the dual route, for a kernel that is not also a feature map.
template <Examples Strings = std::initializer_list<std::string_view>, ExactKernel K>
  requires(!FeatureMap<K>)
DualPlane learn_span(Strings&& examples, K kernel, const SpanOptions& options = {}) {
  DualPlane plane(std::move(kernel), options.shape);
  plane.add_all(examples, options.progress);
  return plane;
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/dual_plane_impl.hpp>
#endif
