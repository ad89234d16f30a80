#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/folder.hpp>
#include <langspan/io/detail/formats/guess.hpp>
#include <langspan/io/detail/formats/token_guess.hpp>
#include <langspan/io/detail/settings_choice.hpp>

namespace langspan::io::detail {

/// Some files with their formats and settings decided. Only their first lines have been read.
struct InputPlan {
  std::vector<InputFile> files;
  /// Raw logs count as text.
  std::vector<Format> formats;
  InputSettings settings;
  /// Whether the files are examples, rather than strings for a model.
  bool learning;
  bool raw_logs;
  Splitting text_splitting = Splitting::words;

  InputPlan(const std::vector<std::string>& paths, const InputOptions& options,
            const std::optional<InputSettings>& remembered)
      : settings(apply_options(remembered.value_or(InputSettings{}), options)),
        learning(!remembered),
        raw_logs(settings.log && !options.format) {
    const bool folders = list_files(paths, options);
    choose_formats(options, folders);
    if (!has(Format::table)) {
      settings.columns = remembered ? remembered->columns : std::nullopt;
    }
    if (has(Format::xes)) {
      settings.attributes = remembered ? attributes_of(*remembered) : std::nullopt;
      overlay(settings.attributes, options);
    }
    if (!options.serves_other_files) {
      refuse_idle_options(options);
    }
    choose_tokens(options);
  }

  [[nodiscard]] bool has(Format format) const { return std::ranges::count(formats, format) > 0; }
  [[nodiscard]] bool has_cases() const { return has(Format::table) || has(Format::xes); }

 private:
  /// Returns whether there was a folder.
  bool list_files(const std::vector<std::string>& paths, const InputOptions& options) {
    bool folders = false;
    for (const std::string& path : paths) {
      folders = folders || is_folder(path);
      const auto found = files_at(path);
      if (found.empty() && learning) {
        throw InputError(as_cell(path) + ": the folder holds no file");
      }
      for (const std::string& name : found) {
        if (files.emplace_back(name).is_pipe() && options.share.count > 1) {
          throw InputError(files.back().name() + ": a pipe cannot be shared among processes");
        }
      }
    }
    return folders;
  }

  void choose_formats(const InputOptions& options, bool folders) {
    const bool events = settings.columns || settings.attributes || settings.lifecycle ||
                        !settings.transition.empty();
    if (raw_logs) {
      formats.assign(files.size(), Format::text);
      return;
    }
    if (options.format) {
      formats.assign(files.size(), *options.format);
      // A model remembers the choice if it went against the default.
      const auto misleads = [&](const InputFile& file) {
        const Appearance seen = appearance_of(file, std::nullopt);
        return seen.format != Format::text || !seen.doubt.empty();
      };
      if (options.format == Format::file || folders ||
          (learning && options.format == Format::text && std::ranges::any_of(files, misleads))) {
        settings.format = options.format;
      }
    } else if (settings.format == Format::file || (folders && !events && !settings.format)) {
      formats.assign(files.size(), Format::file);
      settings.format = Format::file;
    } else if (settings.format == Format::text && !options.columns) {
      formats.assign(files.size(), Format::text);
    } else {
      for (const InputFile& file : files) {
        formats.push_back(apparent_format(file, options));
      }
    }
  }

  Format apparent_format(const InputFile& file, const InputOptions& options) {
    const Appearance seen = appearance_of(file, settings.columns);
    if (!seen.doubt.empty()) {
      if (!options.tokens) {
        throw InputError(file.name() + ": this looks like " + seen.doubt +
                         ", or read its lines as they are with --input-format text");
      }
      settings.format = Format::text;
    }
    return seen.format;
  }

  void refuse_idle_options(const InputOptions& options) const {
    const auto require = [&](bool given, bool used, const std::string& complaint) {
      // An input without a byte might have been of any format.
      if (given && !used && (learning || !std::ranges::all_of(files, &InputFile::is_empty))) {
        throw InputError((files.empty() ? "" : files.front().name() + ": ") + complaint);
      }
    };
    const Columns given = options.columns.value_or(Columns{});
    require(options.columns || options.file_order, has_cases(),
            given.case_id.empty() || given.event.empty()
                ? "--case, --event and --time are for tables and XES logs, and no file is one"
                : "no file is a table with the columns " + quote(given.case_id) + " and " +
                      quote(given.event));
    require(options.date_order || !options.time_format.value_or("").empty(),
            has_cases() || (raw_logs && settings.log && settings.log->window > 0),
            "--date-order and --time-format are for tables, XES logs and --window");
    require(options.drop_open, has_cases() || raw_logs, "--drop-open is for logs of cases");
    require(options.keep_empty, has(Format::text) && !raw_logs,
            "--keep-empty is for lines of text, and no file holds those");
    require(!options.case_pattern.empty() || options.window > 0, raw_logs,
            "--case-pattern and --window are for raw logs, which take no --input-format");
  }

  void choose_tokens(const InputOptions& options) {
    const bool events = has_cases() || raw_logs;
    if (options.tokens == Tokens::chars && (events || has(Format::abbadingo))) {
      throw InputError(
          events ? "--tokens chars does not fit an event log, whose symbols are its events"
                 : "--tokens chars does not fit an Abbadingo file, whose symbols are words");
    }
    if (options.tokens == Tokens::words && has(Format::fasta) && !has(Format::text)) {
      throw InputError("--tokens words does not fit a FASTA file, whose symbols are its letters");
    }
    if (options.tokens) {
      settings.tokens = *options.tokens;
      settings.trim = false;
    } else if (learning) {
      settings.tokens = events || has(Format::abbadingo) ? Tokens::words : guessed_tokens();
      settings.trim = settings.tokens == Tokens::chars && !has(Format::file);
    }
    if (settings.tokens == Tokens::chars) {
      const Splitting trimming = learning ? Splitting::guessed_chars : Splitting::trimmed_chars;
      text_splitting = settings.trim ? trimming : Splitting::chars;
    }
  }

  [[nodiscard]] Tokens guessed_tokens() const {
    TokenGuess guess;
    if (!has(Format::fasta) && !has(Format::file)) {
      for (std::size_t i = 0; i < files.size() && !guess.has_enough(); ++i) {
        guess.add(files[i]);
      }
    }
    return guess.result();
  }
};

}  // namespace langspan::io::detail
