#pragma once

#include <memory>
#include <optional>

#include <langspan/core/detail/lazy.hpp>
#include <langspan/core/language.hpp>
#include <langspan/hulls/detail/plane_distance.hpp>
#include <langspan/hulls/detail/plane_explainer.hpp>

namespace langspan {

/// All that defines a plane, and all that is saved of it.
struct PlaneDefinition {
  AnyFeatureMap map;
  Alphabet alphabet;
  Shape shape = Shape::affine;
  /// Independent strings that span it, and how many examples came before each.
  Corpus basis{};
  std::vector<std::uint64_t> arrivals{};
  std::uint64_t examples = 0;
  /// Independent vectors in place of `basis`, for a plane that strings may not span.
  std::optional<FeatureMatrix> vectors{};
  algebra::PrimeField field{};
};

/// A planar language: the strings whose vectors lie in a plane of feature space. It is immutable
/// and cheap to copy. Its equations are worked out when first needed.
class Plane final : public Language {
 public:
  explicit Plane(PlaneDefinition definition)
      : state_(std::make_shared<const State>(std::move(definition))) {}

  [[nodiscard]] const PlaneDefinition& definition() const { return state_->definition; }
  [[nodiscard]] const Alphabet& alphabet() const override { return definition().alphabet; }

  /// The number of basis strings.
  [[nodiscard]] std::size_t rank() const {
    const auto& vectors = definition().vectors;
    return vectors ? vectors->rows.size() : definition().basis.size();
  }

  /// The R of the paper's Table 2: one less than the rank if the plane is affine.
  [[nodiscard]] std::ptrdiff_t dimension() const {
    return static_cast<std::ptrdiff_t>(rank()) - (definition().shape == Shape::affine ? 1 : 0);
  }

  /// The examples that span the plane, in order of arrival. An intersection has none.
  [[nodiscard]] std::vector<std::string> basis() const {
    return spell_each(definition().basis, alphabet());
  }

  /// The equations with small coefficients, simplest first. With `long_equations`, and the absence
  /// of every feature that no example has, they are the plane.
  [[nodiscard]] const std::vector<Equation>& equations() const {
    return explainer().short_equations();
  }

  /// A plane that its examples have filled seldom has any. They can take seconds to work out.
  [[nodiscard]] std::vector<Equation> long_equations() const {
    return explainer().long_equations();
  }
  [[nodiscard]] std::size_t long_equation_count() const {
    return checker().hard().columns().size();
  }

  /// The equations and the absent features, as `print` lists them.
  [[nodiscard]] std::vector<std::string> rules() const { return explainer().lines(); }

  /// The exact square of the Euclidean distance of a string's vector from the plane.
  template <StringLike String>
  [[nodiscard]] Rational squared_distance(String&& string) const {
    Alphabet extended = alphabet();
    const Word word = encode(string, extended);
    const auto& distance = state_->distance.get(
        [&] { return std::make_unique<const detail::PlaneDistance>(geometry()); });
    return distance.squared(geometry().locate({word, extended}));
  }

  void print(std::ostream& out) const override {
    const std::string kernel = definition().map.kernel_name();
    out << (definition().shape == Shape::affine ? "affine" : "linear") << " plane"
        << (kernel.empty() ? "" : " of " + kernel) << ": dimension " << dimension() << ", rank "
        << rank() << ", over " << count_of(alphabet().size(), "symbol") << '\n';
    if (dimension() < 0) {
      out << "it is empty, and accepts no string\n";
      return;
    }
    const std::vector<std::string> lines = rules();
    for (const std::string& line : lines) {
      out << line << '\n';
    }
    if (lines.empty()) {
      out << "no equations: it accepts every string over these symbols\n";
    }
  }

  [[nodiscard]] bool contains(WordView word) const override { return checker().contains(word); }
  void contains_each(const Corpus& words, std::span<std::uint8_t> accepted) const override {
    checker().contains_each(words, accepted);
  }
  [[nodiscard]] Rejection why_not(WordView word) const override {
    return explainer().why_not(word);
  }

  [[nodiscard]] const detail::PlaneGeometry& geometry() const {
    return state_->geometry.get([&] {
      const PlaneDefinition& plane = definition();
      return std::make_unique<const detail::PlaneGeometry>(
          plane.map, plane.alphabet, plane.shape, plane.vectors ? *plane.vectors : basis_vectors(),
          plane.field);
    });
  }

 private:
  struct State {
    explicit State(PlaneDefinition given) : definition(std::move(given)) {}

    PlaneDefinition definition;
    Lazy<detail::PlaneGeometry> geometry;
    Lazy<detail::PlaneChecker> checker;
    Lazy<detail::PlaneExplainer> explainer;
    Lazy<detail::PlaneDistance> distance;
  };

  [[nodiscard]] FeatureMatrix basis_vectors() const {
    FeatureMatrix matrix;
    FeatureVector vector;
    for (const WordView word : definition().basis) {
      definition().map.features({word, alphabet()}, vector);
      matrix.rows.push_back(matrix.index.intern_row(vector, definition().shape));
    }
    return matrix;
  }

  [[nodiscard]] const detail::PlaneChecker& checker() const {
    return state_->checker.get(
        [&] { return std::make_unique<const detail::PlaneChecker>(geometry()); });
  }

  [[nodiscard]] const detail::PlaneExplainer& explainer() const {
    return state_->explainer.get(
        [&] { return std::make_unique<const detail::PlaneExplainer>(geometry(), checker()); });
  }

  std::shared_ptr<const State> state_;
};

}  // namespace langspan
