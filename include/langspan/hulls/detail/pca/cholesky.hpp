#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/hulls/detail/pca/frame.hpp>

namespace langspan::detail {

/// Pivoted incomplete Cholesky. It takes as the next basis string one of the candidates farthest
/// from the plane so far, until all are within rounding error of it. It refers to the candidates.
class PivotedCholesky {
 public:
  /// The first `kept` candidates start the basis. With none, the origin is the smallest.
  PivotedCholesky(const AnyKernel& kernel, const Texts& candidates, std::size_t kept,
                  std::size_t most, const Progress& progress)
      : candidates_(candidates),
        most_(std::min(most, candidates.size() - 1)),
        width_(whole_vectors(candidates.size())),
        columns_(kernel.columns(candidates, std::min<std::size_t>(most_ + 1, 200))),
        residuals_(kernel.squares(candidates)),
        factor_(most_ * most_) {
    coordinates_.reserve(most_ * width_);
    start_from(kept > 0 ? 0
                        : static_cast<std::size_t>(std::ranges::min_element(residuals_) -
                                                   residuals_.begin()));
    for (std::size_t next = 1; next < kept; next += widest_batch) {
      std::vector<std::size_t> batch(std::min(widest_batch, kept - next));
      std::iota(batch.begin(), batch.end(), next);
      take_from(batch, 0);
    }
    // Several pivots share one pass over the factor, for as long as most of them prove useful.
    for (std::size_t wanted = 1; !complete() && dimension() < most_;) {
      const std::vector<std::size_t> batch = farthest(wanted);
      const std::size_t taken = take_from(batch, residuals_[batch[0]] / 4);
      if (taken == 0) {
        drop_all_within_bounds();
      }
      wanted = std::clamp<std::size_t>(2 * taken, 1, widest_batch);
      progress.step("basis strings", basis_.size());
    }
    if (!complete() && drop_if_within_bound(farthest(1)[0])) {
      drop_all_within_bounds();
    }
  }

  /// Whether the plane holds every candidate.
  [[nodiscard]] bool complete() const { return std::ranges::max(residuals_) <= 0; }
  [[nodiscard]] std::size_t dimension() const { return basis_.size() - 1; }

  [[nodiscard]] Corpus basis() const { return strings_at(basis_); }

  /// L, row by row, with zeros above the diagonal.
  [[nodiscard]] std::vector<double> factor() const {
    std::vector<double> square(dimension() * dimension());
    for (std::size_t i = 0; i < dimension(); ++i) {
      std::copy_n(&factor_[i * most_], i + 1, &square[i * dimension()]);
    }
    return square;
  }

 private:
  static constexpr std::size_t widest_batch = 32;

  [[nodiscard]] Corpus strings_at(const std::vector<std::size_t>& ids) const {
    Corpus strings;
    for (const std::size_t id : ids) {
      strings.add(candidates_[id]);
    }
    return strings;
  }

  [[nodiscard]] AlignedDoubles kernel_rows(const std::vector<std::size_t>& ids) const {
    const Corpus strings = strings_at(ids);
    AlignedDoubles rows(ids.size() * width_);
    columns_.fill({{strings, candidates_.alphabet()}, candidates_.size(), rows.data(), width_});
    return rows;
  }

  void start_from(std::size_t origin) {
    basis_ = {origin};
    with_origin_ = kernel_rows(basis_);
    const double square = with_origin_[origin];
    for (std::size_t i = 0; i < residuals_.size(); ++i) {
      reaches_.push_back(reach_of(residuals_[i], square));
      residuals_[i] = (residuals_[i] - with_origin_[i]) - (with_origin_[i] - square);
    }
    residuals_[origin] = 0;
  }

  [[nodiscard]] std::vector<std::size_t> farthest(std::size_t count) const {
    std::vector<std::size_t> ids(residuals_.size());
    std::iota(ids.begin(), ids.end(), 0);
    count = std::min(count, ids.size());
    std::ranges::partial_sort(ids, ids.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [&](std::size_t i) { return std::pair(-residuals_[i], i); });
    ids.resize(count);
    return ids;
  }

