#pragma once

// What the files are, where the user does not say. `learn` and `check` ask the same questions.

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <span>
#include <string>

#include <langspan/io/detail/formats/abbadingo.hpp>
#include <langspan/io/detail/formats/clock.hpp>
#include <langspan/io/detail/formats/fasta.hpp>
#include <langspan/io/detail/formats/table_header.hpp>
#include <langspan/io/detail/settings_choice.hpp>

namespace langspan::io::detail {

/// Whether the path ends with one in the list, and then perhaps with gzip's.
inline bool has_extension(std::string_view path, std::string_view list) {
  std::string name = ascii_lower(path);
  for (const std::string_view packed : {".gz", ".bgz"}) {
    name.resize(name.size() - (name.ends_with(packed) ? packed.size() : 0));
  }
  while (!list.empty()) {
    if (name.ends_with(take_word(list))) {
      return true;
    }
  }
  return false;
}

inline Format format_by_extension(std::string_view path) {
  constexpr std::array<std::pair<Format, std::string_view>, 4> extensions{
      {{Format::table, ".csv .tsv .tab"},
       {Format::xes, ".xes"},
       {Format::fasta,
        ".fasta .fa .faa .fna .ffn .frn .fas .fsa .fst .mfa .mpfa .afa .a2m .a3m .pep .fastq .fq"},
       {Format::abbadingo, ".abbadingo .abd .dat"}}};
  for (const auto& [format, list] : extensions) {
    if (has_extension(path, list)) {
      return format;
    }
  }
  return Format::text;
}

/// The first lines that are not blank, trimmed. None is read before it is asked for, so a live
/// pipe waits only while its format is in doubt.
class Opening {
 public:
  static constexpr std::size_t most_lines = 20;

  explicit Opening(const InputFile& file)
      : peek_(file), lines_(file.open(), file.name(), file.is_pipe()) {}

  /// Empty past the end.
  std::string_view operator[](std::size_t index) {
    while (read_.size() <= index) {
      // Bytes beyond ASCII are left for the reader to judge: XES has encodings of its own.
      auto line = lines_.next_raw();
      if (line && lines_.number() == 1 && line->starts_with(byte_order_mark)) {
        line->remove_prefix(byte_order_mark.size());
      }
      if (!line || !trimmed(*line).empty()) {
        read_.emplace_back(trimmed(line.value_or("")));
      }
    }
    return read_[index];
  }

 private:
  InputFile::Peek peek_;
  Lines lines_;
  std::deque<std::string> read_;
};

/// It reads bytes, since a log may be one endless line, or in UTF-16.
inline bool starts_as_xes(const InputFile& file) {
  const InputFile::Peek peek(file);
  const ByteReader read = file.open();
  std::string head;
  std::string bytes(4096, '\0');
  for (std::size_t total = 0; total < 16 * bytes.size();) {
    const std::size_t count = read(bytes);
    total += count;
    std::ranges::copy_if(std::span(bytes).first(count), std::back_inserter(head),
                         [](char c) { return static_cast<signed char>(c) > 0 && !is_space(c); });
    std::size_t tag = 0;
    while (head.compare(tag, 2, "<?") == 0 || head.compare(tag, 2, "<!") == 0) {
      const std::string_view ending = head.compare(tag, 4, "<!--") == 0 ? "-->" : ">";
      tag = std::min(head.find(ending, tag), head.size() - ending.size()) + ending.size();
      tag = std::min(tag, head.size());
    }
    const std::string_view root = std::string_view(head).substr(tag);
    const auto has = [&](std::string_view part) { return root.find(part) != root.npos; };
    const bool is_log = root.starts_with("<log") || root.starts_with("<xes:log");
    if (is_log && (has("xes") || has("<trace") || has("<classifier") || has("<global"))) {
      return true;
    }
    const bool undecided = (root.empty() && tag > 0) || (is_log && !has("</log>")) ||
                           (root.starts_with('<') && !has(">") && count == bytes.size());
    if (count == 0 || !undecided) {
      break;
    }
  }
  return false;
}

inline bool starts_as_fasta(Opening& lines) {
  const auto is_sequence = [](std::string_view line) {
    const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
    return std::ranges::all_of(line, is_residue) && std::ranges::any_of(line, is_letter);
  };
  if (lines[0].starts_with('@')) {
    std::size_t at = 1;
    while (at < Opening::most_lines && is_sequence(lines[at])) {
      ++at;
    }
    return at > 1 && lines[at].starts_with('+') && lines[at + 1].size() == lines[1].size();
  }
  std::size_t at = 0;
  while (at < Opening::most_lines && is_fasta_comment(lines[at]) && lines[at].size() > 1) {
    ++at;
  }
  if (!lines[at].starts_with('>') || !is_sequence(lines[at + 1])) {
    return false;
  }
  const std::string_view third = lines[at + 2];
  return third.starts_with('>') || is_fasta_comment(third) ||
         std::ranges::all_of(third, is_residue);
}

inline bool starts_as_abbadingo(Opening& lines) {
  const auto heading = read_abbadingo_heading(lines[0]);
  if (!heading) {
    return false;
  }
  std::set<std::string_view> symbols;
  std::size_t longest = 0;
  std::size_t strings = 0;
  for (; strings < Opening::most_lines && !lines[strings + 1].empty(); ++strings) {
    std::string_view line = lines[strings + 1];
    const auto length = take_label(line) ? take_count(line) : std::nullopt;
    if (!length || *length != count_words(line)) {
      return false;
    }
    longest = std::max(longest, *length);
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      symbols.insert(bare_word(word));
    }
  }
  return longest > 1 && strings <= heading->strings && symbols.size() <= heading->symbols;
}

