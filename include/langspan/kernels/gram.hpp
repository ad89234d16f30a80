#pragma once

// Gram matrices, whole or a band of rows at a time.

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/kernels/any_kernel.hpp>

namespace langspan {

inline constexpr Limit gram_size_limit{
    .what = "values in a Gram matrix that is held in memory",
    .most = 2'000'000'000,
    .advice = "take it in bands, with Gram::for_each_band or langspan gram"};

template <class T>
concept KernelValue = std::same_as<T, double> || std::same_as<T, Rational>;

/// Values stored row by row.
template <KernelValue Value>
class GramMatrix {
 public:
  GramMatrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
    gram_size_limit.require(rows * columns);
    values_.resize(rows * columns);
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] Value* data() { return values_.data(); }
  [[nodiscard]] const Value* data() const { return values_.data(); }
  Value& operator()(std::size_t i, std::size_t j) { return values_[i * columns_ + j]; }
  const Value& operator()(std::size_t i, std::size_t j) const { return values_[i * columns_ + j]; }
  bool operator==(const GramMatrix&) const = default;

 private:
  std::size_t rows_;
  std::size_t columns_;
  Buffer<Value> values_;
};

/// Consecutive whole rows of a matrix, valid during the call that receives them.
template <KernelValue Value>
struct GramBand {
  std::size_t first_row;
  std::size_t rows;
  std::span<const Value> values;
};

/// Runs on many bands at once; after `wait_for_turn()`, on one at a time and in order.
template <KernelValue Value>
using BandVisitor = std::function<void(const GramBand<Value>&, const WaitForTurn& wait_for_turn)>;

/// A Gram matrix that is yet to be computed. It holds the strings.
class Gram {
 public:
  Gram(Sample strings, AnyKernel kernel) : kernel_(std::move(kernel)), rows_(std::move(strings)) {}

  Gram(Sample rows, Sample columns, AnyKernel kernel) : Gram(std::move(rows), std::move(kernel)) {
    columns.strings.renumber(rows_.alphabet.absorb(columns.alphabet));
    columns_ = std::move(columns.strings);
  }

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t columns() const { return column_texts().size(); }

  template <KernelValue Value = double>
  [[nodiscard]] GramMatrix<Value> matrix(const Progress& progress = {}) const {
    gram_size_limit.require(rows() * columns());
    return matrix_from(prepare<Value>(transposed()), progress);
  }

  /// Memory does not grow with the size of the matrix, beyond 256 MB.
  template <KernelValue Value = double>
  void for_each_band(const BandVisitor<Value>& visit, const Progress& progress = {}) const {
    const bool small = rows() * columns() <= (std::size_t{1} << (sizeof(Value) == 8 ? 25U : 20U));
    const Prepared<Value> prepared = prepare<Value>(small && transposed());
    const std::size_t height = band_height(prepared, columns());
    // Holding it all pays if that spares half the values, or preparing a host of columns.
    const bool held = small && (prepared.transposed || (!columns_ && prepared.cost > 20));
    const GramMatrix<Value> all = held ? matrix_from(prepared, progress) : GramMatrix<Value>(0, 0);
    detail::for_each_slice(rows(), height, [&](std::size_t first, const WaitForTurn& wait) {
      const Texts texts = row_texts().slice(first, height);
      GramMatrix<Value> band(held ? 0 : texts.size(), columns());
      if (!held) {
        prepared.fill(texts, columns(), band.data(), columns());
      }
      const Value* values = held ? all.data() + first * columns() : band.data();
      visit({first, texts.size(), {values, texts.size() * columns()}}, wait);
      wait();
      progress.step("Gram rows", first + texts.size(), rows());
    });
  }

 private:
  template <KernelValue Value>
  struct Prepared {
    std::function<void(const Texts& rows, std::size_t width, Value* out, std::size_t stride)> fill;
    double cost;
    bool transposed;
    std::size_t least_rows = 1;
  };

