#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/algebra/equation_set.hpp>
#include <langspan/algebra/shorten.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/hulls/detail/absent_features.hpp>
#include <langspan/hulls/detail/equation_wording.hpp>
#include <langspan/hulls/detail/unseen_symbols.hpp>

namespace langspan::detail {

/// Puts a plane's short equations and absent features, and the ways to break them, into words.
class PlaneExplainer {
 public:
  using Point = PlaneColumns::Point;

  /// Refers to the columns. The plane has `long_count` equations besides.
  PlaneExplainer(const PlaneColumns& plane, std::vector<algebra::IntegerVector> equations,
                 std::size_t long_count)
      : plane_(&plane), wording_(plane), texts_(equations.size()), long_count_(long_count) {
    std::vector<std::uint32_t> levels(plane.index.size());
    for (algebra::Column column = 0; column < levels.size(); ++column) {
      levels[column] = wording_.level(column);
    }
    equations = algebra::Shortener(std::move(equations), levels).run();
    for (algebra::IntegerVector& equation : equations) {
      wording_.orient(equation);
    }
    short_ = algebra::EquationSet(std::move(equations));
  }

  [[nodiscard]] const PlaneColumns& columns() const { return *plane_; }

  [[nodiscard]] const std::vector<Equation>& short_equations() const {
    return spelled_.get([&] {
      auto all = std::make_unique<std::vector<Equation>>();
      for (const algebra::IntegerVector& equation : short_.equations()) {
        all->push_back(wording_.spell(equation));
      }
      return all;
    });
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> all;
    std::size_t next = 0;
    const auto add_equations_below = [&](std::size_t length) {
      for (; next < texts_.size() && level(next) < length; ++next) {
        all.push_back(text(next));
      }
    };
    for (AbsentFeatures::Line& line : AbsentFeatures::describe(*plane_)) {
      add_equations_below(line.length);
      all.push_back(std::move(line.text));
    }
    add_equations_below(SIZE_MAX);
    if (long_count_ > 0) {
      all.push_back(count_of(long_count_, "more equation") +
                    ", too long to read: a sign that the examples have not yet filled the plane");
    }
    return all;
  }

  /// The simplest `most` of the rules that the point breaks. If it is `open`, only those count that
  /// all longer strings break too.
  [[nodiscard]] std::vector<Rejection> broken(const Point& point, std::size_t most,
                                              Ending ending = Ending::finished) const {
    const auto feature = [&](const auto* term) { return plane_->feature(term->column, point); };
    std::vector<const algebra::Term<Integer>*> absent;
    for (const auto& term : point.row) {
      if (plane_->is_absent(term.column) && (ending == Ending::finished || lasts(feature(&term)))) {
        absent.push_back(&term);
      }
    }
    std::vector<std::size_t> equations;
    short_.for_each_broken(point.row, [&](std::size_t i) {
      if (ending == Ending::finished || overshoots(short_.equations()[i], point)) {
        equations.push_back(i);
      }
    });

    std::vector<Rejection> reasons;
    const auto later = [&](const auto* a, const auto* b) {
      return plane_->order.simpler(feature(b), feature(a));
    };
    std::ranges::make_heap(absent, later);
    std::ranges::make_heap(equations, std::greater{});
    while (reasons.size() < most && absent.size() + equations.size() > 0) {
      if (equations.empty() ||
          (!absent.empty() && feature(absent[0]).symbols().size() <= level(equations[0]))) {
        reasons.push_back(wording_.absent(*absent[0], point));
        std::ranges::pop_heap(absent, later);
        absent.pop_back();
      } else {
        reasons.push_back(reason(equations[0], point));
        std::ranges::pop_heap(equations, std::greater{});
        equations.pop_back();
      }
    }
    return reasons;
  }

 private:
  static constexpr std::size_t longest_reason = 400;

  [[nodiscard]] std::size_t level(std::size_t i) const {
    return wording_.level(short_.equations()[i]);
  }

  [[nodiscard]] const std::string& text(std::size_t i) const {
    return texts_[i].get(
        [&] { return std::make_unique<std::string>(wording_.spell(short_.equations()[i]).str()); });
  }

  [[nodiscard]] Rejection reason(std::size_t i, const Point& point) const {
    const algebra::IntegerVector& equation = short_.equations()[i];
    return text(i).size() > longest_reason ? wording_.abridged(equation, point)
                                           : wording_.in_full(equation, text(i), point);
  }

  [[nodiscard]] bool lasts(const Feature& feature) const {
    return FeatureIndex::is_constant(feature) || never_falls(plane_->map, feature);
  }

  /// Whether the right side is a constant, and the left has passed it and cannot come back.
  [[nodiscard]] bool overshoots(const algebra::IntegerVector& equation, const Point& point) const {
    const auto rises = [&](const algebra::Term<Integer>& term) {
      return wording_.is_constant(term.column) ||
             (term.value.sign() > 0 && lasts(plane_->index[term.column]));
    };
    return std::ranges::all_of(equation, rises) && algebra::dot(equation, point.row).sign() > 0;
  }

  const PlaneColumns* plane_;
  EquationWording wording_;
  algebra::EquationSet short_;
  std::vector<Lazy<std::string>> texts_;
  Lazy<std::vector<Equation>> spelled_;
  std::size_t long_count_;
};

}  // namespace langspan::detail
