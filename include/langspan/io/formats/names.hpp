#pragma once

#include <string>
#include <vector>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/formats/csv.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {
namespace detail {

/// The line's id and name, or fewer cells. The mark after the id is the line's delimiter.
inline std::vector<std::string> split_id_and_name(std::string_view line) {
  const std::size_t closing = line.starts_with('"') ? line.find('"', 1) : 0;
  const std::size_t gap = line.find_first_of(" \t;,|=", closing);
  const std::size_t mark = line.find('\t') != std::string_view::npos
                               ? line.find('\t')
                               : line.find_first_not_of(' ', gap);
  if (mark == std::string_view::npos) {
    return {std::string(line)};
  }
  if (std::string_view("\t;,|=").find(line[mark]) != std::string_view::npos) {
    return split_cells(line, line[mark]);
  }
  std::string scratch;
  return {std::string(line.substr(0, gap)), std::string(squeezed(line.substr(mark), scratch))};
}

}  // namespace detail

/// Reads an id and its name from each line, with a tab, comma, semicolon, "=" or spaces between.
/// A title or header does no harm: it names an id that no string holds.
inline Names read_names(const std::string& path) {
  const detail::InputFile file(path);
  detail::Lines lines(file.open(), file.name());
  Names names;
  while (const auto line = lines.next()) {
    const auto cells = detail::split_id_and_name(*line);
    if (cells.size() == 1 && !names.empty()) {
      lines.fail(quote(cells[0]) + " has no name after it");
    }
    if (cells.size() > 1 && !cells[1].empty() &&
        names.try_emplace(cells[0], cells[1]).first->second != cells[1]) {
      lines.fail(quote(cells[0]) + " already has the name " + quote(names[cells[0]]));
    }
  }
  if (names.empty()) {
    throw InputError(file.name() + ": holds no line with an id and a name");
  }
  return names;
}

}  // namespace langspan::io
