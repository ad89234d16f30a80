#pragma once

// Every kernel value comes from one interface: prepare some strings as the columns of a Gram
// matrix, then ask for rows. How a row is computed is the kernel's own business.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/numbers.hpp>
#include <langspan/core/threads.hpp>

namespace langspan {

/// A view of consecutive strings. Rows' alphabets may extend that of their columns.
class Texts {
 public:
  Texts(const Corpus& words, const Alphabet& alphabet)
      : words_(&words), alphabet_(&alphabet), size_(words.size()) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Alphabet& alphabet() const { return *alphabet_; }
  [[nodiscard]] Text operator[](std::size_t i) const { return {(*words_)[first_ + i], *alphabet_}; }

  /// Up to `count` strings, starting with number `first`.
  [[nodiscard]] Texts slice(std::size_t first, std::size_t count) const {
    Texts part = *this;
    part.first_ += first;
    part.size_ = std::min(count, size_ - first);
    return part;
  }

  [[nodiscard]] double mean_length() const {
    std::size_t total = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      total += (*this)[i].size();
    }
    return size_ == 0 ? 0 : static_cast<double>(total) / static_cast<double>(size_);
  }

 private:
  const Corpus* words_;
  const Alphabet* alphabet_;
  std::size_t first_ = 0;
  std::size_t size_;
};

/// A request for some rows' values against the first `width` columns.
struct GramTile {
  Texts rows;
  std::size_t width = 0;
  /// Row i is written from `values + i * stride`.
  double* values = nullptr;
  std::size_t stride = 0;
  /// If not null, receives each row's value with itself.
  double* squares = nullptr;

  [[nodiscard]] std::span<double> row(std::size_t i) const { return {values + i * stride, width}; }

  void fill_with(double value) const {
    for (std::size_t i = 0; i < rows.size() && width > 0; ++i) {
      std::fill_n(values + i * stride, width, value);
    }
    std::fill_n(squares, squares == nullptr ? 0 : rows.size(), value);
  }

  [[nodiscard]] GramTile slice(std::size_t first, std::size_t count) const {
    return {rows.slice(first, count), width, width == 0 ? values : values + first * stride, stride,
            squares == nullptr ? nullptr : squares + first};
  }
};

// Both kinds of columns refer to their strings, and may be used from several threads at once.

struct GramColumns {
  std::function<void(const GramTile&)> fill;
  /// A rough time for one value, in nanoseconds, by which work is divided.
  double cost = 0;
  /// Each request has an overhead that takes about so many rows to repay.
  std::size_t least_rows = 1;
};

/// Writes one row, against as many columns as the span has room for.
using ExactColumns = std::function<void(const Text& row, std::span<Rational>)>;

/// What a kernel is to the rest of the library: ways to prepare columns, given about how many rows
/// will follow. `exact` is empty for a kernel whose values are not rational.
struct KernelRoutes {
  std::function<GramColumns(const Texts& columns, std::size_t rows)> real;
  std::function<ExactColumns(const Texts& columns, std::size_t rows)> exact{};
};

namespace detail {

using RealPair = std::function<double(const Text&, const Text&)>;
using ExactPair = std::function<Rational(const Text&, const Text&)>;

/// Calls `work` with 0, `step`, 2 `step`… below `count`, under the rules of `run_pipeline`.
inline void for_each_slice(std::size_t count, std::size_t step,
                           const std::function<void(std::size_t first, const WaitForTurn&)>& work) {
  if (count <= step) {  // not worth a thread, and leaves the others free for the work itself
    if (count > 0) {
      work(0, [] {});
    }
    return;
  }
  std::size_t next = 0;
  run_pipeline<std::size_t>(
      [&](std::size_t& first) { return (first = std::exchange(next, next + step)) < count; },
      [&](std::size_t& first, const WaitForTurn& wait_for_turn) { work(first, wait_for_turn); });
}

}  // namespace detail

}  // namespace langspan
