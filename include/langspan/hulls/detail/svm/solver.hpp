#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/random.hpp>
#include <langspan/hulls/detail/svm/products.hpp>

namespace langspan::detail {

/// The dual problem of both kinds of SVM, in the form that LIBSVM solves:
///
///     minimise ½ |v|² − margin · Σ αᵢ,  v = Σ yᵢ αᵢ xᵢ,  with 0 ≤ αᵢ ≤ bound and Σ yᵢ αᵢ = total.
///
/// It changes one α at a time, in random order (Hsieh et al. 2008), so that a step needs only one
/// example's features. The equation is kept by an augmented Lagrangian, whose multiplier is the
/// bias. With e the amount by which it is missed, v is taken as v − e μ, for the examples' mean μ:
/// that changes no solution, and removes the direction that all the examples share, which would
/// otherwise slow every step.
class SvmSolver {
 public:
  /// Refers to all three. A label is 1 or −1.
  SvmSolver(Products& products, std::span<const double> labels, const Progress& progress)
      : products_(&products), labels_(labels), progress_(&progress) {
    const auto count = static_cast<double>(labels.size());
    products.clear();
    for (std::size_t i = 0; i < labels.size(); ++i) {
      products.add(i, 1 / count);
    }
    double mean_square = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      with_mean_.push_back(products.with(i));
      mean_norm_ += with_mean_.back() / count;
      mean_square += products.squares()[i] / count;
    }
    for (const double product : with_mean_) {
      spread_ += std::pow(product - mean_norm_, 2) / count;
    }
    variance_ = std::max({mean_square - mean_norm_, 1e-9 * mean_square, 1e-100});
    spread_ = std::max(std::sqrt(spread_), 1e-6 * variance_);
  }

  /// The examples' mean squared distance from their mean.
  [[nodiscard]] double variance() const { return variance_; }

  /// Starts anew on these examples, with weights that sum to `total`: 1 for one class, 0 for two.
  void start(std::vector<std::size_t> examples, double total) {
    examples_ = std::move(examples);
    alphas_.assign(labels_.size(), 0);
    products_->clear();
    margin_ = 1 - total;
    excess_ = -total;
    v_with_mean_ = multiplier_ = 0;
    for (std::size_t at = 0; total != 0 && at < examples_.size(); ++at) {
      move(examples_[at], total / static_cast<double>(examples_.size()));
    }
  }

  /// Goes on from the present weights, which must be within the bound, until no example's margin is
  /// wrong by more than `tolerance`. Returns false if it ran out of passes first.
  bool solve(double bound, double tolerance, std::size_t most_passes) {
    bound_ = bound;
    tolerance *= margin_ == 0 ? spread_ : margin_;
    std::vector<std::size_t> active = examples_;
    double worst = HUGE_VAL;
    std::size_t visits = 0;
    for (std::size_t pass = 1; visits < most_passes * examples_.size(); ++pass) {
      const bool whole = active.size() == examples_.size();
      visits += active.size() + 1;
      worst = improve(active, 2 * worst);
      progress_->step("SVM passes", pass);
      if (worst <= tolerance && whole) {
        return true;
      }
      if (worst <= tolerance || pass % 100 == 0) {
        active = examples_;
      }
    }
    return false;
  }

  [[nodiscard]] double coefficient(std::size_t i) const { return labels_[i] * alphas_[i]; }
  /// v · xᵢ, for any example.
  [[nodiscard]] double value(std::size_t i) const { return products_->with(i); }

  /// The value at the hyperplane, as LIBSVM finds it: from the examples that lie on their margin,
  /// or if there are none, midway between the two sides.
  [[nodiscard]] double threshold() const {
    double sum = 0;
    double count = 0;
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    for (const std::size_t i : examples_) {
      const double level = value(i) - labels_[i] * margin_;
      if (alphas_[i] > 0 && alphas_[i] < bound_) {
        sum += level;
        ++count;
      } else if ((alphas_[i] > 0) == (labels_[i] > 0)) {
        least = std::max(least, level);
      } else {
        most = std::min(most, level);
      }
    }
    if (count > 0) {
      return sum / count;
    }
    return std::isinf(least) ? most : std::midpoint(least, std::isinf(most) ? least : most);
  }

 private:
  [[nodiscard]] double penalty() const { return variance_ / 8; }

  /// One pass. Examples that rest at a bound by more than `slack` leave the list. Returns the
  /// largest error that it met.
  double improve(std::vector<std::size_t>& active, double slack) {
    random_.shuffle(active);
    double worst = 0;
    std::erase_if(active, [&](std::size_t i) {
      const double bias =
          multiplier_ - v_with_mean_ + excess_ * (mean_norm_ - with_mean_[i] + penalty());
      const double gradient = labels_[i] * (value(i) + bias) - margin_;
      if (gradient > 0 ? alphas_[i] == 0 : alphas_[i] == bound_) {
        return std::abs(gradient) > slack;
      }
      worst = std::max(worst, std::abs(gradient));
      const double curvature = products_->squares()[i] - 2 * with_mean_[i] + mean_norm_ + penalty();
      move(i, std::clamp(alphas_[i] - gradient / curvature, 0.0, bound_));
      return false;
    });
    multiplier_ += penalty() * excess_;
    return std::max(worst, std::abs(excess_) * std::max(penalty(), spread_));
  }

  void move(std::size_t i, double alpha) {
    const double step = labels_[i] * (alpha - std::exchange(alphas_[i], alpha));
    products_->add(i, step);
    excess_ += step;
    v_with_mean_ += step * with_mean_[i];
  }

  Products* products_;
  std::span<const double> labels_;
  const Progress* progress_;
  std::vector<double> with_mean_;  // μ · xᵢ
  double mean_norm_ = 0;           // μ · μ
  double spread_ = 0;              // the standard deviation of μ · xᵢ
  double variance_ = 0;
  Random random_{0};

  std::vector<std::size_t> examples_;
  std::vector<double> alphas_;
  double margin_ = 1;
  double bound_ = 0;
  double excess_ = 0;
  double v_with_mean_ = 0;
  double multiplier_ = 0;
};

}  // namespace langspan::detail
