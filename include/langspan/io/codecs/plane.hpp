#pragma once

#include <langspan/hulls/plane_operations.hpp>
#include <langspan/io/codecs/features.hpp>

namespace langspan::io {

/// A plane is saved as its basis strings, from which its equations follow. One that has none is
/// saved as vectors, whose terms are pairs of a feature and a whole number.
struct PlaneCodec {
  using Kind = Plane;
  static constexpr std::string_view kind = "plane";

  static Json save(const Plane& plane) {
    const PlaneDefinition& definition = plane.definition();
    Json saved{{"kernel", save_map(definition.map)},
               {"affine", definition.shape == Shape::affine},
               {"rank", plane.rank()}};
    if (definition.vectors) {
      saved["vectors"] = save_vectors(*definition.vectors);
      return saved;
    }
    saved["basis"] = save_words(definition.basis);
    saved["arrivals"] = definition.arrivals;
    saved["examples"] = definition.examples;
    return saved;
  }

  static Plane load(const Field& saved, Alphabet alphabet) {
    PlaneDefinition definition{.map = load_map(saved["kernel"]),
                               .alphabet = std::move(alphabet),
                               .shape = saved["affine"].flag() ? Shape::affine : Shape::linear};
    const std::size_t rank = saved["rank"].whole();
    if (saved.has("vectors")) {
      definition.vectors = load_vectors(saved["vectors"].items(rank), definition);
    } else {
      definition.examples = saved["examples"].whole<std::uint64_t>(rank, INT64_MAX);
      for (const Field& word : saved["basis"].items(rank)) {
        definition.basis.add(word.word(definition.alphabet));
      }
      for (const Field& arrival : saved["arrivals"].items(rank)) {
        definition.arrivals.push_back(arrival.whole<std::uint64_t>(0, definition.examples - 1));
      }
    }
    Plane plane(std::move(definition));
    saved["rank"].require(plane.has_full_rank(), "is not the rank of the basis");
    return plane;
  }

  static Plane merge(std::span<const Plane* const> planes) { return join(planes); }

  static Json describe(const Plane& plane) {
    const PlaneDefinition& definition = plane.definition();
    return {{"kernel", definition.map.kernel_name()},
            {"affine", definition.shape == Shape::affine},
            {"rank", plane.rank()},
            {"dimension", plane.dimension()},
            {"examples", definition.examples},
            {"basis", plane.basis()},
            {"equations", plane.rules()},
            {"long_equations", plane.long_equation_count()}};
  }

 private:
  /// The constant of an affine plane is the feature `null`.
  static Json save_vectors(const FeatureMatrix& matrix) {
    Json rows = Json::array();
    for (const algebra::IntegerVector& row : matrix.rows) {
      Json& terms = rows.emplace_back(Json::array());
      for (const auto& [column, value] : row) {
        const Feature feature = matrix.index[column];
        terms.push_back(Json::array(
            {FeatureIndex::is_constant(feature) ? Json() : save_feature(feature), value.str()}));
      }
    }
    return rows;
  }

  static FeatureMatrix load_vectors(const std::vector<Field>& rows, const PlaneDefinition& plane) {
    FeatureMatrix matrix;
    for (const Field& row : rows) {
      algebra::IntegerVector& terms = matrix.rows.emplace_back();
      for (const Field& term : row.items()) {
        const std::vector<Field> pair = term.items(2);
        const bool constant = pair[0].json().is_null() && plane.shape == Shape::affine;
        terms.push_back(
            {constant ? matrix.index.intern(FeatureIndex::constant)
                      : matrix.index.intern(load_feature(pair[0], plane.map, plane.alphabet)),
             parse_integer(pair[1].text())});
      }
      algebra::normalise(terms);
    }
    return matrix;
  }
};

}  // namespace langspan::io
