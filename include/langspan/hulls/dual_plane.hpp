#pragma once

#include <functional>

#include <langspan/algebra/gram_schmidt.hpp>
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
    std::size_t done = 0;
    as_source(examples).scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
      wait_for_turn();
      if (alphabet_.size() == 0) {
        alphabet_ = Alphabet(chunk.alphabet.tokens());
      }
      Corpus words = chunk.strings;
      words.renumber(alphabet_.absorb(chunk.alphabet));
      for (const WordView word : words) {
        admit(word);
        progress.step("examples", ++done);
      }
    });
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  [[nodiscard]] std::size_t rank() const { return basis_.size(); }
  [[nodiscard]] std::ptrdiff_t dimension() const {
    return static_cast<std::ptrdiff_t>(rank()) - static_cast<std::ptrdiff_t>(origins());
  }
  [[nodiscard]] std::vector<std::string> basis() const { return spell_each(basis_, alphabet_); }

  template <StringLike String>
  [[nodiscard]] Rational squared_distance(String&& string) const {
    if (dimension() < 0) {
      throw InputError("an empty plane has no distance");
    }
    Alphabet extended = alphabet_;
    const Word word = encode(string, extended);
    return projection_.squared_distance(products({word, extended}));
  }

  [[nodiscard]] bool contains(WordView word) const override {
    return dimension() >= 0 && projection_.squared_distance(products({word, alphabet_})) == 0;
  }

  [[nodiscard]] Rejection why_not(WordView word) const override {
    if (dimension() < 0) {
      return {.rule = "the plane is empty"};
    }
    const Rational distance = projection_.squared_distance(products({word, alphabet_}));
    return {.rule = "squared distance from the plane = 0",
            .detail = detail::unequal_sides(numerator(distance), 0, denominator(distance))};
  }

  void print(std::ostream& out) const override {
    out << "plane of a kernel: dimension " << dimension() << ", rank " << rank()
        << ", spanned by\n";
    for (const std::string& string : basis()) {
      out << quote(string) << '\n';
    }
  }

 private:
  /// An affine plane is measured from its first basis string.
  [[nodiscard]] std::size_t origins() const { return shape_ == Shape::affine ? 1 : 0; }

  bool admit(WordView word) {
    const Text text(word, alphabet_);
    if (rank() >= origins() && !projection_.insert(products(text))) {
      return false;
    }
    basis_.add(word);
    with_origin_.push_back(origins() == 0 ? Rational(0) : kernel_({basis_[0], alphabet_}, text));
    return true;
  }

  [[nodiscard]] algebra::GramSchmidt::Products products(const Text& text) const {
    const auto with = [&](std::size_t i) { return kernel_({basis_[i], text.alphabet()}, text); };
    const Rational own = origins() == 0 ? Rational(0) : with(0);
    const Rational shift = origins() == 0 ? Rational(0) : with_origin_[0] - own;
    algebra::GramSchmidt::Products all;
    for (std::size_t i = origins(); i < rank(); ++i) {
      all.push_back(with(i) - with_origin_[i] + shift);
    }
    all.push_back(kernel_(text, text) - own + shift);
    return all;
  }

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
