#pragma once

#include <algorithm>
#include <array>

#include <langspan/core/rejection.hpp>
#include <langspan/hulls/detail/plane_columns.hpp>
#include <langspan/hulls/equation.hpp>

namespace langspan::detail {

/// Puts one equation into words.
class EquationWording {
 public:
  /// Refers to the columns.
  explicit EquationWording(const PlaneColumns& plane) : plane_(&plane) {}

  /// How hard a feature is to read.
  [[nodiscard]] std::uint32_t level(algebra::Column column) const {
    return static_cast<std::uint32_t>(plane_->index[column].symbols().size());
  }

  [[nodiscard]] std::uint32_t level(const algebra::IntegerVector& equation) const {
    std::uint32_t highest = 0;
    for (const auto& term : equation) {
      highest = std::max(highest, level(term.column));
    }
    return highest;
  }

  [[nodiscard]] bool is_constant(algebra::Column column) const {
    return FeatureIndex::is_constant(plane_->index[column]);
  }

  [[nodiscard]] bool is_on_left(const algebra::Term<Integer>& term) const {
    return term.value.sign() > 0 && !is_constant(term.column);
  }

  /// Chooses the sign so that the left side is the shorter, or else has the first of the longest
  /// features.
  void orient(algebra::IntegerVector& equation) const {
    std::array<std::size_t, 2> count{};  // of positive and of negative terms
    bool first_is_negative = false;
    std::int64_t longest = -1;
    for (const auto& [column, value] : simplest_first(equation)) {
      if (!is_constant(column)) {
        ++count[value.sign() < 0 ? 1 : 0];
        if (std::exchange(longest, level(column)) < level(column)) {
          first_is_negative = value.sign() < 0;
        }
      }
    }
    const bool by_length = count[0] != count[1] && count[0] != 0 && count[1] != 0;
    if (by_length ? count[1] < count[0] : first_is_negative) {
      for (auto& term : equation) {
        term.value = -term.value;
      }
    }
  }

  [[nodiscard]] Equation spell(const algebra::IntegerVector& terms) const {
    Equation equation;
    for (const auto& term : simplest_first(terms)) {
      if (is_constant(term.column)) {
        equation.constant = -term.value;
      } else {
        (is_on_left(term) ? equation.left : equation.right)
            .push_back({abs(term.value), plane_->label(plane_->index[term.column])});
      }
    }
    return equation;
  }

  /// An equation too long to quote, solved for its first feature.
  [[nodiscard]] Rejection abridged(const algebra::IntegerVector& equation,
                                   const PlaneColumns::Point& point) const {
    const auto& [column, coefficient] = equation[is_constant(equation[0].column) ? 1 : 0];
    const Integer left = abs(coefficient) * algebra::value_at(point.row, column);
    return {
        .rule = plane_->label(plane_->index[column]) + " = a sum of " +
                count_of(equation.size() - 1, "term") + ", too long to read",
        .detail = unequal_sides(left, left - coefficient.sign() * algebra::dot(equation, point.row),
                                abs(coefficient) * point.denominator)};
  }

  /// The equation, spelled as `text`, with the point's value for each side.
  [[nodiscard]] Rejection in_full(const algebra::IntegerVector& equation, const std::string& text,
                                  const PlaneColumns::Point& point) const {
    Integer left;
    Word symbols;
    for (const auto& term : equation) {
      std::ranges::remove_copy_if(plane_->index[term.column].symbols(), std::back_inserter(symbols),
                                  is_mark);
      if (is_on_left(term)) {
        left += term.value * algebra::value_at(point.row, term.column);
      }
    }
    return {
        .rule = text,
        .detail = unequal_sides(left, left - algebra::dot(equation, point.row), point.denominator),
        .symbols = std::move(symbols)};
  }

  /// For a term of the point whose feature the plane never has.
  [[nodiscard]] Rejection absent(const algebra::Term<Integer>& term,
                                 const PlaneColumns::Point& point) const {
    const Feature feature = plane_->feature(term.column, point);
    Rejection reason{.rule = plane_->label(feature) + " = 0",
                     .detail = unequal_sides(term.value, 0, point.denominator)};
    std::ranges::remove_copy_if(feature.symbols(), std::back_inserter(reason.symbols), is_mark);
    return reason;
  }

 private:
  [[nodiscard]] algebra::IntegerVector simplest_first(algebra::IntegerVector terms) const {
    std::ranges::sort(terms, [&](const auto& a, const auto& b) {
      return plane_->order.simpler(plane_->index[a.column], plane_->index[b.column]);
    });
    return terms;
  }

  const PlaneColumns* plane_;
};

}  // namespace langspan::detail
