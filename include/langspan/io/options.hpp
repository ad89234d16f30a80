#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/io/logs/log_settings.hpp>

namespace langspan::io {

/// `fasta` includes FASTQ. As `file`, each file is one string, exactly as it stands.
enum class Format : std::uint8_t { text, table, xes, fasta, abbadingo, file };

/// How to read a date such as 01/02/03.
enum class DateOrder : std::uint8_t { dmy, mdy, ymd };

inline constexpr std::array<std::string_view, 2> token_names{"chars", "words"};
inline constexpr std::array<std::string_view, 6> format_names{"text",  "table",     "xes",
                                                              "fasta", "abbadingo", "file"};
inline constexpr std::array<std::string_view, 3> date_order_names{"dmy", "mdy", "ymd"};

/// The enumerator whose name, in the list above, is `name`.
template <class Enum>
  requires std::is_enum_v<Enum>
Enum choose(std::string_view what, std::string_view name, std::span<const std::string_view> names) {
  std::string known;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) {
      return static_cast<Enum>(i);
    }
    known += (i == 0 ? "" : ", ") + std::string(names[i]);
  }
  throw InputError(std::string(what) + ": " + quote(name) + " is not one of " + known);
}

/// The header names of an event table, or the attributes of an XES log. `time` may be empty.
struct Columns {
  std::string case_id{};
  std::string event{};
  std::string time{};
  /// Further parts of the time, or what orders equal times.
  std::vector<std::string> more_time{};

  [[nodiscard]] std::vector<std::string> times() const {
    std::vector<std::string> all(time.empty() ? 0 : 1, time);
    all.insert(all.end(), more_time.begin(), more_time.end());
    return all;
  }

  bool operator==(const Columns&) const = default;
};

/// How a model's examples were read. It is saved with the model, so that new strings are read
/// alike.
struct InputSettings {
  Tokens tokens = Tokens::chars;
  /// Whether a line of characters loses the whitespace at its ends.
  bool trim = false;
  /// Whether a blank line is the empty string.
  bool keep_empty = false;
  std::optional<Columns> columns{};
  std::optional<DateOrder> date_order{};
  /// Whether XES events are named "activity+transition".
  bool lifecycle = false;
  /// Otherwise, the one transition that the examples had. It alone is left out of the names.
  std::string transition{};
  /// What `columns` is for tables, for XES logs.
  std::optional<Columns> attributes{};
  /// As for strptime. If empty, the usual formats are tried.
  std::string time_format{};
  /// `file`, or `text` if the examples were read as lines although they looked like something else.
  std::optional<Format> format{};
  /// Whether an Abbadingo symbol keeps what follows a "/" or ":", as in format version 1.
  bool whole_words = false;
  /// Set if the files are raw logs.
  std::optional<LogSettings> log{};

  bool operator==(const InputSettings&) const = default;
};

/// Which strings of a labelled file to read. Files without labels are read whole.
enum class Labels : std::uint8_t { any, positive, negative };

/// One of several consecutive parts of the input, each for its own process.
struct Share {
  struct Note {
    std::uint64_t file = 0;
    std::uint64_t lines = 0;
  };

  std::size_t index = 0;
  std::size_t count = 1;
  /// Every share calls it once, and gets the notes of all, in order.
  std::function<std::vector<Note>(Note)> gather{};
};

/// What the user asks for. Whatever is left out is taken from the model, or else from the files.
struct InputOptions {
  std::optional<Tokens> tokens{};
  bool keep_empty = false;
  /// Of tables and XES logs. An empty name is left out.
  std::optional<Columns> columns{};
  /// By default a table's own dates must settle it.
  std::optional<DateOrder> date_order{};
  /// By default each file's extension decides, or else how it starts.
  std::optional<Format> format{};
  /// By default `any`, but for examples in an Abbadingo file `positive`.
  std::optional<Labels> labels{};
  /// An empty one sets aside the model's.
  std::optional<std::string> time_format{};
  /// Sets aside the model's time columns.
  bool file_order = false;
  /// Either makes the files raw logs; see `LogSettings`.
  std::string case_pattern{};
  double window = 0;
  /// Leaves out the cases that the end of the log may have cut short.
  bool drop_open = false;
  /// An option that fits none of the files is an error, unless it may be meant for other files.
  bool serves_other_files = false;
  Share share{};
  Progress progress{};
};

}  // namespace langspan::io
