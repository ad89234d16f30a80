#pragma once

// Every format is first turned into blocks of lines, one string a line, which all threads then
// turn into symbols.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/quote.hpp>

namespace langspan::io::detail {

/// With its symbols, four times as large, a block of this size stays in the second-level cache.
inline constexpr std::size_t block_bytes = std::size_t{96} << 10U;

enum class Splitting : std::uint8_t {
  chars,
  trimmed_chars,
  /// As `trimmed_chars`, but whitespace inside shows that the guess was wrong.
  guessed_chars,
  words
};

/// A name as it is, or quoted if it would break a row of output.
inline std::string as_cell(std::string_view name) {
  const bool plain =
      std::ranges::none_of(name, [](char c) { return static_cast<unsigned char>(c) < ' '; });
  return plain ? std::string(name) : quote(name);
}

inline std::string place(std::string_view file, std::size_t line) {
  return std::string(file) + ':' + std::to_string(line);
}

struct Block {
  /// Each line ends with "\n" or "\r\n".
  Buffer<char> text;
  std::size_t lines = 0;
  Splitting splitting = Splitting::chars;
  bool keep_empty = false;
  std::string_view file;
  std::size_t first_line = 1;
  /// For records: the id of each line, in place of its number.
  std::vector<std::string> ids;
  /// Once it is tokenised: for each blank line that was skipped, the number of strings before it.
  std::vector<std::size_t> skipped;
  /// If set, the strings are not in `text` but in `coded`, as places in this list of names.
  std::shared_ptr<const std::vector<std::string>> names;
  Corpus coded;

  [[nodiscard]] std::string_view view() const { return {text.data(), text.size()}; }

  [[nodiscard]] std::string origin(std::size_t line) const {
    return ids.empty() ? place(file, first_line + line) : ids[line];
  }

  /// The line of the block that holds that string.
  [[nodiscard]] std::size_t line_of(std::size_t string) const {
    return string +
           static_cast<std::size_t>(std::ranges::upper_bound(skipped, string) - skipped.begin());
  }

  void start_records(Splitting how) {
    text.clear();
    ids.clear();
    skipped.clear();
    names = nullptr;
    coded.clear();
    lines = 0;
    splitting = how;
    keep_empty = true;
  }
  void append(std::string_view part) { text.insert(text.end(), part.begin(), part.end()); }
  void end_record(std::string id) {
    text.push_back('\n');
    ids.push_back(std::move(id));
    ++lines;
  }
  [[nodiscard]] bool full() const {
    return text.size() + 2 * coded.symbols().size() >= block_bytes;
  }
};

/// `Chunk::origin` for a block.
struct BlockOrigins {
  const Block* block;

  std::string operator()(std::size_t string) const { return block->origin(block->line_of(string)); }
};

/// Fills the block with the next lines, or returns false at the end.
using BlockReader = std::function<bool(Block&)>;

/// Removes the first line from whole lines, and returns it without its ending.
inline std::string_view take_line(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n'));
  lines.remove_prefix(line.size() + 1);
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

}  // namespace langspan::io::detail
