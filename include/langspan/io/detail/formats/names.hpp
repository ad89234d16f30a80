#pragma once

#include <algorithm>
#include <array>
#include <string>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/formats/csv.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io::detail {

/// The mark that follows the id on most lines; a space if there is none.
inline char delimiter_of_names(const InputFile& file) {
  constexpr std::string_view marks = "\t;,|= ";
  std::array<std::size_t, marks.size()> votes{};
  Lines lines(file.open(), file.name());
  while (const auto line = lines.next()) {
    const std::size_t closing = line->starts_with('"') ? line->find('"', 1) : 0;
    const std::size_t after = line->find_first_not_of(' ', line->find_first_of(marks, closing));
    if (after != std::string_view::npos) {
      const bool tabs = line->find('\t') != std::string_view::npos;
      ++votes[tabs ? 0 : std::min(marks.find((*line)[after]), marks.size() - 1)];
    }
  }
  return marks[static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin())];
}

inline Names names_in(const InputFile& file) {
  file.keep(true);
  const char delimiter = delimiter_of_names(file);
  Lines lines(file.open(), file.name());
  Names names;
  const auto add = [&](std::string_view id, std::string_view rest) {
    std::string scratch;
    const std::string_view name = squeezed(rest, scratch);
    if (id.starts_with("# ") || (id == "#" && delimiter == ' ') ||
        (name.empty() && names.empty())) {
      return;  // a comment or title
    }
    if (name.empty()) {
      lines.fail(quote(id) + " has no name after it");
    }
    if (const std::string& held = names.emplace(id, name).first->second; held != name) {
      lines.fail(quote(id) + " already has the name " + quote(held));
    }
  };
  if (delimiter == ' ') {
    while (auto line = lines.next()) {
      const std::string_view id = take_word(*line);
      add(id, *line);
    }
  } else {
    for (CsvParser row(delimiter); row.read_row(lines, file.name()) > 0;) {
      add(row[0], row[1]);
    }
  }
  if (names.empty()) {
    throw InputError(file.name() + ": holds no line with an id and a name");
  }
  return names;
}

}  // namespace langspan::io::detail
