#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <langspan/hulls/detail/svm/window_features.hpp>
#include <langspan/kernels/detail/combine.hpp>
#include <langspan/kernels/detail/multiply.hpp>
#include <langspan/kernels/gram.hpp>

namespace langspan::detail {

/// A vector v that is a weighted sum of the examples' vectors, and its products with them. This is
/// all that the solver knows of the kernel.
class Products {
 public:
  Products() = default;
  Products(const Products&) = delete;
  Products& operator=(const Products&) = delete;
  virtual ~Products() = default;

  /// xᵢ · xᵢ for each example.
  [[nodiscard]] virtual const std::vector<double>& squares() const = 0;
  /// v · xᵢ.
  virtual double with(std::size_t i) = 0;
  /// v += weight · xᵢ.
  virtual void add(std::size_t i, double weight) = 0;
  virtual void clear() = 0;
};

/// Keeps every v · xᵢ, and updates them from a row of the Gram matrix.
class GramProducts final : public Products {
 public:
  GramProducts(const Sample& examples, const AnyKernel& kernel, bool normalize,
               const Progress& progress)
      : gram_(Gram(examples, kernel).matrix(progress)), products_(examples.size()) {
    std::vector<double> scales(examples.size());
    for (std::size_t i = 0; i < examples.size(); ++i) {
      scales[i] = normalize ? gram_(i, i) : 1;
    }
    invert_norms(scales);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      for (std::size_t j = 0; normalize && j < examples.size(); ++j) {
        gram_(i, j) *= scales[i] * scales[j];
      }
      squares_.push_back(gram_(i, i));
    }
  }

  [[nodiscard]] const std::vector<double>& squares() const override { return squares_; }
  double with(std::size_t i) override { return products_[i]; }
  void add(std::size_t i, double weight) override {
    multiply_add({1, 1, products_.size(), &weight, 0, 0, &gram_(i, 0), 0, products_.data(), 0});
  }
  void clear() override { std::ranges::fill(products_, 0.0); }

 private:
  GramMatrix<double> gram_;
  std::vector<double> products_;
  std::vector<double> squares_;
};

/// Keeps v itself. The examples' features are kept while they fit, and else listed each time.
class PrimalProducts final : public Products {
 public:
  /// Refers to the examples.
  PrimalProducts(const Texts& examples, std::unique_ptr<FeatureNumbering> features, bool normalize,
                 const Progress& progress)
      : examples_(examples), features_(std::move(features)), vector_(features_->size()) {
    constexpr std::size_t most_kept = 60'000'000;
    constexpr std::size_t slice = 64;
    std::size_t entries = 0;
    for_each_slice(examples.size(), slice, [&](std::size_t first, const WaitForTurn& wait) {
      std::vector<SparseRow> rows(examples.slice(first, slice).size());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        features_->list(examples[first + i], rows[i]);
      }
      wait();
      for (const SparseRow& row : rows) {
        scales_.push_back(normalize ? row.inverse_norm() : 1);
        squares_.push_back(row.square * scales_.back() * scales_.back());
        entries += row.ids.size();
        if (entries <= most_kept) {
          kept_.push_back(row);
        }
      }
      progress.step("features", squares_.size(), examples.size());
    });
    require_finite(squares_);
  }

  [[nodiscard]] const std::vector<double>& squares() const override { return squares_; }
  double with(std::size_t i) override { return scales_[i] * row(i).dot(vector_); }
  void add(std::size_t i, double weight) override { row(i).add_to(vector_, weight * scales_[i]); }
  void clear() override { std::ranges::fill(vector_, 0.0); }

 private:
  const SparseRow& row(std::size_t i) {
    if (i < kept_.size()) {
      return kept_[i];
    }
    if (std::exchange(latest_, i) != i) {
      features_->list(examples_[i], listed_);
    }
    return listed_;
  }

  Texts examples_;
  std::unique_ptr<FeatureNumbering> features_;
  std::vector<double> vector_;
  std::vector<double> scales_;
  std::vector<double> squares_;
  std::vector<SparseRow> kept_;
  SparseRow listed_;
  std::size_t latest_ = SIZE_MAX;
};

/// Whether a hundred passes over the listed features should take less time than a Gram matrix and
/// as many over that. Times are rough nanoseconds for one example.
inline bool primal_pays(const Texts& examples, const AnyKernel& kernel) {
  constexpr std::size_t most_in_gram = 10'000;
  if (examples.size() > most_in_gram) {
    return true;
  }
  const Texts some = examples.slice(0, 16);
  const std::unique_ptr<FeatureNumbering> features = number_features(kernel.feature_map(), some);
  if (!features) {
    return false;
  }
  double entries = 0;
  SparseRow row;
  for (std::size_t i = 0; i < some.size(); ++i) {
    features->list(some[i], row);
    entries += static_cast<double>(row.ids.size()) / static_cast<double>(some.size());
  }
  const double value_cost = kernel.columns(examples.slice(0, 256), examples.size()).cost;
  return 300 * entries < static_cast<double>(examples.size()) * (value_cost / 2 + 40);
}

}  // namespace langspan::detail
