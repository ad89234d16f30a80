#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/progress.hpp>

namespace langspan::io {

enum class Format : std::uint8_t { text, table, xes, fasta, abbadingo };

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

  bool operator==(const InputSettings&) const = default;
};

/// Which strings of a labelled file to read. Files without labels are read whole.
enum class Labels : std::uint8_t { any, positive, negative };

/// What the user asks for. Whatever is left out is taken from the model, or else from the files.
struct InputOptions {
  std::optional<Tokens> tokens{};
  bool keep_empty = false;
  std::optional<Columns> columns{};
  /// By default each file's extension decides.
  std::optional<Format> format{};
  /// By default `positive` when reading examples, and `any` when reading for a model.
  std::optional<Labels> labels{};
  Progress progress{};
};

}  // namespace langspan::io
