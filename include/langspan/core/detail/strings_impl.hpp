#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/strings.hpp>

namespace langspan {

LANGSPAN_INLINE std::vector<std::string> words(std::string_view line) {
  std::istringstream in{std::string(line)};
  std::vector<std::string> found;
  for (std::string word; in >> word;) {
    found.push_back(word);
  }
  return found;
}

}  // namespace langspan

namespace langspan::detail {

LANGSPAN_INLINE std::string_view code_point_at(std::string_view text, std::size_t at) {
  const std::size_t length = code_point_length(text.substr(at));
  if (length == 0) {
    throw InputError("a string is not UTF-8 at byte " + std::to_string(at + 1) +
                     "; pass raw bytes as a vector<unsigned char>");
  }
  return text.substr(at, length);
}

}  // namespace langspan::detail
