#pragma once

#include <cmath>
#include <mutex>
#include <optional>

#include <langspan/algebra/null_space.hpp>
#include <langspan/hulls/detail/byte_pair_checker.hpp>
#include <langspan/hulls/detail/dense_checker.hpp>
#include <langspan/hulls/detail/plane_geometry.hpp>
#include <langspan/hulls/detail/weighted_pair_checker.hpp>

namespace langspan::detail {

/// Decides membership in a plane by the cheapest means that is exact: machine integers, then big
/// ones on the equations with small coefficients, then the hard equations.
class PlaneChecker {
 public:
  /// Refers to the geometry.
  explicit PlaneChecker(const PlaneGeometry& geometry)
      : PlaneChecker(geometry, algebra::lift_easy_equations(geometry.space)) {}

  [[nodiscard]] const algebra::EquationSet& easy() const { return easy_; }
  [[nodiscard]] const algebra::HardEquations& hard() const { return hard_; }

  [[nodiscard]] bool contains(WordView word) const {
    const std::uint8_t verdict = dense_ ? dense_->decide(word) : undecided;
    return verdict == undecided ? contains_sparse(word) : verdict == 1;
  }

  /// For a text whose alphabet extends the plane's.
  [[nodiscard]] bool contains(const PlaneColumns::Point& point) const {
    return (point.row.empty() || !geometry_->is_absent(point.row.back().column)) &&
           easy_.hold_for(point.row) && hard_.hold_for(point.row);
  }

  void contains_each(const Corpus& words, std::span<std::uint8_t> accepted) const {
    std::ranges::fill(accepted, undecided);
    if (byte_pairs_) {
      byte_pairs_->decide_each(words, accepted);
    }
    if (pairs_) {
      pairs_->decide_each(words, by_pairs_below_, accepted);
    }
    if (dense_) {
      dense_->decide_each(words, accepted);
    }
    for (std::size_t i = 0; i < accepted.size(); ++i) {
      if (accepted[i] == undecided) {
        accepted[i] = contains_sparse(words[i]) ? 1 : 0;
      }
    }
  }

 private:
  PlaneChecker(const PlaneGeometry& geometry, algebra::LiftedEquations lifted)
      : geometry_(&geometry),
        easy_(std::move(lifted.easy)),
        hard_(geometry.space, std::move(lifted.hard)) {
    // A place in a dense row costs about a hundredth of a listed feature.
    std::size_t terms = 0;
    for (const algebra::IntegerVector& row : geometry.space.rows()) {
      terms += row.size();
    }
    const std::size_t row_terms = terms / (geometry.space.rank() + 1);
    const std::size_t worthwhile = 300 + 100 * row_terms;
    auto layout = DenseLayout::of(geometry.map, geometry.alphabet.size(),
                                  std::min<std::size_t>(worthwhile, 70'000));
    if (geometry.space.rank() == 0) {
      return;
    }
    const bool complete = hard_.columns().empty();
    if (layout) {
      dense_.emplace(std::move(*layout), geometry.index, easy_.equations(), complete);
    }
    if (complete) {
      weighted_ = WeightedPairChecker::of(geometry, easy_.equations());
    }
    if (const std::size_t symbols = geometry.alphabet.size(); symbols > BytePairChecker::width) {
      pairs_ = PairChecker::of(geometry, easy_.equations(), complete, row_terms);
    } else if (symbols > 8) {  // with fewer, a dense row stays in registers
      byte_pairs_ = BytePairChecker::of(geometry, easy_.equations(), complete);
    }
    if (pairs_) {
      // A pair of positions costs about as much as two places of a dense row.
      const auto level = dense_ ? static_cast<std::size_t>(std::sqrt(dense_->places())) : SIZE_MAX;
      by_pairs_below_ = std::min(pairs_->longest(), level);
    }
  }

  [[nodiscard]] bool contains_sparse(WordView word) const {
    if (const std::uint8_t verdict = weighted_ ? weighted_->decide(word) : undecided;
        verdict != undecided) {
      return verdict == 1;
    }
    if (recall(word)) {
      return true;
    }
    thread_local PlaneGeometry::Point point;
    geometry_->list_terms({word, geometry_->alphabet}, point);
    algebra::IntegerVector& row = point.row;
    if (!easy_.hold_for(row)) {
      return false;
    }
    if (point.unseen.size() == 0 && hard_.columns().empty()) {
      return true;
    }
    algebra::normalise(row);  // the values of an unseen feature may cancel
    if ((!row.empty() && geometry_->is_absent(row.back().column)) || !hard_.hold_for(row)) {
      return false;
    }
    remember(word);
    return true;
  }

  // Passing the hard equations takes a slow proof, and logs repeat their lines.

  [[nodiscard]] bool recall(WordView word) const {
    if (hard_.columns().empty()) {
      return false;
    }
    const std::scoped_lock lock(mutex_);
    return proven_.find(word) != Interner<Symbol>::absent;
  }

  void remember(WordView word) const {
    if (!hard_.columns().empty()) {
      const std::scoped_lock lock(mutex_);
      proven_symbols_ += word.size() + 1;
      if (proven_symbols_ < 8'000'000) {
        proven_.intern(word);
      }
    }
  }

  const PlaneGeometry* geometry_;
  algebra::EquationSet easy_;
  algebra::HardEquations hard_;
  std::optional<DenseChecker> dense_;
  std::optional<WeightedPairChecker> weighted_;
  std::optional<BytePairChecker> byte_pairs_;
  std::optional<PairChecker> pairs_;
  std::size_t by_pairs_below_ = 0;
  mutable std::mutex mutex_;
  mutable Interner<Symbol> proven_;
  mutable std::size_t proven_symbols_ = 0;
};

}  // namespace langspan::detail