  [[nodiscard]] Texts row_texts() const { return {rows_.strings, rows_.alphabet}; }
  [[nodiscard]] Texts column_texts() const {
    return {columns_ ? *columns_ : rows_.strings, rows_.alphabet};
  }

  /// Columns take memory and rows do not, so the much longer side should be the rows.
  [[nodiscard]] bool transposed() const { return 8 * rows() < columns(); }

  /// At most a few megabytes or some tens of milliseconds, but enough rows to share each load.
  template <KernelValue Value>
  static std::size_t band_height(const Prepared<Value>& prepared, std::size_t width) {
    const double cost = prepared.cost;
    const double row_cost = std::max(cost, 60.0) * static_cast<double>(width + 1);
    const double least = cost < 1000 && width < 500'000 ? 16 : 1;
    return std::max(static_cast<std::size_t>(std::clamp(8e6 / row_cost, least, 256.0)),
                    std::min(prepared.least_rows, 4'000'000 / (width + 1)));
  }

  template <KernelValue Value>
  [[nodiscard]] Prepared<Value> prepare(bool transpose) const {
    const Texts texts = transpose ? row_texts() : column_texts();
    const std::size_t height = transpose ? columns() : rows();
    if constexpr (std::same_as<Value, double>) {
      GramColumns real = kernel_.columns(texts, height);
      return {
          [fill = std::move(real.fill)](const Texts& band, std::size_t width, double* out,
                                        std::size_t stride) { fill({band, width, out, stride}); },
          real.cost, transpose, real.least_rows};
    } else {
      return {[fill = kernel_.exact_columns(texts, height)](const Texts& band, std::size_t width,
                                                            Rational* out, std::size_t stride) {
                for (std::size_t i = 0; i < band.size(); ++i) {
                  fill(band[i], {out + i * stride, width});
                }
              },
              10'000, transpose};
    }
  }

  template <KernelValue Value>
  [[nodiscard]] GramMatrix<Value> matrix_from(const Prepared<Value>& prepared,
                                              const Progress& progress) const {
    GramMatrix<Value> result(rows(), columns());
    const Texts down = prepared.transposed ? column_texts() : row_texts();
    const std::size_t width = prepared.transposed ? rows() : columns();
    const bool mirrored = !columns_ && prepared.cost > 3;
    const std::size_t height = band_height(prepared, width);
    detail::for_each_slice(down.size(), height, [&](std::size_t first, const WaitForTurn& wait) {
      const Texts band = down.slice(first, height);
      const std::size_t last = first + band.size();
      GramMatrix<Value> turned(prepared.transposed ? band.size() : 0, width);
      Value* out = prepared.transposed ? turned.data() : result.data() + first * width;
      prepared.fill(band, mirrored ? last : width, out, width);
      for (std::size_t j = 0; (mirrored || prepared.transposed) && j < (mirrored ? last : width);
           ++j) {
        for (std::size_t i = mirrored ? std::max(first, j + 1) : first; i < last; ++i) {
          result(j, i) = out[(i - first) * width + j];
        }
      }
      wait();
      progress.step("Gram rows", last, down.size());
    });
    return result;
  }

  AnyKernel kernel_;
  Sample rows_;
  std::optional<Corpus> columns_;  // in the rows' alphabet; empty for a square matrix
};

template <Examples Strings = std::initializer_list<std::string_view>>
GramMatrix<double> gram(Strings&& strings, const AnyKernel& kernel) {
  return Gram(Sample(std::forward<Strings>(strings)), kernel).matrix();
}

template <Examples Rows = std::initializer_list<std::string_view>,
          Examples Columns = std::initializer_list<std::string_view>>
GramMatrix<double> gram(Rows&& rows, Columns&& columns, const AnyKernel& kernel) {
  return Gram(Sample(std::forward<Rows>(rows)), Sample(std::forward<Columns>(columns)), kernel)
      .matrix();
}

}  // namespace langspan
