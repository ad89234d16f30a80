#pragma once

// Which points of its plane a lattice holds.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/core/rejection.hpp>
#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/hulls/equation.hpp>

namespace langspan::detail {

inline constexpr Limit lattice_rank_limit{
    .what = "rank of a lattice", .most = 500, .advice = "use a kernel with fewer features"};

/// The greatest common divisor of the rows' constants: the number that 1 has been scaled to.
inline Integer scale_of(const FeatureMatrix& matrix) {
  const algebra::Column constant = matrix.index.find(FeatureIndex::constant);
  Integer scale = 0;
  for (const algebra::IntegerVector& row : matrix.rows) {
    scale = gcd(scale, abs(algebra::value_at(row, constant)));
  }
  if (scale.is_zero()) {
    throw InputError("the lattice has no point");
  }
  return scale;
}

inline void scale_rows(std::vector<algebra::IntegerVector>& rows, const Integer& factor) {
  for (algebra::IntegerVector& row : rows) {
    row = algebra::combine(factor, row, 0, {});
  }
}

/// Adds a string's vector to rows that are all scaled alike, and scales them further if it must.
inline void add_generator(FeatureMatrix& matrix, const FeatureVector& vector) {
  const Integer scale = matrix.rows.empty() ? vector.denominator() : scale_of(matrix);
  const Integer growth = vector.denominator() / gcd(vector.denominator(), scale);
  if (growth != 1) {
    scale_rows(matrix.rows, growth);
  }
  matrix.rows.push_back(algebra::combine(scale * growth / vector.denominator(),
                                         matrix.index.intern_row(vector, Shape::affine), 0, {}));
}

/// Whether every part is known to count, so that no string has a fraction among its features.
inline bool has_whole_values(const AnyFeatureMap& map) {
  return std::ranges::all_of(map.parts(), [](const auto& part) {
    const DenseCounters counters = part->dense_counters(1);
    return !counters.empty() &&
           std::ranges::all_of(counters, [](const auto& counter) { return counter->base() == 1; });
  });
}

class LatticeSteps {
 public:
  /// The basis depends on the lattice alone, and not on the generators or the symbols' numbers.
  LatticeSteps(AnyFeatureMap map, const Alphabet& alphabet, FeatureMatrix generators)
      : map_(std::move(map)), basis_(std::move(generators)) {
    const NameOrder order(alphabet);
    std::vector<algebra::Column> columns = basis_.used_columns();
    std::ranges::sort(
        columns, [&](auto a, auto b) { return order.simpler(basis_.index[a], basis_.index[b]); });
    basis_.arrange(columns);
    divide_by_common_factor();
    scale_ = scale_of(basis_);

    algebra::IntegerLattice lattice;
    for (algebra::IntegerVector& row : std::exchange(basis_.rows, {})) {
      lattice.insert(std::move(row));
      lattice_rank_limit.require(lattice.rows().size());
    }
    for (const auto& [pivot, row] : lattice.rows()) {
      basis_.rows.push_back(row);
    }
    congruences_ = lattice.congruences();
    fills_plane_ = rule_count() == 0 && has_whole_values(map_);
  }

  [[nodiscard]] const FeatureMatrix& basis() const { return basis_; }

  /// The congruences, and if the scale is not 1, one more: that the scaled vector is whole.
  [[nodiscard]] std::size_t rule_count() const {
    return congruences_.size() + (scale_ == 1 ? 0 : 1);
  }

  /// The rules that a text in the plane breaks. If it is not whole, that is the only one.
  [[nodiscard]] std::vector<std::size_t> broken(const Text& text) const {
    if (fills_plane_) {
      return {};
    }
    FeatureVector vector;
    map_.features(text, vector);
    FeatureIndex unseen;
    algebra::IntegerVector row;
    basis_.index.find_terms(vector, Shape::affine, unseen, row);
    algebra::normalise(row);
    if (scale_ != vector.denominator()) {
      for (auto& term : row) {
        term.value *= scale_;
        if (!Integer(term.value % vector.denominator()).is_zero()) {
          return {congruences_.size()};
        }
        term.value /= vector.denominator();
      }
    }

    std::vector<std::size_t> rules;
    for (std::size_t rule = 0; rule < congruences_.size(); ++rule) {
      if (!congruences_[rule].holds_for(row)) {
        rules.push_back(rule);
      }
    }
    return rules;
  }

  [[nodiscard]] Rejection rejection(std::size_t rule, const Alphabet& alphabet) const {
    if (rule == congruences_.size()) {
      return {.rule = "every feature is a multiple of " + readable_number(1, scale_)};
    }
    Rejection reason;
    Equation equation{.left = {}, .right = {}, .constant = 0};
    for (const auto& [column, value] : congruences_[rule].terms) {
      const Feature feature = basis_.index[column];
      if (FeatureIndex::is_constant(feature)) {
        equation.constant = -value;
        continue;
      }
      (value.sign() > 0 ? equation.left : equation.right)
          .push_back({abs(value), map_.label(feature, alphabet)});
      std::ranges::remove_copy_if(feature.symbols(), std::back_inserter(reason.symbols), is_mark);
    }
    reason.rule =
        equation.str() + " (mod " + fraction(congruences_[rule].modulus, scale_).str() + ')';
    return reason;
  }

 private:
  void divide_by_common_factor() {
    Integer common = scale_of(basis_);
    for (const algebra::IntegerVector& row : basis_.rows) {
      for (const auto& term : row) {
        common = common == 1 ? common : gcd(common, abs(term.value));
      }
    }
    for (algebra::IntegerVector& row : basis_.rows) {
      for (auto& term : row) {
        term.value /= common;
      }
    }
  }

  AnyFeatureMap map_;
  /// Each row is `scale_` times a vector, which makes whole numbers of it.
  FeatureMatrix basis_;
  Integer scale_;
  std::vector<algebra::Congruence> congruences_;
  /// Whether every string in the plane is in the lattice.
  bool fills_plane_ = false;
};

}  // namespace langspan::detail
