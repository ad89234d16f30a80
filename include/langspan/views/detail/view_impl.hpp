#pragma once

#include <langspan/core/config.hpp>
#include <langspan/views/view.hpp>

namespace langspan {

LANGSPAN_INLINE std::string View::name_of(Symbol symbol, const Alphabet& alphabet) const {
  const std::string name = display_name(alphabet.name(static_cast<Symbol>(symbol / parts())));
  return parts() == 1 ? name : name + '@' + std::to_string(symbol % parts() + 1);
}

LANGSPAN_INLINE std::string listing(std::vector<std::string> items, const std::string& conjunction,
                                    std::size_t longest) {
  if (items.size() > longest) {
    const std::size_t left_out = items.size() - (longest - 1);
    items.resize(longest - 1);
    items.push_back(count_of(left_out, "other"));
  }
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) {
      text += i + 1 < items.size() ? ", " : ' ' + conjunction + ' ';
    }
    text += items[i];
  }
  return text;
}

LANGSPAN_INLINE std::string list_symbols(WordView symbols, const Alphabet& alphabet,
                                         const std::string& conjunction) {
  std::vector<std::string> names;
  for (const Symbol symbol : symbols) {
    names.push_back(display_name(alphabet.name(symbol)));
  }
  return listing(std::move(names), conjunction);
}

}  // namespace langspan
