#pragma once

#include <vector>

#include <langspan/algebra/echelon.hpp>

namespace langspan::algebra {

/// A quick test against `Echelon::random_equation`. A vector that fails is certainly outside the
/// span modulo the prime; one that passes is very probably inside.
class Probe {
 public:
  Probe() = default;
  explicit Probe(const Echelon& echelon)
      : field_(echelon.field()), equation_(echelon.random_equation()) {}
  /// From such an equation, by column.
  Probe(PrimeField field, std::vector<Residue> equation)
      : field_(field), equation_(std::move(equation)) {}

  [[nodiscard]] bool passes(const IntegerVector& vector) const { return value(vector) == 0; }

  [[nodiscard]] Residue value(const IntegerVector& vector) const {
    std::uint64_t sum = 0;
    for (const auto& [column, entry] : vector) {
      const Residue coefficient =
          column < equation_.size() ? equation_[column] : arbitrary_residue(column, field_);
      sum = field_.accumulate(sum, field_.residue(entry), coefficient);
    }
    return field_.reduce(sum);
  }

 private:
  PrimeField field_;
  std::vector<Residue> equation_;
};

}  // namespace langspan::algebra
