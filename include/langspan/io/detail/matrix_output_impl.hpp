#pragma once

#include <bit>
#include <charconv>
#include <filesystem>

#include <langspan/core/config.hpp>
#include <langspan/io/matrix_output.hpp>
#include <langspan/io/output_file.hpp>

namespace langspan::io {

namespace detail {

inline constexpr std::size_t longest_number = 26;

/// The fewest digits that read back as the same double. Counts have no exponent.
inline char* put_number(char* out, double value) {
  if (std::abs(value) < 0x1p53) {
    const auto whole = static_cast<std::int64_t>(value);
    if (static_cast<double>(whole) == value) {
      if (whole >= 0 && whole < 10) {
        *out = static_cast<char>('0' + whole);
        return out + 1;
      }
      return std::to_chars(out, out + longest_number, whole).ptr;
    }
  }
  return std::to_chars(out, out + longest_number, value).ptr;
}

/// Version 1.0: magic, the header's length, and a Python dictionary padded to 64 bytes.
inline std::string npy_header(std::size_t rows, std::size_t columns) {
  constexpr std::size_t size = 128;
  std::string header{'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, size - 10, 0};
  header += std::endian::native == std::endian::little ? "{'descr': '<f8'" : "{'descr': '>f8'";
  header += ", 'fortran_order': False, 'shape': (" + std::to_string(rows) + ", " +
            std::to_string(columns) + "), }";
  header.resize(size - 1, ' ');
  return header + '\n';
}

inline void format_tsv(const GramBand<double>& band, Buffer<char>& text) {
  const std::size_t width = band.values.size() / band.rows;
  text.resize((band.values.size() + band.rows) * longest_number);
  char* out = text.data();
  for (std::size_t i = 0; i < band.rows; ++i) {
    for (const double value : band.values.subspan(i * width, width)) {
      out = put_number(out, value);
      *out++ = '\t';
    }
    out -= width > 0 ? 1 : 0;
    *out++ = '\n';
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

/// "label 0:row 1:value 2:value…", with rows counted from 1. Zeros must be written too.
inline void format_libsvm(const GramBand<double>& band, const GramOutput& options,
                          Buffer<char>& text) {
  const std::size_t width = band.values.size() / band.rows;
  text.resize((band.values.size() + 2 * band.rows) * 2 * longest_number);
  char* out = text.data();
  for (std::size_t i = 0; i < band.rows; ++i) {
    const std::size_t row = band.first_row + i;
    out = put_number(out, options.labels ? (*options.labels)[row] : 0);
    for (std::size_t j = 0; j <= width; ++j) {
      *out++ = ' ';
      out = std::to_chars(out, out + longest_number, j).ptr;
      *out++ = ':';
      out = put_number(out, j == 0 ? static_cast<double>(row + 1) : band.values[i * width + j - 1]);
    }
    *out++ = '\n';
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

inline std::string format_fractions(const GramBand<Rational>& band) {
  const std::size_t width = band.values.size() / band.rows;
  std::string text(width == 0 ? band.rows : 0, '\n');
  for (std::size_t at = 0; at < band.values.size(); ++at) {
    text += band.values[at].str() + ((at + 1) % width == 0 ? '\n' : '\t');
  }
  return text;
}

/// A square matrix grows so fast that it is easy to ask for more than any disk holds.
inline void require_room(const std::string& path, const Gram& gram, std::uint64_t value_bytes) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (path == "-" || path == "/dev/stdout" || fs::is_other(fs::status(path, unknown))) {
    return;
  }
  const std::uint64_t needed = gram.rows() * gram.columns() * value_bytes;
  if (const auto room = fs::space(fs::absolute(path).parent_path(), unknown).available;
      !unknown && needed > room) {
    throw LimitError(path + ": a matrix of " + std::to_string(gram.rows()) + " by " +
                     std::to_string(gram.columns()) + " takes at least " +
                     std::to_string(needed >> 20U) + " MiB, and the disk has " +
                     std::to_string(room >> 20U) + " MiB free");
  }
}

}  // namespace detail

LANGSPAN_INLINE MatrixFormat GramOutput::format_for(const std::string& path) const {
  const std::string ending = std::filesystem::path(path).extension();
  if (!format && (ending == ".csv" || ending == ".gz" || ending == ".npz")) {
    throw InputError(path + ": a matrix is written as .tsv, .npy or .libsvm");
  }
  const MatrixFormat text = ending == ".libsvm" ? MatrixFormat::libsvm : MatrixFormat::tsv;
  const MatrixFormat chosen = format.value_or(ending == ".npy" ? MatrixFormat::npy : text);
  if (exact && chosen != MatrixFormat::tsv) {
    throw InputError("exact values are fractions, which only TSV can hold");
  }
  if (labels && chosen != MatrixFormat::libsvm) {
    throw InputError("labels belong only in LIBSVM output, such as a file named *.libsvm");
  }
  return chosen;
}

LANGSPAN_INLINE void write_gram(const std::string& path, const Gram& gram,
                                const GramOutput& options) {
  const MatrixFormat format = options.format_for(path);
  if (options.labels && options.labels->size() != gram.rows()) {
    throw InputError(count_of(options.labels->size(), "label") + " for " +
                     count_of(gram.rows(), "row"));
  }
  detail::require_room(path, gram, format == MatrixFormat::npy ? 8 : 2);
  OutputFile file(path);
  if (format == MatrixFormat::npy) {
    file.write(detail::npy_header(gram.rows(), gram.columns()));
  }
  const auto fractions = [&](const GramBand<Rational>& band, const WaitForTurn& wait_for_turn) {
    const std::string text = detail::format_fractions(band);
    wait_for_turn();
    file.write(text);
  };
  const auto doubles = [&](const GramBand<double>& band, const WaitForTurn& wait_for_turn) {
    std::string_view bytes(reinterpret_cast<const char*>(band.values.data()),
                           band.values.size_bytes());
    Buffer<char> text;
    if (format != MatrixFormat::npy) {
      format == MatrixFormat::tsv ? detail::format_tsv(band, text)
                                  : detail::format_libsvm(band, options, text);
      bytes = {text.data(), text.size()};
    }
    wait_for_turn();
    file.write(bytes);
  };
  if (options.exact) {
    gram.for_each_band<Rational>(fractions, options.progress);
  } else {
    gram.for_each_band<double>(doubles, options.progress);
  }
  file.commit();
}

LANGSPAN_INLINE void detail::write_projections(const KernelPca& model, const Source& strings,
                                               const std::function<void(std::string_view)>& write) {
  strings.scan_as(model.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait) {
    constexpr std::size_t slice = 256;
    const Texts texts(chunk.strings, chunk.alphabet);
    std::vector<std::string> parts((texts.size() + slice - 1) / slice);
    for (std::size_t part = 0, i = 0; part < parts.size(); ++part) {
      std::string& rows = parts[part];
      std::array<char, longest_number + 1> cell{'\t'};
      const auto add = [&](double x) { rows.append(cell.data(), put_number(&cell[1], x)); };
      for (const Projection& found : model.project_each(texts.slice(i, slice))) {
        rows += chunk.origin(i++);
        add(found.distance);
        std::ranges::for_each(found.coordinates, add);
        rows += '\n';
      }
    }
    wait();
    std::ranges::for_each(parts, write);
  });
}

}  // namespace langspan::io
