#pragma once

// What the user's options change in a model's settings. No option drops another.

#include <optional>
#include <string>
#include <string_view>

#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// The names in the XES standard, as tables exported from it have them.
inline constexpr std::string_view standard_case = "case:concept:name";
inline constexpr std::string_view standard_event = "concept:name";
inline constexpr std::string_view standard_time = "time:timestamp";
inline constexpr std::string_view standard_transition = "lifecycle:transition";

inline void overlay(std::optional<Columns>& held, const InputOptions& options) {
  if (!options.columns && !options.file_order) {
    return;
  }
  const Columns given = options.columns.value_or(Columns{});
  Columns columns = held.value_or(Columns{});
  if (!given.case_id.empty()) {
    columns.case_id = given.case_id;
  }
  if (!given.event.empty()) {
    columns.event = given.event;
  }
  if (!given.time.empty() || options.file_order) {
    columns.time = given.time;
    columns.more_time = given.more_time;
  }
  held = columns;
}

// A table with the standard's names is an XES log in another form, so what a model remembers of
// either serves for the other.

inline std::optional<Columns> attributes_of(const InputSettings& settings) {
  if (settings.attributes || !settings.columns || settings.columns->case_id != standard_case) {
    return settings.attributes;
  }
  Columns attributes = *settings.columns;
  attributes.case_id.clear();
  attributes.event = attributes.event == standard_event ? "" : attributes.event;
  return attributes;
}

inline std::optional<Columns> columns_of(const InputSettings& settings) {
  if (settings.columns || !settings.attributes) {
    return settings.columns;
  }
  Columns columns = *settings.attributes;
  const bool bare = !columns.case_id.empty() && !columns.case_id.starts_with("case:");
  columns.case_id.insert(0, bare ? "case:" : "");
  return columns;
}

/// Everything but `tokens`, `format` and `attributes`, which depend on the files.
inline InputSettings apply_options(InputSettings settings, const InputOptions& options) {
  settings.keep_empty = settings.keep_empty || options.keep_empty;
  settings.date_order = options.date_order ? options.date_order : settings.date_order;
  settings.time_format = options.time_format.value_or(settings.time_format);
  if (options.date_order && !settings.time_format.empty()) {
    throw InputError("--date-order has no use beside the time format " +
                     quote(settings.time_format) + "; leave it out, or give --time-format ''");
  }
  settings.columns = columns_of(settings);
  overlay(settings.columns, options);
  if (!options.case_pattern.empty() || options.window > 0) {
    LogSettings log = settings.log.value_or(LogSettings{});
    log.case_pattern = options.case_pattern.empty() ? log.case_pattern : options.case_pattern;
    log.window = options.window > 0 ? options.window : log.window;
    settings.log = log;
  }
  return settings;
}

}  // namespace langspan::io::detail
