#pragma once

#include <functional>
#include <string>
#include <vector>

#include <langspan/distributional/congruential.hpp>

#include "support/catch.hpp"
#include "support/input_languages.hpp"
#include "support/strings.hpp"

namespace langspan::testing::oracles {

using Strings = std::vector<std::string>;
inline const Strings no_strings;

inline Strings spelled(const Sample& sample) {
  Strings lines;
  for (const WordView word : sample.strings) {
    lines.push_back(sample.alphabet.spell(word));
  }
  return lines;
}

inline Oracle oracle_of(const Mcfg& target) {
  return [target](const std::string& line) { return target.accepts(line); };
}

inline Strings rejected_by(const Mcfg& grammar, Strings strings) {
  std::erase_if(strings, [&](const std::string& line) { return grammar.accepts(line); });
  return strings;
}

/// The two agree on every string up to that length, and on long samples from both.
inline void require_same_language(const Mcfg& learned, const Mcfg& target, std::size_t length) {
  INFO(learned);
  CHECK(learned.finished());
  for (const auto& [one, other] : {std::pair(&learned, &target), std::pair(&target, &learned)}) {
    CHECK(rejected_by(*one, spelled(other->enumerate(length))) == no_strings);
    CHECK(rejected_by(*one, spelled(other->generate(60, {.seed = 9, .longest = 40}))) ==
          no_strings);
  }
}

}  // namespace langspan::testing::oracles
