#pragma once

// The events in the rows of a table, a line at a time.

#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/event_batch.hpp>
#include <langspan/io/detail/formats/table_rows.hpp>

namespace langspan::io::detail {

/// Finds the event of each row. Names are cleaned once, and then known by their bytes.
class EventCells {
 public:
  struct Kind {
    std::string activity;
    std::string transition;
    /// Whether a header in another order could look like this event.
    bool suspect = false;
  };

  /// The row's place in `kinds`, or nothing if the row is empty or a header.
  [[gnu::always_inline]] std::optional<std::uint32_t> find(TableRows& rows, std::string_view line) {
    const TableHeader& header = rows.layout();
    std::string_view key = rows.cells[header.columns[1]];
    if (header.transition) {
      key = key_.assign(key).append(1, '\0').append(rows.cells[*header.transition]);
    }
    const std::uint32_t known = keys_.find(key);
    const bool usual = known != Interner<char>::absent && !kinds_[known].suspect;
    if ((!usual && rows.may_be_header() && rows.follow_header(line)) || !rows.require_cells()) {
      return std::nullopt;
    }
    if (known != Interner<char>::absent) {
      return known;
    }
    alphabet_limit.require(kinds_.size() + 1);
    kinds_.push_back(kind_in(rows));
    return keys_.intern(key);
  }

  [[nodiscard]] const std::vector<Kind>& kinds() const { return kinds_; }

  /// Valid until the next call.
  std::string_view cell(const TableRows& rows, std::size_t column) {
    const std::string_view name = clean_(rows.cells[column]);
    if (name.empty()) {
      throw rows.empty_cell(column);
    }
    return name;
  }

 private:
  Kind kind_in(const TableRows& rows) {
    const TableHeader& header = rows.layout();
    Kind kind{.activity = std::string(cell(rows, header.columns[1])), .transition = {}};
    const std::string& name = kind.activity;
    if (name.starts_with('[') && name.ends_with(']') && name.find_first_of(",'\"") != name.npos) {
      throw InputError("the event " + quote(name) +
                       " is a list; give each event a row of its own, or each case a line of text");
    }
    if (header.transition) {
      kind.transition = ascii_lower(clean_(rows.cells[*header.transition]));
      kind.transition = kind.transition.empty() ? "complete" : kind.transition;
    }
    kind.suspect = std::ranges::any_of(header.cells, [&](const std::string& column) {
      return ascii_lower(column) == ascii_lower(name);
    });
    return kind;
  }

  NameCleaner clean_;
  std::string key_;
  Interner<char> keys_;
  std::vector<Kind> kinds_;
};

/// Valid until the next line.
struct RowEvent {
  std::string_view case_id;
  std::string_view name;
  /// The first time cell; empty if the table has none.
  std::string_view time;
};

/// For a live table. A row is one line, so that a stray quote cannot hold up those after it.
class EventRows {
 public:
  explicit EventRows(const InputSettings& settings)
      : settings_(settings), rows_(WantedColumns(settings, false, false)) {}

  [[nodiscard]] bool has_header() const { return rows_.header.has_value(); }

  /// Nothing for a title, a header or an empty row. A bad row throws an `InputError` without its
  /// place, and the next line can follow.
  std::optional<RowEvent> feed(std::string_view line) {
    const bool is_row = rows_.feed(line, has_header() && split(line));
    if (rows_.is_open()) {
      rows_.abandon_row();
      throw InputError("a quoted cell is not closed");
    }
    const auto kind = is_row ? events_.find(rows_, line) : std::nullopt;
    if (!kind) {
      return std::nullopt;
    }
    while (names_.size() <= *kind) {
      const EventCells::Kind& fresh = events_.kinds()[names_.size()];
      names_.push_back(event_name(fresh.activity, fresh.transition, settings_));
    }
    const std::vector<std::size_t>& columns = rows_.layout().columns;
    return RowEvent{.case_id = events_.cell(rows_, columns[0]),
                    .name = names_[*kind],
                    .time = columns.size() > 2 ? trimmed(rows_.cells[columns[2]]) : ""};
  }

 private:
  bool split(std::string_view line) {
    line_.assign(line.begin(), line.end());
    line_.push_back('\n');
    list_stops(line_, rows_.layout().delimiter, stops_);
    const std::uint32_t* stop = stops_.data();
    return split_plain_line(line_.data(), 0, stop, rows_.cells);
  }

  InputSettings settings_;
  TableRows rows_;
  EventCells events_;
  std::vector<std::string> names_;
  Buffer<char> line_;
  Buffer<std::uint32_t> stops_;
};

}  // namespace langspan::io::detail
