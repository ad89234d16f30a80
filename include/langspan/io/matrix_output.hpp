#pragma once

// Gram matrices and projections, written a band at a time.

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/hulls/pca_plane.hpp>
#include <langspan/io/options.hpp>
#include <langspan/kernels/gram.hpp>

namespace langspan::io {

/// Bare tab-separated values, NumPy's format, or LIBSVM's precomputed kernel.
enum class MatrixFormat : std::uint8_t { tsv, npy, libsvm };
inline constexpr std::array<std::string_view, 3> matrix_format_names{"tsv", "npy", "libsvm"};

struct GramOutput {
  /// By default the file's extension decides.
  std::optional<MatrixFormat> format{};
  /// Fractions in place of doubles; only as TSV.
  bool exact = false;
  /// LIBSVM's first column, one for each row. By default it is 0.
  std::optional<std::vector<double>> labels{};
  Progress progress{};

  /// Throws if the options contradict each other or the name.
  [[nodiscard]] MatrixFormat format_for(const std::string& path) const;
};

namespace detail {
void write_projections(const KernelPca& model, const Source& strings,
                       const std::function<void(std::string_view)>& write);
}  // namespace detail

/// The file appears whole or not at all; "-" is standard output.
void write_gram(const std::string& path, const Gram& gram, const GramOutput& options = {});

/// One row for each string, in order: where it came from, its distance, then its coordinates.
template <Examples Strings>
void write_projections(const KernelPca& model, Strings&& strings,
                       const std::function<void(std::string_view)>& write) {
  detail::write_projections(model, as_source(strings), write);
}

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/matrix_output_impl.hpp>
#endif
