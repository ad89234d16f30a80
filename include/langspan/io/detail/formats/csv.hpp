#pragma once

#include <csv.h>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/io/detail/text/lines.hpp>

namespace langspan::io::detail {

inline constexpr std::string_view csv_delimiters = "\t;,|";

/// libcsv, a line at a time.
class CsvParser {
 public:
  explicit CsvParser(char delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, std::size_t{1} << 16U);
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  /// Whether the row is complete. It is not while a quoted cell stays open.
  bool feed(std::string_view line) {
    // A quote inside a cell is ordinary text (5" disk). But one that carries the row over the end
    // of a line must close properly, or it would swallow the rows after it.
    csv_set_opts(&parser_, complete_ ? CSV_REPALL_NL : CSV_REPALL_NL | CSV_STRICT);
    if (std::exchange(complete_, false)) {
      text_.clear();
      ends_.assign(1, 0);
    }
    for (const std::string_view part : {line, std::string_view("\n")}) {
      failed_ = failed_ ||
                csv_parse(&parser_, part.data(), part.size(), on_cell, on_row, this) != part.size();
    }
    return complete_;
  }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  /// Trimmed; empty past the end of the row.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return index < size() ? trimmed(std::string_view(text_).substr(ends_[index],
                                                                   ends_[index + 1] - ends_[index]))
                          : std::string_view();
  }

  /// The cells up to the last that is not empty.
  [[nodiscard]] std::size_t used() const {
    std::size_t count = size();
    while (count > 0 && (*this)[count - 1].empty()) {
      --count;
    }
    return count;
  }

  /// Forgets a row that is not complete.
  void abandon() {
    csv_set_opts(&parser_, 0);
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    complete_ = true;
    failed_ = false;
  }

  /// Reads the next row that is not empty, and returns the number of its first line, or 0.
  std::size_t read_row(Lines& lines, std::string_view file) {
    while (auto line = lines.next_whole()) {
      const std::size_t first = lines.number();
      for (std::size_t bytes = line->size(); !feed(*line); bytes += line->size() + 1) {
        line = lines.next_whole();
        if (failed_ || !line || bytes > line_limit.most) {
          throw InputError(place(file, first) + ": a quoted cell is not closed");
        }
      }
      if (used() > 0) {
        return first;
      }
    }
    return 0;
  }

 private:
  static void on_cell(void* bytes, std::size_t size, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    parser.text_ += std::string_view(static_cast<const char*>(bytes), size);
    parser.ends_.push_back(parser.text_.size());
  }
  static void on_row(int /*ending*/, void* self) {
    static_cast<CsvParser*>(self)->complete_ = true;
  }

  csv_parser parser_{};
  std::string text_;
  std::vector<std::size_t> ends_{0};
  bool complete_ = true;
  bool failed_ = false;
};

/// The cells of one row, squeezed, up to the last that is not empty. None if a quote stays open.
inline std::vector<std::string> split_cells(std::string_view line, char delimiter) {
  CsvParser parser(delimiter);
  std::vector<std::string> cells(parser.feed(line) ? parser.used() : 0);
  std::string scratch;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = squeezed(parser[i], scratch);
  }
  return cells;
}

/// The places of the delimiters, quotes and "\n", in order.
inline void list_stops(Buffer<char>& text, char delimiter, Buffer<std::uint32_t>& stops) {
  const std::size_t size = text.size();
  text.resize(size + 64, ' ');
  stops.resize(size + 8);
  std::uint32_t* end = stops.data();
  with_vectors([&]<std::size_t Bytes>(VectorBytes<Bytes>) {
    using Vectors = ByteVectors<(Bytes > 16)>;
    const auto mark = static_cast<std::uint8_t>(delimiter);
    for (std::uint32_t at = 0; at < size; at += 64) {
      const char* const bytes = text.data() + at;
      end = list_bits(Vectors::within(bytes, mark, mark) | Vectors::within(bytes, '"', '"') |
                          Vectors::within(bytes, '\n', '\n'),
                      at, end);
    }
  });
  stops.resize(static_cast<std::size_t>(end - stops.data()));
  text.resize(size);
}

/// Splits a line in which each quote opens or closes a whole cell, or returns false. `stop` points
/// to the places of the line's delimiters, quotes and "\n", and is moved along.
inline bool split_plain_line(const char* text, std::size_t start, const std::uint32_t*& stop,
                             std::vector<std::string_view>& cells) {
  cells.clear();
  for (;; start = *stop++ + std::size_t{1}) {
    std::size_t end = *stop;
    if (text[end] == '"') {
      if (end != start) {
        return false;
      }
      ++start;
      do {
        end = *++stop;
      } while (text[end] != '"' && text[end] != '\n');
      if (text[end] == '\n') {
        return false;
      }
      ++stop;
      if (text[*stop] == '"' || *stop != end + (text[end + 1] == '\r' ? 2 : 1)) {
        return false;
      }
    } else if (end > start && text[end - 1] == '\r') {
      --end;
    }
    cells.emplace_back(text + start, end - start);
    if (text[*stop] == '\n') {
      return true;
    }
  }
}

/// Takes quotes as text, except for a pair around a whole cell, as tab-separated files do.
inline std::vector<std::string> split_unquoted(std::string_view line, char delimiter) {
  std::vector<std::string> cells;
  for (std::size_t start = 0, end = 0; end < line.size(); start = end + 1) {
    end = std::min(line.find(delimiter, start), line.size());
    const std::string_view cell = line.substr(start, end - start);
    const auto inside =
        trimmed(cell).starts_with('"') ? split_cells(cell, delimiter) : std::vector<std::string>{};
    cells.emplace_back(inside.size() == 1 ? inside.front() : cell);
  }
  return cells;
}

/// The cells by whichever delimiter gives most.
inline std::vector<std::string> split_cells(std::string_view line) {
  std::vector<std::string> most;
  for (const char delimiter : csv_delimiters) {
    if (auto cells = split_cells(line, delimiter); cells.size() > most.size()) {
      most = std::move(cells);
    }
  }
  return most;
}

inline std::string list_cells(std::span<const std::string> cells) {
  constexpr std::size_t most = 60;
  std::string list;
  for (const std::string& cell : cells.first(std::min(cells.size(), most))) {
    list += (list.empty() ? "" : ", ") + quote(cell);
  }
  return cells.size() > most ? list + ", ..." : list;
}

}  // namespace langspan::io::detail
