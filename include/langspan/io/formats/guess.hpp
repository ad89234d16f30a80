#pragma once

// What the files are, where the user does not say.

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/formats/csv.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

inline Format format_by_extension(std::string_view path) {
  constexpr std::array<std::pair<Format, std::string_view>, 4> extensions{
      {{Format::table, ".csv .tsv .tab"},
       {Format::xes, ".xes"},
       {Format::fasta, ".fasta .fa .faa .fna .ffn .fas"},
       {Format::abbadingo, ".abbadingo .abd .dat"}}};
  std::string name = ascii_lower(path);
  name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));
  for (auto [format, list] : extensions) {
    while (!list.empty()) {
      if (name.ends_with(take_word(list))) {
        return format;
      }
    }
  }
  return Format::text;
}

/// Refuses a log or FASTA file that came through a pipe or under another extension, from its
/// first two lines, since reading it as text would give a nonsense model.
inline void require_plain_text(const std::string& file, const std::string& first,
                               std::string_view second) {
  const auto refuse = [&](const std::string& looks, const std::string& advice) {
    throw InputError(file + ": this looks like " + looks + "; " + advice +
                     ", or read its lines as they are with --tokens words or --tokens chars");
  };
  if ((first.starts_with("<?xml") && first.ends_with("?>")) || first.starts_with("<log xes")) {
    refuse("XML", "add --input-format xes");
  }
  const auto letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
  if (first.starts_with('>') && second.size() >= 8 && std::ranges::all_of(second, letter)) {
    refuse("FASTA", "add --input-format fasta");
  }
  const auto any_cell_has = [](std::span<const std::string> cells, std::string_view hints) {
    for (auto hint = take_word(hints); !hint.empty(); hint = take_word(hints)) {
      if (std::ranges::any_of(cells, [&](const std::string& cell) {
            return ascii_lower(cell).find(hint) != std::string::npos;
          })) {
        return true;
      }
    }
    return false;
  };
  const auto is_header = [&](std::span<const std::string> cells) {
    return cells.size() > 1 && any_cell_has(cells, "case trace") &&
           any_cell_has(cells, "event activity concept:name");
  };
  const auto header = split_cells(std::string_view(first).substr(0, 4096));
  const auto row = split_cells(second.substr(0, 4096));
  if (is_header(header) && header.size() == row.size() && !is_header(row)) {
    refuse("a table, with the columns " + list_cells(header), "name two with --case and --event");
  }
}

/// Words if at least half of the first 1,000 lines have whitespace inside, characters if none has.
inline Tokens guess_tokens(std::span<const InputFile> files, bool known_to_be_text) {
  constexpr std::size_t enough = 1000;
  std::size_t seen = 0;
  std::size_t spaced = 0;
  std::string first_spaced;
  for (std::size_t i = 0; i < files.size() && seen < enough; ++i) {
    files[i].keep(true);
    Lines lines(files[i].open(), files[i].name());
    const std::size_t start = seen;
    std::string first;
    for (auto line = lines.next(); line; line = ++seen < enough ? lines.next() : std::nullopt) {
      if (seen == start) {
        first = *line;
      } else if (seen == start + 1 && !known_to_be_text) {
        require_plain_text(files[i].name(), first, *line);
      }
      if (std::ranges::any_of(*line, is_space) && spaced++ == 0) {
        first_spaced = lines.here();
      }
    }
    files[i].keep(false);
  }
  if (spaced > 0 && 2 * spaced < seen) {
    throw InputError(first_spaced + ": this line has whitespace inside, but only " +
                     std::to_string(spaced) + " of the first " + std::to_string(seen) +
                     " do; choose --tokens words or --tokens chars");
  }
  return spaced > 0 ? Tokens::words : Tokens::chars;
}

}  // namespace langspan::io::detail
