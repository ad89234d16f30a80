#pragma once

// Event tables: one row an event, cases interleaved.

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/formats/cases.hpp>
#include <langspan/io/formats/table_header.hpp>
#include <langspan/io/formats/time_column.hpp>

namespace langspan::io::detail {

struct TableHeader {
  char delimiter = ',';
  std::vector<std::string> cells;
  /// Of the case, the event and perhaps the time.
  std::vector<std::size_t> columns;
};

inline std::optional<TableHeader> match_header(std::string_view line,
                                               std::span<const std::string> names,
                                               const Lines& lines) {
  for (const char delimiter : csv_delimiters) {
    TableHeader header{
        .delimiter = delimiter, .cells = split_cells(line, delimiter), .columns = {}};
    const auto missing = [&](const std::string& name) {
      return find_column(header.cells, name).empty();
    };
    if (std::ranges::any_of(names, missing)) {
      continue;
    }
    for (const std::string& name : names) {
      const auto places = find_column(header.cells, name);
      if (places.size() > 1) {
        lines.fail("more than one column is called " + quote(name));
      }
      header.columns.push_back(places.front());
    }
    return header;
  }
  return std::nullopt;
}

/// The first row that holds the named columns.
inline TableHeader read_header(Lines& lines, const std::string& file,
                               const std::optional<Columns>& columns) {
  constexpr std::size_t most_title_lines = 1000;
  std::vector<std::string> names;
  if (columns) {
    names = {columns->case_id, columns->event, columns->time};
    names.resize(columns->time.empty() ? 2 : 3);
  }
  // For the message: the first of the top rows that is as wide as the row after it.
  std::vector<std::string> likely;
  bool confirmed = false;
  for (auto line = lines.next_whole(); line && lines.number() <= most_title_lines;
       line = lines.next_whole()) {
    if (auto header = columns ? match_header(*line, names, lines) : std::nullopt) {
      return *header;
    }
    if (auto cells = confirmed ? std::vector<std::string>{} : split_cells(*line);
        cells.size() > likely.size()) {
      likely = std::move(cells);
    } else {
      confirmed = confirmed || (cells.size() > 1 && cells.size() == likely.size());
    }
  }
  if (likely.empty()) {
    throw InputError(file + ": the file is empty");
  }
  if (!columns) {
    throw InputError(
        file + ": this is a table, with the columns " + list_cells(likely) +
        "; name two with --case and --event, or read its lines with --input-format text");
  }
  throw InputError(file + ": no row holds the columns " + list_cells(names) + "; its columns are " +
                   list_cells(likely));
}

/// Collects the rows of one table after another.
class TableReader {
 public:
  explicit TableReader(const InputSettings& settings, const Progress& progress)
      : columns_(settings.columns), times_(settings.date_order), progress_(&progress) {}

  void read(const InputFile& file) {
    Lines lines(file.open(), file.name());
    const TableHeader header = read_header(lines, file.name(), columns_);
    const std::size_t before = rows_.size();
    CsvParser row(header.delimiter);
    while (const std::size_t line = row.read_row(lines, file.name())) {
      add_row(row, header, file.name(), line);
    }
    if (rows_.size() == before) {
      throw InputError(file.name() + ": the table has no events");
    }
    times_.end_file(file.name(), header.delimiter == ';');
    cases_.file_ends.push_back(case_ids_.size());
  }

  /// Gathers each case's events by time, and among equal times in file order.
  Cases finish() && {
    const auto [events, ends] = cases_.traces.storage();
    ends.assign(case_ids_.size() + 1, 0);
    for (const Row& row : rows_) {
      ++ends[row.case_id + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Buffer<std::size_t> next = ends;
    Buffer<std::size_t> order(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      order[next[rows_[i].case_id]++] = i;
    }
    for (std::size_t id = 0; id < case_ids_.size(); ++id) {
      cases_.ids.push_back(as_cell({case_ids_[id].data(), case_ids_[id].size()}));
      if (!times_.instants.empty()) {
        std::sort(order.data() + ends[id], order.data() + ends[id + 1],
                  [&](std::size_t a, std::size_t b) {
                    return std::tie(times_.instants[a], a) < std::tie(times_.instants[b], b);
                  });
      }
    }
    events.resize(order.size());
    std::ranges::transform(order, events.begin(), [&](std::size_t i) { return rows_[i].event; });
    return std::move(cases_);
  }

 private:
  struct Row {
    std::uint32_t case_id;
    Symbol event;
  };

  void add_row(const CsvParser& row, const TableHeader& header, const std::string& file,
               std::size_t line) {
    const auto cell = [&](std::size_t role) {
      return squeezed(row[header.columns[role]], scratch_);
    };
    if (std::ranges::all_of(header.columns,
                            [&](std::size_t i) { return row[i] == header.cells[i]; })) {
      return;  // the header again, where files were joined
    }
    if (row.used() > header.cells.size()) {
      throw InputError(place(file, line) + ": this row has " + count_of(row.used(), "cell") +
                       ", and the header " + std::to_string(header.cells.size()) +
                       "; put quotes around a cell that holds " + quote({&header.delimiter, 1}));
    }
    for (const std::size_t column : header.columns) {
      if (row[column].empty()) {
        throw InputError(place(file, line) + ": the cell in column " + quote(header.cells[column]) +
                         " is empty");
      }
    }
    // Most logs keep a case's rows together, and a look-up among many ids misses the cache.
    const bool same_case = !rows_.empty() && std::ranges::equal(case_ids_[rows_.back().case_id],
                                                                row[header.columns[0]]);
    const std::uint32_t case_id = same_case ? rows_.back().case_id : case_ids_.intern(cell(0));
    rows_.push_back({.case_id = case_id, .event = cases_.events.intern(cell(1))});
    if (header.columns.size() > 2) {
      times_.add(cell(2), file, line);
    }
    if (rows_.size() % 16384 == 0) {
      progress_->step("rows read", rows_.size());
    }
  }

  std::optional<Columns> columns_;
  TimeColumn times_;
  const Progress* progress_;
  Interner<char> case_ids_;
  std::vector<Row> rows_;
  Cases cases_;
  std::string scratch_;
};

}  // namespace langspan::io::detail
