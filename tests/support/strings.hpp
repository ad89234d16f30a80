#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/random.hpp>

namespace langspan::testing {

/// Every string over the letters up to that length, shortest first, the empty one too.
inline std::vector<std::string> all_strings(std::string_view letters, std::size_t longest) {
  std::vector<std::string> strings{""};
  for (std::size_t i = 0; strings[i].size() < longest; ++i) {
    for (const char letter : letters) {
      strings.push_back(strings[i] + letter);
    }
  }
  return strings;
}

inline std::string random_string(Random& random, std::string_view letters, std::size_t length) {
  std::string string(length, ' ');
  for (char& letter : string) {
    letter = letters[random.below(letters.size())];
  }
  return string;
}

}  // namespace langspan::testing
