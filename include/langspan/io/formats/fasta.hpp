#pragma once

#include <string>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/text/lines.hpp>

namespace langspan::io::detail {

/// Each record as one string of upper-case characters, under the first word of its heading.
class FastaBlocks {
 public:
  explicit FastaBlocks(const InputFile& file) : lines_(file.open(), file.name()) {
    line_ = next_line();
    if (!line_.empty() && !line_.starts_with('>')) {
      lines_.fail("a FASTA file starts with a line such as \">id\"");
    }
  }

  bool next(Block& block) {
    block.start_records(Splitting::trimmed_chars);
    while (!line_.empty() && !block.full()) {
      line_.remove_prefix(1);
      const std::string_view word = take_word(line_);
      std::string id = word.empty() ? lines_.here() : as_cell(word);
      const std::size_t start = block.text.size();
      for (line_ = next_line(); !line_.empty() && !line_.starts_with('>'); line_ = next_line()) {
        append_residues(block.text);
        if (block.text.size() - start > line_limit.most) {
          require_at(lines_.here(), line_limit, block.text.size() - start);
        }
      }
      block.end_record(std::move(id));
    }
    return block.lines > 0;
  }

 private:
  /// Empty at the end. Comments start with ";".
  std::string_view next_line() {
    auto line = lines_.next();
    while (line && line->starts_with(';')) {
      line = lines_.next();
    }
    return line.value_or("");
  }

  void append_residues(Buffer<char>& text) const {
    if (line_.find('>') != std::string_view::npos) {
      lines_.fail("\">\" stands inside a sequence; were files joined without a last newline?");
    }
    const std::size_t start = text.size();
    text.resize(start + line_.size());
    char* next = &text[start];
    for (const char c : line_) {
      *next = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
      next += is_space(c) ? 0 : 1;
    }
    text.resize(static_cast<std::size_t>(next - text.data()));
  }

  Lines lines_;
  std::string_view line_;
};

}  // namespace langspan::io::detail
