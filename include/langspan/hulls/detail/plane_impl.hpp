#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/hulls/detail/plane_checker.hpp>
#include <langspan/hulls/detail/plane_distance.hpp>
#include <langspan/hulls/detail/plane_explainer.hpp>
#include <langspan/hulls/detail/plane_sketch.hpp>
#include <langspan/hulls/detail/rough_distance.hpp>
#include <langspan/hulls/plane.hpp>

namespace langspan {

/// All that follows from a plane's definition, each part worked out when it is first needed.
class Plane::State {
 public:
  using Point = detail::PlaneColumns::Point;

  explicit State(PlaneDefinition given) : definition(std::move(given)) {}

  [[nodiscard]] const detail::PlaneGeometry& geometry() const {
    return geometry_.get([&] {
      return std::make_unique<const detail::PlaneGeometry>(
          definition.map, definition.alphabet, definition.shape,
          definition.vectors ? *definition.vectors : basis_vectors(), definition.field);
    });
  }

  /// Null for most planes.
  [[nodiscard]] const detail::PlaneSketch* sketch() const {
    if (!detail::PlaneSketch::may_pay(definition.basis.size(), definition.examples)) {
      return nullptr;
    }
    const auto& found = sketch_.get([&] {
      auto made = std::make_unique<std::optional<detail::PlaneSketch>>();
      if (!made->emplace(definition.map, definition.alphabet, definition.shape)
               .build(basis_vectors(), definition.field)) {
        made->reset();
      }
      return made;
    });
    return found ? &*found : nullptr;
  }

  [[nodiscard]] const detail::PlaneChecker& checker() const {
    return checker_.get([&] { return std::make_unique<const detail::PlaneChecker>(geometry()); });
  }

  [[nodiscard]] const detail::PlaneExplainer& full_explainer() const {
    return full_explainer_.get([&] {
      return std::make_unique<const detail::PlaneExplainer>(
          geometry(), checker().easy().equations(), checker().hard().columns().size());
    });
  }

  /// With a sketch, it knows only the simplest equations.
  [[nodiscard]] const detail::PlaneExplainer& explainer() const {
    const detail::PlaneSketch* rough = sketch();
    return rough == nullptr ? full_explainer() : sketch_explainer_.get([&] {
      std::vector<algebra::IntegerVector> simple = rough->simple_equations();
      const std::size_t others = rough->index.size() - rough->rows().size() - simple.size();
      return std::make_unique<const detail::PlaneExplainer>(*rough, std::move(simple), others);
    });
  }

  /// The simplest rules that a text outside the plane breaks: at least one.
  [[nodiscard]] std::vector<Rejection> reasons(const Text& text, std::size_t most) const {
    if (const detail::PlaneSketch* rough = sketch()) {
      const Point point = rough->locate(text);
      if (auto found = explainer().broken(point, most); !found.empty()) {
        return found;
      }
      if (const auto column = rough->broken_column(point); column != algebra::no_column) {
        return {{.rule = rough->label(rough->index[column]) +
                         " = a sum of other features, too long to read",
                 .detail = "the left side is " +
                           detail::readable_number(algebra::value_at(point.row, column),
                                                   point.denominator) +
                           " and the right side is not"}};
      }
    }
    const Point point = geometry().locate(text);
    std::vector<Rejection> found = full_explainer().broken(point, most);
    if (found.empty()) {
      const algebra::HardEquations& hard = checker().hard();
      found.push_back(detail::EquationWording(geometry())
                          .abridged(hard.equation(hard.broken_column(point.row)), point));
    }
    return found;
  }

  [[nodiscard]] double rough_distance(const Text& text) const {
    const detail::PlaneSketch* rough = sketch();
    const auto& distance = rough_distance_.get([&] {
      if (rough != nullptr) {
        return std::make_unique<const detail::RoughDistance>(*rough, rough->rows(),
                                                             rough->simple_equations(), false);
      }
      return std::make_unique<const detail::RoughDistance>(geometry(), geometry().space.rows(),
                                                           checker().easy().equations(),
                                                           checker().hard().columns().empty());
    });
    return distance(rough != nullptr ? rough->locate(text) : geometry().locate(text));
  }

  [[nodiscard]] const detail::PlaneDistance& exact_distance() const {
    return exact_distance_.get(
        [&] { return std::make_unique<const detail::PlaneDistance>(geometry()); });
  }

  PlaneDefinition definition;