/// With `columns`, a title may stand above the header, and rows of other columns are a table too.
/// Without, the header must be the standard's.
inline bool starts_as_table(Opening& lines, const std::optional<Columns>& columns) {
  const auto cells_in = [&](std::size_t at) {
    const std::string line(lines[at].substr(0, 1U << 16U));
    const auto cells = split_cells(line);
    return cells.size() > 1 ? cells : split_cells(line + '"');  // a cell may go on in the next line
  };
  for (std::size_t at = 0; at < Opening::most_lines && !lines[at].empty(); ++at) {
    const auto cells = cells_in(at);
    const auto holds = [&](std::string_view name) {
      return cells.size() > 1 && !name.empty() && !find_column(cells, name).empty();
    };
    if (holds(standard_case) || (columns && (holds(columns->case_id) || holds(columns->event)))) {
      return true;
    }
    if (!columns && !lines[at].starts_with("sep=")) {
      return false;
    }
  }
  const std::size_t width = cells_in(0).size();
  return width > 1 && cells_in(1).size() == width && lines[0].find('\t') == std::string_view::npos;
}

/// Whether each of the first lines has several words, and a time of day near its start.
inline bool starts_as_raw_log(const InputFile& file) {
  Opening lines(file);
  const auto is_entry = [&](std::size_t at) {
    return count_words(lines[at]) > 3 && has_time_of_day(lines[at].substr(0, 100));
  };
  return is_entry(0) && is_entry(1) && is_entry(2);
}

/// Why reading the lines as text would give nonsense; empty if there is no reason to think so.
inline std::string doubt_about_text(std::string_view path, Opening& lines) {
  constexpr std::string_view extensions =
      ".aln .arff .bed .bpmn .conll .conllu .embl .gb .gbk .gff .gff3 .gtf .jsonocel .mxml .nex "
      ".phy .pnml .sam .sto .vcf .xmlocel";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 19> signatures{
      {{"LOCUS  ", "GenBank"},
       {"ID   ", "EMBL or UniProt"},
       {"# STOCKHOLM", "Stockholm"},
       {"CLUSTAL ", "Clustal"},
       {"#NEXUS", "NEXUS"},
       {"@HD\t", "SAM"},
       {"@SQ\t", "SAM"},
       {"##fileformat=", "VCF"},
       {"##gff-version", "GFF"},
       {"@relation ", "ARFF"},
       {"@RELATION ", "ARFF"},
       {"# sent_id =", "CoNLL-U"},
       {"# newdoc", "CoNLL-U"},
       {"# global.columns", "CoNLL-U"},
       {"%PDF-", "PDF"},
       {"{\\rtf", "RTF"},
       {"<!DOCTYPE html", "HTML"},
       {"version https://git-lfs", "a Git LFS pointer"},
       {R"({"format": "langspan")", "a langspan model"}}};
  const std::string_view first = lines[0];
  const auto unread = [](std::string_view name) {
    return std::string(name) + ", which is not a format for strings; convert it";
  };
  for (const auto& [start, name] : signatures) {
    if (first.starts_with(start)) {
      return unread(name);
    }
  }
  if (has_extension(path, extensions)) {
    return unread("the format of its extension");
  }
  const bool lone_tag =
      first.starts_with('<') && first.find('>') + 1 == first.size() && !first.ends_with("/>");
  if (lone_tag && (first.starts_with("<?xml") || first.find(" xmlns") != first.npos)) {
    return unread("XML other than XES");
  }
  if ((first == "{" || first == "[") && lines[1].size() > 3 && lines[1].starts_with('"')) {
    return unread("JSON");
  }
  if (first == "[" && (lines[1] == "{" || lines[1] == "[") && lines[2].starts_with('"')) {
    return unread("JSON");
  }
  const auto header = split_cells(first.substr(0, 4096));
  return looks_like_header(header) && !looks_like_header(split_cells(lines[1].substr(0, 4096))) &&
                 header.size() == split_cells(lines[1].substr(0, 4096)).size()
             ? "a table, with the columns " + list_cells(header) +
                   "; name two with --case and --event"
             : "";
}

struct Appearance {
  Format format = Format::text;
  std::string doubt{};
};

/// By the extension, or where that leaves room for doubt, by the first lines.
inline Appearance appearance_of(const InputFile& file, const std::optional<Columns>& columns) {
  const Format named = format_by_extension(file.path());
  if (named != Format::text && named != Format::abbadingo) {
    return {named};
  }
  if (starts_as_xes(file)) {
    return {Format::xes};
  }
  Opening lines(file);
  if (starts_as_fasta(lines)) {
    return {Format::fasta};
  }
  if (starts_as_abbadingo(lines)) {
    return {Format::abbadingo};
  }
  try {
    if (starts_as_table(lines, columns)) {
      return {Format::table};
    }
    return {.format = named, .doubt = doubt_about_text(file.path(), lines)};
  } catch (const Error&) {
    return {named};  // the reader will report it, with its place
  }
}

}  // namespace langspan::io::detail
