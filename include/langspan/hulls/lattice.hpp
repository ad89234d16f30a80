#pragma once

// The lattice hull: the examples' vectors, and all that whole steps between them reach.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/detail/witnesses.hpp>
#include <langspan/hulls/span.hpp>

namespace langspan {

/// The examples' plane, thinned by congruences such as "the length is even".
class Lattice final : public Language {
 public:
  /// The lattice of the plane's basis strings; `add` does the rest.
  explicit Lattice(Plane plane) : plane_(std::move(plane)) {
    generators_.alphabet = plane_.alphabet();
    for (const WordView word : plane_.definition().basis) {
      insert(word);
    }
  }

  /// Takes a word that lies in the plane.
  void add(WordView word) {
    if (fault(word)) {
      insert(word);
    }
  }

  [[nodiscard]] const Plane& plane() const { return plane_; }
  /// Examples that give the same lattice as all of them.
  [[nodiscard]] const Sample& generators() const { return generators_; }

  /// What the lattice says beyond its plane.
  [[nodiscard]] std::vector<std::string> congruences() const {
    std::vector<std::string> sentences;
    sentences.reserve(congruences_.size());
    for (const algebra::Congruence& congruence : congruences_) {
      sentences.push_back(sentence(congruence));
    }
    return sentences;
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return plane_.alphabet(); }

  void print(std::ostream& out) const override {
    out << "lattice in the " << plane_ << (scale_ == 1 ? "" : wholeness() + '\n');
    for (const std::string& line : congruences()) {
      out << line << '\n';
    }
  }

  [[nodiscard]] bool contains(WordView word) const override {
    return plane_.contains(word) && !fault(word);
  }

  [[nodiscard]] Rejection why_not(WordView word) const override {
    if (!plane_.contains(word)) {
      return plane_.why_not(word);
    }
    const std::size_t broken = fault(word).value_or(congruences_.size());
    return {.rule = broken < congruences_.size() ? sentence(congruences_[broken]) : wholeness()};
  }

 private:
  [[nodiscard]] FeatureVector vector_of(WordView word) const {
    FeatureVector vector;
    plane_.definition().map.features({word, alphabet()}, vector);
    return vector;
  }

  /// The lattice holds `scale_` times each vector, which makes whole numbers of them.
  void insert(WordView word) {
    const FeatureVector vector = vector_of(word);
    const algebra::IntegerVector row = index_.intern_row(vector, Shape::affine);
    const Integer growth = vector.denominator() / gcd(vector.denominator(), scale_);
    lattice_.scale(growth);
    scale_ *= growth;
    lattice_.insert(algebra::combine(scale_ / vector.denominator(), row, 0, {}));
    congruences_ = lattice_.congruences();
    generators_.strings.add(word);
  }

  /// For a word in the plane, the congruence that it breaks; one past the last, if its scaled
  /// vector is not whole.
  [[nodiscard]] std::optional<std::size_t> fault(WordView word) const {
    const FeatureVector vector = vector_of(word);
    FeatureIndex unseen;
    algebra::IntegerVector row;
    index_.find_terms(vector, Shape::affine, unseen, row);
    algebra::normalise(row);
    for (auto& term : row) {
      term.value *= scale_;
      if (!Integer(term.value % vector.denominator()).is_zero()) {
        return congruences_.size();
      }
      term.value /= vector.denominator();
    }
    for (std::size_t i = 0; i < congruences_.size(); ++i) {
      if (!congruences_[i].holds_for(row)) {
        return i;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string wholeness() const {
    return "every feature is a multiple of " + fraction(1, scale_).str();
  }

  [[nodiscard]] std::string sentence(const algebra::Congruence& congruence) const {
    Equation equation{.left = {}, .right = {}, .constant = 0};
    for (const auto& [column, value] : congruence.terms) {
      if (FeatureIndex::is_constant(index_[column])) {
        equation.constant = -value;
      } else {
        (value.sign() > 0 ? equation.left : equation.right)
            .push_back({abs(value), plane_.definition().map.label(index_[column], alphabet())});
      }
    }
    return equation.str() + " (mod " + fraction(congruence.modulus, scale_).str() + ')';
  }

  Plane plane_;
  Sample generators_;
  FeatureIndex index_;
  Integer scale_ = 1;
  algebra::IntegerLattice lattice_;
  std::vector<algebra::Congruence> congruences_;
};

/// Reads the examples twice: once for the plane, and once for the steps within it.
template <Examples Strings, FeatureMap Map>
Lattice learn_lattice(Strings&& examples, Map map) {
  const auto& source = as_source(examples);
  source.expect_rescan();
  Lattice lattice(learn_span(source, std::move(map)));
  source.scan_as(lattice.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    if (chunk.alphabet.size() > lattice.alphabet().size()) {
      throw InputError("the examples changed while they were being read");
    }
    for (const WordView word : chunk.strings) {
      lattice.add(word);
    }
  });
  return lattice;
}

/// The lattice of both sets of examples, which must have been learned with the same map.
template <std::same_as<Lattice> Hull>
Hull join(const Hull& first, const Hull& second) {
  const AnyFeatureMap& map = first.plane().definition().map;
  return learn_lattice(detail::pooled_witnesses(first.generators(), map, second.generators(),
                                                second.plane().definition().map),
                       map);
}

}  // namespace langspan
