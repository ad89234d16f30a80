#pragma once

#include <langspan/algebra/shorten.hpp>
#include <langspan/core/language.hpp>
#include <langspan/hulls/detail/absent_features.hpp>
#include <langspan/hulls/detail/plane_checker.hpp>
#include <langspan/hulls/equation.hpp>

namespace langspan::detail {

/// Puts a plane, and the ways to miss it, into words.
class PlaneExplainer {
 public:
  /// Refers to both.
  PlaneExplainer(const PlaneGeometry& geometry, const PlaneChecker& checker)
      : geometry_(&geometry), hard_(&checker.hard()) {
    levels_.reserve(geometry.index.size());
    for (std::size_t column = 0; column < geometry.index.size(); ++column) {
      levels_.push_back(static_cast<std::uint32_t>(geometry.index[column].symbols().size()));
    }
    auto shortened = algebra::Shortener(checker.easy().equations(), levels_).run();
    for (algebra::IntegerVector& equation : shortened) {
      orient(equation);
      equations_.push_back(spell(equation));
      texts_.push_back(equations_.back().str());
    }
    short_ = algebra::EquationSet(std::move(shortened));
  }

  [[nodiscard]] const std::vector<Equation>& short_equations() const { return equations_; }

  [[nodiscard]] std::vector<Equation> long_equations() const {
    std::vector<Equation> lifted;
    for (const algebra::Column column : hard_->columns()) {
      algebra::IntegerVector equation = hard_->equation(column);
      orient(equation);
      lifted.push_back(spell(equation));
    }
    return lifted;
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> all;
    std::size_t next = 0;
    const auto add_equations_below = [&](std::size_t length) {
      for (; next < texts_.size() && level(next) < length; ++next) {
        all.push_back(texts_[next]);
      }
    };
    for (auto& [length, text] : AbsentFeatures::describe(*geometry_)) {
      add_equations_below(length);
      all.push_back(std::move(text));
    }
    add_equations_below(SIZE_MAX);
    if (!hard_->columns().empty()) {
      all.push_back(count_of(hard_->columns().size(), "more equation") +
                    ", too long to read: a sign that the examples have not yet filled the plane");
    }
    return all;
  }

  /// The simplest equation that a word outside the plane breaks.
  [[nodiscard]] Rejection why_not(WordView word) const {
    const auto point = geometry_->locate({word, geometry_->alphabet});
    const algebra::Term<Integer>* absent = nullptr;
    const auto feature = [&](const auto& term) { return geometry_->feature(term.column, point); };
    for (const auto& term : point.row) {
      if (geometry_->is_absent(term.column) &&
          (absent == nullptr || geometry_->order.simpler(feature(term), feature(*absent)))) {
        absent = &term;
      }
    }
    const std::size_t broken = short_.first_broken(point.row);
    if (absent != nullptr &&
        (broken == texts_.size() || feature(*absent).symbols().size() <= level(broken))) {
      return {.rule = geometry_->label(feature(*absent)) + " = 0",
              .detail = unequal_sides(absent->value, 0, point.denominator),
              .symbols = {feature(*absent).symbols().begin(), feature(*absent).symbols().end()}};
    }
    if (broken == texts_.size()) {
      return abridged(hard_->equation(hard_->broken_column(point.row)), point);
    }
    const algebra::IntegerVector& equation = short_.equations()[broken];
    if (texts_[broken].size() > longest_reason) {
      return abridged(equation, point);
    }
    Integer left;
    Word symbols;
    for (const auto& term : equation) {
      std::ranges::copy(feature(term).symbols(), std::back_inserter(symbols));
      if (is_on_left(term)) {
        left += term.value * algebra::value_at(point.row, term.column);
      }
    }
    return {
        .rule = texts_[broken],
        .detail = unequal_sides(left, left - algebra::dot(equation, point.row), point.denominator),
        .symbols = std::move(symbols)};
  }

 private:
  static constexpr std::size_t longest_reason = 400;

  [[nodiscard]] std::size_t level(std::size_t equation) const {
    std::uint32_t highest = 0;
    for (const auto& term : short_.equations()[equation]) {
      highest = std::max(highest, levels_[term.column]);
    }
    return highest;
  }

  [[nodiscard]] bool is_constant(algebra::Column column) const {
    return FeatureIndex::is_constant(geometry_->index[column]);
  }

  [[nodiscard]] bool is_on_left(const algebra::Term<Integer>& term) const {
    return term.value.sign() > 0 && !is_constant(term.column);
  }

  [[nodiscard]] algebra::IntegerVector simplest_first(algebra::IntegerVector terms) const {
    std::ranges::sort(terms, [&](const auto& a, const auto& b) {
      return geometry_->order.simpler(geometry_->index[a.column], geometry_->index[b.column]);
    });
    return terms;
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
        if (std::exchange(longest, levels_[column]) < levels_[column]) {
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
            .push_back({abs(term.value), geometry_->label(geometry_->index[term.column])});
      }
    }
    return equation;
  }

  /// An equation too long to quote, solved for its first feature.
  [[nodiscard]] Rejection abridged(const algebra::IntegerVector& equation,
                                   const PlaneGeometry::Point& point) const {
    const auto& [column, coefficient] = equation[is_constant(equation[0].column) ? 1 : 0];
    const Integer left = abs(coefficient) * algebra::value_at(point.row, column);
    return {
        .rule = geometry_->label(geometry_->index[column]) + " = a sum of " +
                count_of(equation.size() - 1, "term") + ", too long to read",
        .detail = unequal_sides(left, left - coefficient.sign() * algebra::dot(equation, point.row),
                                abs(coefficient) * point.denominator)};
  }

  const PlaneGeometry* geometry_;
  const algebra::HardEquations* hard_;
  std::vector<std::uint32_t> levels_;
  algebra::EquationSet short_;
  std::vector<Equation> equations_;
  std::vector<std::string> texts_;
};

}  // namespace langspan::detail
