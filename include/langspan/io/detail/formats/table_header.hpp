#pragma once

// Finding the header of an event table.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/csv.hpp>
#include <langspan/io/detail/settings_choice.hpp>

namespace langspan::io::detail {

/// Where the header has that name: spelled exactly so, or else in any letter case.
inline std::vector<std::size_t> find_column(std::span<const std::string> cells,
                                            std::string_view name) {
  std::string scratch;
  const std::string wanted(squeezed(map_text(name, 0, Spaces::unify), scratch));
  const std::string folded = case_folded(wanted);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> similar;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (case_folded(cells[i]) == folded) {
      (cells[i] == wanted ? exact : similar).push_back(i);
    }
  }
  return exact.empty() ? similar : exact;
}

/// Whether one cell seems to name a case, and another an event.
inline bool looks_like_header(std::span<const std::string> cells) {
  const auto any_cell_has = [&](std::string_view hints) {
    for (auto hint = take_word(hints); !hint.empty(); hint = take_word(hints)) {
      if (std::ranges::any_of(cells, [&](const std::string& cell) {
            return ascii_lower(cell).find(hint) != std::string::npos;
          })) {
        return true;
      }
    }
    return false;
  };
  return cells.size() > 1 && any_cell_has("case trace") &&
         any_cell_has("event activity concept:name");
}

/// The columns to look for.
struct WantedColumns {
  Columns names;
  /// Whether the standard's time column, and its transition column, count if they are there.
  bool standard_times = false;
  bool transitions = false;

  /// What the settings leave open is taken from the XES standard.
  WantedColumns(const InputSettings& settings, bool learning, bool file_order)
      : names(settings.columns.value_or(Columns{})) {
    standard_times = names.case_id.empty() && names.time.empty() && !file_order;
    transitions =
        learning ? names.event.empty() : settings.lifecycle || !settings.transition.empty();
    names.case_id = names.case_id.empty() ? standard_case : names.case_id;
    names.event = names.event.empty() ? standard_event : names.event;
  }

  [[nodiscard]] std::vector<std::string> list() const {
    std::vector<std::string> all = names.times();
    all.insert(all.begin(), {names.case_id, names.event});
    return all;
  }
};

struct TableHeader {
  char delimiter = ',';
  std::vector<std::string> cells{};
  /// Of the case, the event and each part of the time.
  std::vector<std::size_t> columns{};
  std::optional<std::size_t> transition{};
  /// The columns' names, with the standard's time column if it was found.
  Columns names{};
  /// With empty ones at the end: the cells of the header, and of the first row once it is read.
  std::size_t width = 0;
  std::size_t row_width = 0;
  /// Whether a space follows the delimiters.
  bool spaced = false;

  bool operator==(const TableHeader&) const = default;
};

inline std::optional<TableHeader> match_header(std::string_view row, WantedColumns wanted) {
  for (const char delimiter : csv_delimiters) {
    TableHeader header{.delimiter = delimiter, .cells = split_cells(row, delimiter)};
    const auto has = [&](std::string_view name) {
      return !find_column(header.cells, name).empty();
    };
    if (!std::ranges::all_of(wanted.list(), has)) {
      continue;
    }
    if (wanted.standard_times && has(standard_time)) {
      wanted.names.time = standard_time;
    }
    for (const std::string& name : wanted.list()) {
      const auto places = find_column(header.cells, name);
      if (places.size() > 1) {
        throw InputError("more than one column is called " + quote(name));
      }
      header.columns.push_back(places.front());
    }
    if (wanted.transitions && has(standard_transition)) {
      header.transition = find_column(header.cells, standard_transition).front();
    }
    header.names = wanted.names;
    CsvParser all(delimiter);
    all.feed(row);
    header.width = all.size();
    header.spaced = row.find(std::string{delimiter, ' '}) != row.npos;
    return header;
  }
  return std::nullopt;
}

/// Looks for the header below any titles. A cell of it may hold line breaks.
class HeaderSearch {
 public:
  std::optional<TableHeader> feed(std::string_view raw, const WantedColumns& wanted) {
    constexpr std::size_t most_title_lines = 1000;
    constexpr std::size_t most_header_lines = 50;
    std::string scratch;
    const std::string_view line = normalized(raw, Spaces::unify, scratch);
    std::erase_if(starts_,
                  [&](const auto& start) { return lines_ - start.first > most_header_lines; });
    starts_.emplace_back(lines_++, "");
    for (auto& [first, row] : starts_) {
      row.append(row.empty() ? "" : " ").append(line);
      if (auto header = match_header(row, wanted)) {
        return header;
      }
    }
    note(split_cells(starts_.front().second));
    std::erase_if(starts_,
                  [](const auto& start) { return std::ranges::count(start.second, '"') % 2 == 0; });
    if (lines_ > most_title_lines) {
      throw NoHeader(complaint(wanted));
    }
    return std::nullopt;
  }

  /// It is about the file, and not about a line.
  class NoHeader : public Error {
    using Error::Error;
  };

  [[nodiscard]] bool saw_text() const { return !likely_.empty() || !starts_.empty(); }

  [[nodiscard]] std::string complaint(const WantedColumns& wanted) const {
    const bool half =
        (wanted.names.case_id == standard_case) != (wanted.names.event == standard_event);
    if (!half && wanted.names.case_id == standard_case && wanted.names.time.empty()) {
      return "this is a table, with the columns " + list_cells(likely_) +
             "; name two with --case and --event, or read its lines with --input-format text";
    }
    return "no row holds the columns " + list_cells(wanted.list()) + "; its columns are " +
           list_cells(likely_) + (half ? "; a table needs both --case and --event" : "") +
           (wanted.names.time.empty() ? "" : "; --time '' keeps the order of the file");
  }

 private:
  /// For the message: the first of the top rows that is as wide as the row after it.
  void note(std::vector<std::string> cells) {
    if (!confirmed_ && cells.size() > likely_.size()) {
      likely_ = std::move(cells);
    } else {
      confirmed_ = confirmed_ || (cells.size() > 1 && cells.size() == likely_.size());
    }
  }

  std::size_t lines_ = 0;
  /// The lines that left a quote open, each with all that has followed it.
  std::vector<std::pair<std::size_t, std::string>> starts_;
  std::vector<std::string> likely_;
  bool confirmed_ = false;
};

}  // namespace langspan::io::detail
