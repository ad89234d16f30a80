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

namespace langspan::io {

enum class Format : std::uint8_t { text, table, xes, fasta, abbadingo };

/// How to read a date such as 01/02/03.
enum class DateOrder : std::uint8_t { dmy, mdy, ymd };

inline constexpr std::array<std::string_view, 2> token_names{"chars", "words"};
inline constexpr std::array<std::string_view, 5> format_names{"text", "table", "xes", "fasta",
                                                              "abbadingo"};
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

/// The header names of an event table. `time` may be empty.
struct Columns {
  std::string case_id{};
  std::string event{};
  std::string time{};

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
  std::optional<Columns> columns{};
  /// By default a table's own dates must settle it.
  std::optional<DateOrder> date_order{};
  /// By default each file's extension decides.
  std::optional<Format> format{};
  /// By default `positive` when reading examples, and `any` when reading for a model.
  std::optional<Labels> labels{};
  Share share{};
  Progress progress{};
};

}  // namespace langspan::io
