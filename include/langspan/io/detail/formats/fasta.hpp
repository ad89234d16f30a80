#pragma once

// Sequences in FASTA and FASTQ files.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// A letter, a gap, a stop or an unknown.
constexpr bool is_residue(char c) {
  return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '-' || c == '.' || c == '~' || c == '*' ||
         c == '?';
}

constexpr bool is_fasta_comment(std::string_view line) {
  return line.starts_with(';') || line.starts_with('#');
}

inline std::optional<Labels> label_in_heading(std::string_view heading) {
  const std::string_view word = trimmed(heading.substr(1));
  if (word == "1" || word == "+1") {
    return Labels::positive;
  }
  return word == "0" || word == "-1" ? std::optional(Labels::negative) : std::nullopt;
}

/// Whether the first headings are labels, and not the numbers of the records.
inline bool has_fasta_labels(const InputFile& file) {
  constexpr std::size_t enough = 3;
  const InputFile::Peek peek(file);
  Lines lines(file.open(), file.name(), file.is_pipe());
  std::vector<Labels> labels;
  for (auto line = lines.next(); line;
       line = labels.size() < enough ? lines.next() : std::nullopt) {
    const auto label = label_in_heading(*line);
    if (line->starts_with('@') || (line->starts_with('>') && !label)) {
      return false;
    }
    if (line->starts_with('>') && label) {
      labels.push_back(*label);
    }
  }
  return labels.size() > 1 && labels != std::vector{Labels::negative, Labels::positive};
}

/// Each record as one string of upper-case characters, under the first word of its heading.
class FastaBlocks {
 public:
  /// Unless `wanted` is `any`, the headings must be labels.
  FastaBlocks(const InputFile& file, Labels wanted)
      : lines_(file.open(), file.name()), wanted_(wanted) {
    line_ = next_line();
    with_qualities_ = line_.starts_with('@');
    if (line_.starts_with(">P1;") || line_.starts_with(">DL;") || line_.starts_with(">F1;")) {
      lines_.fail("this is PIR, whose titles would be taken for residues; convert it to FASTA");
    }
    if (!line_.empty() && !line_.starts_with('>') && !with_qualities_) {
      lines_.fail("a FASTA file starts with a line such as \">id\", and a FASTQ file with \"@id\"");
    }
  }

  bool next(Block& block) {
    block.start_records(Splitting::trimmed_chars);
    while (!line_.empty() && !block.full()) {
      const bool wanted = is_wanted();
      line_.remove_prefix(1);
      const std::string_view word = take_word(line_);
      std::string id = word.empty() ? lines_.here() : as_cell(word);
      const std::size_t start = block.text.size();
      const char ending = with_qualities_ ? '+' : '>';
      for (line_ = next_line(); !line_.empty() && !line_.starts_with(ending); line_ = next_line()) {
        append_residues(block.text);
        if (block.text.size() - start > line_limit.most) {
          require_at(lines_.here(), line_limit, block.text.size() - start);
        }
      }
      if (with_qualities_) {
        skip_qualities(block.text.size() - start);
      }
      if (wanted) {
        block.end_record(std::move(id));
      } else {
        block.text.resize(start);
      }
    }
    return block.lines > 0;
  }

 private:
  /// Empty at the end.
  std::string_view next_line() {
    auto line = lines_.next();
    while (line && is_fasta_comment(*line)) {
      line = lines_.next();
    }
    return line.value_or("");
  }

  [[nodiscard]] bool is_wanted() const {
    if (wanted_ != Labels::any && !label_in_heading(line_)) {
      lines_.fail("the first headings are labels, 1 or 0, but this one is not");
    }
    return wanted_ == Labels::any || label_in_heading(line_) == wanted_;
  }

  void append_residues(Buffer<char>& text) const {
    if (line_.find('>') != std::string_view::npos) {
      lines_.fail("\">\" stands inside a sequence; were files joined without a last newline?");
    }
    const std::size_t start = text.size();
    text.resize(start + line_.size());
    char* next = &text[start];
    unsigned usual = 1;
    for (const char c : line_) {  // without a branch, so that it vectorises
      *next++ = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
      usual &= static_cast<unsigned char>((c | ' ') - 'a') < 26 ? 1U : 0U;
    }
    if (usual == 0) {
      const auto fresh = std::span(text).subspan(start);
      text.resize(text.size() - std::ranges::remove_if(fresh, is_space).size());
      require_no_note();
    }
  }

  /// Any other character may be a symbol of someone's alphabet.
  void require_no_note() const {
    if (const std::size_t at = line_.find_first_of("#;@,"); at != std::string_view::npos) {
      lines_.fail(quote(line_.substr(at, 1)) +
                  " stands inside a sequence; a comment needs a line of its own");
    }
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (std::ranges::any_of(line_, is_digit) && std::ranges::any_of(line_, is_space)) {
      lines_.fail("numbers stand between the residues; remove them");
    }
  }

  /// Qualities may start with any mark and be wrapped, so only their number tells where they end.
  void skip_qualities(std::size_t residues) {
    if (line_.empty()) {
      lines_.fail("this FASTQ record has no \"+\" line; is the file truncated?");
    }
    std::size_t qualities = 0;
    for (std::optional<std::string_view> line; qualities < residues && (line = lines_.next());) {
      qualities += line->size();
    }
    if (qualities != residues) {
      lines_.fail("this FASTQ record has " + count_of(residues, "residue") + ", but " +
                  count_of(qualities, "quality mark") + "; is the file truncated?");
    }
    line_ = next_line();
    if (!line_.empty() && !line_.starts_with('@')) {
      lines_.fail("a FASTQ record starts with a line such as \"@id\"");
    }
  }

  Lines lines_;
  Labels wanted_;
  bool with_qualities_ = false;
  std::string_view line_;
};

}  // namespace langspan::io::detail
