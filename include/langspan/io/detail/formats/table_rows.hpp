#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/table_header.hpp>

namespace langspan::io::detail {

/// Turns lines into the cells of rows that fit the header. Errors are thrown without their place.
class TableRows {
 public:
  std::optional<TableHeader> header;
  /// Of the row that was last returned. They are not trimmed.
  std::vector<std::string_view> cells;

  explicit TableRows(WantedColumns wanted) : wanted_(std::move(wanted)) {}

  /// Whether a quoted cell goes on in the next line.
  [[nodiscard]] bool is_open() const { return open_bytes_ > 0; }
  [[nodiscard]] const HeaderSearch& search() const { return search_; }
  [[nodiscard]] const WantedColumns& wanted() const { return wanted_; }
  void abandon_row() { open_bytes_ = 0; }

  /// Returns whether `cells` now holds a row. `is_split` says that it holds this line's already.
  bool feed(std::string_view line, bool is_split) {
    if (!header) {
      header = search_.feed(line, wanted_);
      return false;
    }
    spans_lines_ = is_open();
    const bool short_of_tabs = layout().delimiter == '\t' && cells.size() < layout().cells.size();
    if (is_open() || !is_split || short_of_tabs) {
      if (!split_slowly(line)) {
        return false;
      }
    } else if (cells.size() == layout().row_width && cells.size() == layout().cells.size()) {
      return true;
    }
    return check_width(line);
  }

  /// If the row is a header, as where files were joined, follows it and returns true.
  bool follow_header(std::string_view line) {
    std::string scratch;
    auto found =
        match_header(spans_lines_ ? joined_ : normalized(line, Spaces::unify, scratch), wanted_);
    if (found && header && found->names != header->names) {
      throw InputError("this header has other time columns than the one before it");
    }
    if (found && header) {
      found->row_width = found->cells == header->cells ? header->row_width : 0;
      header = found;
    }
    return found.has_value();
  }

  /// A quick test that lets no header pass.
  [[nodiscard]] bool may_be_header() const {
    const std::string& name = wanted_.names.case_id;
    return std::ranges::any_of(cells, [&](std::string_view cell) {
      return !is_plain_ascii(cell) || !is_plain_ascii(name) ||
             (cell.size() >= name.size() && cell.size() <= 2 * name.size() + 8 &&
              ascii_lower(cell).find(ascii_lower(name.substr(0, name.find(' ')))) != name.npos);
    });
  }

  /// Throws if the row lacks a cell that is needed. Returns false for a row without any.
  [[nodiscard]] bool require_cells() const {
    for (const std::size_t column : layout().columns) {
      const std::string_view cell = cells[column];
      if ((cell.empty() || is_space(cell.front())) && trimmed(cell).empty()) {
        if (used() > 0) {
          throw empty_cell(column);
        }
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] InputError empty_cell(std::size_t column) const {
    return InputError{"the cell in column " + quote(layout().cells[column]) + " is empty"};
  }

  /// Once there is one.
  [[nodiscard]] const TableHeader& layout() const {
    return *header;  // NOLINT(bugprone-unchecked-optional-access)
  }

 private:
  [[nodiscard]] std::size_t used() const {
    std::size_t count = cells.size();
    while (count > 0 && trimmed(cells[count - 1]).empty()) {
      --count;
    }
    return count;
  }

  bool split_slowly(std::string_view line) {
    const char delimiter = layout().delimiter;
    if (!is_open()) {
      parser_ = parser_ && delimiter == delimiter_ ? std::move(parser_)
                                                   : std::make_unique<CsvParser>(delimiter);
      delimiter_ = delimiter;
      parser_->abandon();
      joined_.clear();
      line.remove_prefix(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
      starts_like_row_ = count_cells(line) >= layout().cells.size();
    } else if (starts_like_row_ && looks_like_row(line)) {
      abandon_row();
      throw InputError(
          "a quoted cell is not closed before lines that look like rows; remove the stray quote, "
          "or write it as \"\" inside a quoted cell");
    }
    joined_.append(is_open() ? " " : "").append(line);
    const bool complete = parser_->feed(line);
    cells.clear();
    if (delimiter == '\t' && (!complete || parser_->size() < layout().cells.size())) {
      unquoted_ = split_unquoted(line, delimiter);
      cells.assign(unquoted_.begin(), unquoted_.end());
      return true;
    }
    open_bytes_ = complete ? 0 : open_bytes_ + line.size() + 1;
    if (parser_->failed() || open_bytes_ > line_limit.most) {
      abandon_row();
      throw InputError("a quoted cell is not closed");
    }
    for (std::size_t i = 0; complete && i < parser_->size(); ++i) {
      cells.push_back((*parser_)[i]);
    }
    return complete;
  }

  /// Without regard to quotes.
  [[nodiscard]] std::size_t count_cells(std::string_view line) const {
    return static_cast<std::size_t>(std::ranges::count(line, layout().delimiter)) + 1;
  }

  /// Prose has a space after its commas, and seldom as many of them as a row.
  [[nodiscard]] bool looks_like_row(std::string_view line) const {
    const TableHeader& table = layout();
    const auto is_plain_row = [&] {
      return count_cells(line) == std::max(table.row_width, table.width) &&
             (table.spaced || line.find(std::string{table.delimiter, ' '}) == line.npos);
    };
    return is_plain_row() || (line.find(std::string{table.delimiter, '"'}) != line.npos &&
                              split_cells(line, table.delimiter).size() == table.cells.size() &&
                              std::ranges::count(line, '"') % 2 == 0);
  }

  /// A row with too few or too many cells may have any of them in the wrong column.
  bool check_width(std::string_view line) {
    const std::size_t named = layout().cells.size();
    if (used() == 0 || (cells.size() != layout().row_width && follow_header(line))) {
      return false;
    }
    const bool last_is_needed = std::ranges::max(layout().columns) + 1 == named;
    const bool padded = last_is_needed || cells.size() <= layout().width ||
                        layout().row_width == 0 || cells.size() == layout().row_width;
    if (cells.size() >= named && used() <= named && padded) {
      if (header && header->row_width == 0) {
        header->row_width = cells.size();
      }
      return true;
    }
    if (follow_header(line)) {
      return false;
    }
    throw InputError("this row has " + count_of(cells.size(), "cell") + ", and the header " +
                     std::to_string(named) +
                     (cells.size() < named ? "; give every row all its cells, even the empty ones"
                                           : "; put quotes around a cell that holds " +
                                                 quote({&layout().delimiter, 1})));
  }

  WantedColumns wanted_;
  HeaderSearch search_;
  std::unique_ptr<CsvParser> parser_;
  char delimiter_ = 0;
  std::size_t open_bytes_ = 0;
  bool spans_lines_ = false;
  bool starts_like_row_ = false;
  /// The lines of the last row that was split slowly.
  std::string joined_;
  std::vector<std::string> unquoted_;
};

}  // namespace langspan::io::detail
