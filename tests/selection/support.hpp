#pragma once

#include <algorithm>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/selection/learn.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::testing {

using Strings = std::vector<std::string>;
/// Draws a member of about that length at most.
using Generator = std::function<std::string(Random&, std::size_t)>;

inline Strings draw(const Generator& member, std::size_t count, std::size_t size,
                    std::uint64_t seed = 1) {
  Random random(seed);
  Strings strings;
  while (strings.size() < count) {
    strings.push_back(member(random, size));
  }
  return strings;
}

inline std::string up_to(Random& random, std::string_view letters, std::size_t longest) {
  return random_string(random, letters, random.between(0, longest));
}

/// Two tasks in any interleaving, a choice, and a loop that opens and closes.
inline std::string workflow(Random& random, std::size_t size) {
  std::string left = "abc";
  std::string right = random.below(2) == 0 ? "de" : "dfg";
  std::string trace = "s";
  while (!left.empty() || !right.empty()) {
    std::string& side = right.empty() || (!left.empty() && random.below(2) == 0) ? left : right;
    trace += side[0];
    side.erase(0, 1);
  }
  for (std::size_t rounds = random.between(0, size / 6); rounds > 0; --rounds) {
    trace += 'o' + up_to(random, "rw", 4) + 'x';
  }
  return trace + 't';
}

inline std::string shown(const Language& language) {
  std::ostringstream out;
  out << language;
  return out.str();
}

}  // namespace langspan::testing
