#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/corpus.hpp>

namespace langspan {

LANGSPAN_INLINE std::vector<std::string> spell_each(const Corpus& words, const Alphabet& alphabet) {
  std::vector<std::string> lines;
  lines.reserve(words.size());
  for (const WordView word : words) {
    lines.push_back(alphabet.spell(word));
  }
  return lines;
}

}  // namespace langspan
