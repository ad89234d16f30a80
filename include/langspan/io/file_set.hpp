#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/formats/guess.hpp>
#include <langspan/io/formats/table.hpp>
#include <langspan/io/formats/xes.hpp>

namespace langspan::io::detail {

/// Some files with their formats and settings decided, and their event logs loaded.
struct FileSet {
  std::vector<InputFile> files;
  std::vector<Format> formats;
  InputSettings settings;
  Splitting text_splitting = Splitting::words;
  Cases tables;
  Cases logs;

  FileSet(const std::vector<std::string>& paths, const InputOptions& options,
          const std::optional<InputSettings>& remembered)
      : files(paths.begin(), paths.end()), settings(remembered.value_or(InputSettings{})) {
    settings.keep_empty |= options.keep_empty;
    settings.date_order = options.date_order ? options.date_order : settings.date_order;
    choose_columns(options.columns);
    for (const InputFile& file : files) {
      if (file.is_pipe() && options.share.count > 1) {
        throw InputError(file.name() + ": a pipe cannot be shared among processes");
      }
      formats.push_back(options.format ? *options.format
                                       : format_of(file, options.columns.has_value()));
    }
    if (options.columns && !remembered && !has(Format::table)) {
      throw InputError((files.empty() ? "" : files.front().name() + ": ") +
                       "no file is a table with the columns " + quote(options.columns->case_id) +
                       " and " + quote(options.columns->event));
    }
    choose_tokens(options, remembered.has_value());
    load_cases(options.progress, remembered.has_value());
  }

  [[nodiscard]] bool has(Format format) const { return std::ranges::count(formats, format) > 0; }
  [[nodiscard]] bool has_event_logs() const { return has(Format::table) || has(Format::xes); }

 private:
  void choose_columns(const std::optional<Columns>& given) {
    if (!given) {
      return;
    }
    const bool complete = !given->case_id.empty() && !given->event.empty();
    const Columns old = complete ? Columns{} : settings.columns.value_or(Columns{});
    const auto either = [](const std::string& a, const std::string& b) {
      return a.empty() ? b : a;
    };
    settings.columns = {either(given->case_id, old.case_id), either(given->event, old.event),
                        either(given->time, old.time)};
    if (settings.columns->case_id.empty() || settings.columns->event.empty()) {
      throw InputError("a table needs both --case and --event");
    }
  }

  /// Once the user names columns, a table may also come through a pipe, or as ".txt".
  [[nodiscard]] Format format_of(const InputFile& file, bool columns_given) const {
    const Format format = format_by_extension(file.path());
    const bool open_to_doubt = format == Format::text || format == Format::abbadingo;
    return open_to_doubt && columns_given && settings.columns &&
                   mentions_columns(file, *settings.columns)
               ? Format::table
               : format;
  }

  void choose_tokens(const InputOptions& options, bool remembered) {
    const bool events = has_event_logs();
    if (options.tokens) {
      if (events && *options.tokens == Tokens::chars) {
        throw InputError("--tokens chars does not fit an event log, whose symbols are its events");
      }
      settings.tokens = *options.tokens;
      settings.trim = false;
    } else if (!remembered) {
      if (events || has(Format::abbadingo)) {
        settings.tokens = Tokens::words;
      } else if (!has(Format::fasta)) {
        settings.tokens = guess_tokens(files, options.format.has_value());
      }
      settings.trim = settings.tokens == Tokens::chars;
    }
    if (settings.tokens == Tokens::chars) {
      const Splitting trimming = remembered ? Splitting::trimmed_chars : Splitting::guessed_chars;
      text_splitting = settings.trim ? trimming : Splitting::chars;
    }
  }

  void load_cases(const Progress& progress, bool remembered) {
    TableReader table_reader(settings, progress);
    XesReader xes_reader(progress);
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (formats[i] == Format::table) {
        table_reader.read(files[i]);
      } else if (formats[i] == Format::xes) {
        xes_reader.read(files[i]);
      }
    }
    if (!remembered) {
      settings.lifecycle = xes_reader.lifecycle_varies();
    }
    tables = std::move(table_reader).finish();
    logs = std::move(xes_reader).finish(settings.lifecycle);
  }
};

}  // namespace langspan::io::detail