 private:
  [[nodiscard]] FeatureMatrix basis_vectors() const {
    FeatureMatrix matrix;
    FeatureVector vector;
    for (const WordView word : definition.basis) {
      definition.map.features({word, definition.alphabet}, vector);
      matrix.rows.push_back(matrix.index.intern_row(vector, definition.shape));
    }
    return matrix;
  }

  Lazy<detail::PlaneGeometry> geometry_;
  Lazy<std::optional<detail::PlaneSketch>> sketch_;
  Lazy<detail::PlaneChecker> checker_;
  Lazy<detail::PlaneExplainer> full_explainer_;
  Lazy<detail::PlaneExplainer> sketch_explainer_;
  Lazy<detail::RoughDistance> rough_distance_;
  Lazy<detail::PlaneDistance> exact_distance_;
};

LANGSPAN_INLINE Plane::Plane(PlaneDefinition definition)
    : state_(std::make_shared<const State>(std::move(definition))) {}

LANGSPAN_INLINE const PlaneDefinition& Plane::definition() const { return state_->definition; }
LANGSPAN_INLINE const detail::PlaneGeometry& Plane::geometry() const { return state_->geometry(); }

LANGSPAN_INLINE bool Plane::has_full_rank() const {
  return state_->sketch() != nullptr || geometry().space.rank() == rank();
}

LANGSPAN_INLINE const std::vector<Equation>& Plane::equations() const {
  return state_->full_explainer().short_equations();
}

LANGSPAN_INLINE std::vector<Equation> Plane::long_equations() const {
  const detail::EquationWording wording(geometry());
  const algebra::HardEquations& hard = state_->checker().hard();
  std::vector<Equation> lifted;
  for (const algebra::Column column : hard.columns()) {
    algebra::IntegerVector equation = hard.equation(column);
    wording.orient(equation);
    lifted.push_back(wording.spell(equation));
  }
  return lifted;
}

LANGSPAN_INLINE std::size_t Plane::long_equation_count() const {
  return state_->checker().hard().columns().size();
}

LANGSPAN_INLINE std::vector<std::string> Plane::rules() const {
  return state_->explainer().lines();
}

LANGSPAN_INLINE void Plane::print(std::ostream& out) const {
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

LANGSPAN_INLINE bool Plane::contains(WordView word) const {
  const detail::PlaneSketch* sketch = state_->sketch();
  if (sketch != nullptr && sketch->excludes(sketch->locate({word, alphabet()}))) {
    return false;
  }
  return state_->checker().contains(word);
}

LANGSPAN_INLINE void Plane::contains_each(const Corpus& words,
                                          std::span<std::uint8_t> accepted) const {
  if (state_->sketch() != nullptr) {
    Language::contains_each(words, accepted);
  } else {
    state_->checker().contains_each(words, accepted);
  }
}

LANGSPAN_INLINE Rejection Plane::why_not(WordView word) const {
  return std::move(state_->reasons({word, alphabet()}, 1).front());
}

LANGSPAN_INLINE std::optional<Rejection> Plane::against_unseen(const Text& text) const {
  std::optional<Rejection> reason =
      detail::unplaced_symbol(definition().map, text, alphabet().size());
  if (!reason && !state_->checker().contains(geometry().locate(text))) {
    reason = std::move(state_->reasons(text, 1).front());
  }
  return reason;
}

LANGSPAN_INLINE std::vector<Rejection> Plane::violations(const Text& text) const {
  if (auto unseen = detail::unplaced_symbol(definition().map, text, alphabet().size())) {
    return {std::move(*unseen)};
  }
  return admits(text) ? std::vector<Rejection>{} : state_->reasons(text, SIZE_MAX);
}

LANGSPAN_INLINE std::optional<Rejection> Plane::dead_end(const Text& prefix) const {
  const AnyFeatureMap& map = definition().map;
  if (auto unseen = detail::unplaced_symbol(map, prefix, alphabet().size(), Ending::open)) {
    return unseen;
  }
  const detail::PlaneExplainer& explainer = state_->explainer();
  try {
    auto found = explainer.broken(explainer.columns().locate(prefix), 1, Ending::open);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
  } catch (const InputError&) {
    return std::nullopt;  // a map may refuse a prefix and take the whole
  }
}

LANGSPAN_INLINE double Plane::strangeness(const Text& text) const {
  if (dimension() < 0) {
    return HUGE_VAL;
  }
  return admits(text) ? 0 : detail::rejected_distance([&] { return state_->rough_distance(text); });
}

LANGSPAN_INLINE Rational Plane::squared_distance_of(const Text& text) const {
  return state_->exact_distance().squared(geometry().locate(text));
}

}  // namespace langspan