  /// Takes in turn those whose residual is still above `least`, and returns their number.
  std::size_t take_from(const std::vector<std::size_t>& batch, double least) {
    const std::size_t before = dimension();
    AlignedDoubles rows = kernel_rows(batch);
    for (std::size_t b = 0; b < batch.size(); ++b) {
      const double shift = with_origin_[batch[b]] - with_origin_[basis_[0]];
      for (std::size_t i = 0; i < candidates_.size(); ++i) {
        rows[b * width_ + i] = (rows[b * width_ + i] - with_origin_[i]) - shift;
      }
    }
    const AlignedDoubles own = coordinates_of(batch);
    multiply_add({batch.size(), before, width_, own.data(), 1, whole_vectors(batch.size()),
                  coordinates_.data(), width_, rows.data(), width_, -1});
    // One batch's pivots move the bounds a little, so only a residual near them needs a fresh one.
    const double clear = least == 0 ? 0 : 1e6 * std::ranges::max(bounds_of(batch));
    for (std::size_t b = 0; b < batch.size() && dimension() < most_; ++b) {
      const double residual = residuals_[batch[b]];
      if (residual > least && (residual > clear || !drop_if_within_bound(batch[b]))) {
        take(batch[b], &rows[b * width_], before);
      }
    }
    return dimension() - before;
  }

  /// `row` holds the pivot's products with the candidates, less those along the first `done` axes.
  void take(std::size_t pivot, double* row, std::size_t done) {
    const std::size_t m = dimension();
    double* own = &factor_[m * most_];
    for (std::size_t j = 0; j < m; ++j) {
      own[j] = coordinates_[j * width_ + pivot];
    }
    multiply_add({1, m - done, width_, own + done, 0, 1, coordinates_.data() + done * width_,
                  width_, row, 0, -1});
    own[m] = std::sqrt(residuals_[pivot]);
    for (std::size_t i = 0; i < residuals_.size(); ++i) {
      row[i] /= own[m];
      residuals_[i] -= row[i] * row[i];
    }
    residuals_[pivot] = 0;
    coordinates_.insert(coordinates_.end(), row, row + width_);
    basis_.push_back(pivot);
    basis_reaches_.push_back(reaches_[pivot]);
  }

  [[nodiscard]] Triangle triangle() const { return {factor_.data(), dimension(), most_}; }

  [[nodiscard]] AlignedDoubles coordinates_of(const std::vector<std::size_t>& ids) const {
    const std::size_t width = whole_vectors(ids.size());
    AlignedDoubles columns(dimension() * width);
    for (std::size_t j = 0; j < dimension(); ++j) {
      std::ranges::transform(ids, &columns[j * width],
                             [&](std::size_t id) { return coordinates_[j * width_ + id]; });
    }
    return columns;
  }

  [[nodiscard]] std::vector<double> bounds_of(const std::vector<std::size_t>& ids) const {
    std::vector<double> reaches(ids.size());
    std::ranges::transform(ids, reaches.begin(), [&](std::size_t id) { return reaches_[id]; });
    return rounding_bounds(triangle(), basis_reaches_, coordinates_of(ids),
                           whole_vectors(ids.size()), std::move(reaches));
  }

  // Dropping takes half the bound, so that what is dropped here passes when it is placed anew.

  bool drop_if_within_bound(std::size_t id) {
    if (residuals_[id] <= bounds_of({id})[0] / 2) {
      residuals_[id] = 0;
    }
    return residuals_[id] == 0;
  }

  void drop_all_within_bounds() {
    if (complete()) {
      return;
    }
    const auto bounds = rounding_bounds(triangle(), basis_reaches_, coordinates_, width_, reaches_);
    for (std::size_t i = 0; i < residuals_.size(); ++i) {
      residuals_[i] = residuals_[i] <= bounds[i] / 2 ? 0 : residuals_[i];
    }
  }

  Texts candidates_;
  std::size_t most_;
  std::size_t width_;
  GramColumns columns_;
  std::vector<double> residuals_;  // squared distances from the plane so far
  std::vector<double> reaches_;
  AlignedDoubles with_origin_;
  AlignedDoubles coordinates_;  // a row for each axis, and a column for each candidate
  Buffer<double> factor_;
  std::vector<std::size_t> basis_;
  std::vector<double> basis_reaches_;
};

}  // namespace langspan::detail
