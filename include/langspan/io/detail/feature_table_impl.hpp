#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/io/detail/formats/names.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan::io {
namespace detail {

inline void add_to_class(Classification& property, const std::string& title, std::string_view value,
                         const std::string& symbol) {
  if (value.empty() || value == "0") {
    return;
  }
  const std::string name = std::string(value) + (value == "+" || value == "-" ? title : "");
  auto known = std::ranges::find(property.classes, name, &Classification::Class::name);
  if (known == property.classes.end()) {
    known = property.classes.insert(known, {name, {}});
  }
  known->members.push_back(symbol);
}

}  // namespace detail

LANGSPAN_INLINE std::vector<Classification> read_classes(const std::string& path) {
  const detail::InputFile file(path);
  file.keep(true);
  detail::CsvParser row(detail::delimiter_of_names(file));
  detail::Lines lines(file.open(), file.name());
  // A line with one cell is a title.
  while (row.read_row(lines, file.name()) > 0 && row.used() < 2) {
  }
  std::vector<std::string> titles;
  for (std::size_t column = 1; column < row.used(); ++column) {
    titles.emplace_back(row[column]);
  }
  std::vector<Classification> properties(titles.size());
  std::set<std::string> symbols;
  while (row.read_row(lines, file.name()) > 0) {
    const std::string symbol(row[0]);
    if (row.size() <= titles.size() || row.used() > titles.size() + 1) {
      lines.fail("the row has " + count_of(row.size(), "cell") + ", but the header has " +
                 std::to_string(titles.size() + 1));
    }
    if (!symbols.insert(symbol).second) {
      lines.fail(quote(symbol) + " has a row already");
    }
    for (std::size_t column = 0; column < titles.size(); ++column) {
      detail::add_to_class(properties[column], titles[column], row[column + 1], symbol);
    }
  }
  if (symbols.empty()) {
    throw InputError(file.name() +
                     ": needs a header of properties, and then a row for each symbol");
  }
  return properties;
}

}  // namespace langspan::io
