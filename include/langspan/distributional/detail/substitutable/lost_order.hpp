#pragma once

// The sign of collapse that only the finished grammar shows.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <langspan/distributional/collapse.hpp>
#include <langspan/distributional/detail/shortest_first.hpp>
#include <langspan/grammar/parsing/parser.hpp>

namespace langspan::detail {

/// The pairs (x, y) of symbols that each come in runs and are in half of the examples, with every x
/// before every y in every example.
inline std::vector<std::pair<Symbol, Symbol>> ordered_runs(const Corpus& strings,
                                                           std::size_t alphabet_size) {
  std::uint64_t doubled = 0;
  std::vector<std::uint64_t> earlier(alphabet_size);
  std::vector<std::size_t> holders(alphabet_size);
  for (const WordView word : strings) {
    std::uint64_t seen = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      doubled |= at > 0 && word[at] == word[at - 1] ? Lookaround::mask_of(word[at]) : 0;
      earlier[word[at]] |= seen;
      holders[word[at]] += (seen & Lookaround::mask_of(word[at])) == 0 ? 1 : 0;
      seen |= Lookaround::mask_of(word[at]);
    }
  }
  std::vector<std::pair<Symbol, Symbol>> pairs;
  for (Symbol x = 0; x < alphabet_size; ++x) {
    for (Symbol y = 0; y < alphabet_size; ++y) {
      if (2 * std::min(holders[x], holders[y]) >= strings.size() &&
          ((doubled & earlier[y]) >> x & (doubled & ~earlier[x]) >> y & 1U) != 0) {
        pairs.emplace_back(x, y);
      }
    }
  }
  return pairs;
}

/// Looks for two such symbols that the grammar puts the other way round. To find the examples that
/// cause it, it learns again from a few of the shortest.
inline std::optional<Collapse> find_lost_order(const Corpus& strings, const Rules& grammar,
                                               const std::function<Rules(const Corpus&)>& learn) {
  const Alphabet& alphabet = grammar.alphabet;
  if (alphabet.size() > 63) {  // above that, `Lookaround` is not exact
    return std::nullopt;
  }
  const auto pairs = ordered_runs(strings, alphabet.size());
  if (pairs.empty()) {
    return std::nullopt;
  }
  const auto reversed_pair = [&](const Rules& rules) {
    const Lookaround lookaround(useful_form(rules));
    return std::ranges::find_if(pairs, [&](const auto& pair) {
      return (lookaround.after(pair.second, 0) & Lookaround::mask_of(pair.first)) != 0;
    });
  };
  auto pair = reversed_pair(grammar);
  if (pair == pairs.end()) {
    return std::nullopt;
  }
  const auto shows = [&](std::span<const WordView> some) {
    const auto found = reversed_pair(learn(corpus_of(some)));
    pair = found == pairs.end() ? pair : found;
    return found != pairs.end();
  };
  std::vector<WordView> causes = shortest_first(strings);
  std::size_t count = 2;
  while (count < causes.size() && !shows(std::span(causes).first(count))) {
    count *= 2;
  }
  // Each try learns again, so a sign that only many examples show is not traced further.
  const std::size_t most_tries = count <= 64 ? 64 : 0;
  causes.resize(std::min(count, causes.size()));
  for (std::size_t at = causes.size(), tries = 0; at > 0 && tries < most_tries; ++tries) {
    const std::size_t run = causes.size() > 8 && tries % 2 == 0 ? (at + 1) / 2 : 1;
    std::vector<WordView> fewer = causes;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at - run),
                fewer.begin() + static_cast<std::ptrdiff_t>(at));
    const bool needless = shows(fewer);
    causes = needless ? fewer : causes;
    at -= needless || run == 1 ? run : 0;
  }
  Collapse collapse{"every example has each " + quote(alphabet.name(pair->first)) +
                        " before each " + quote(alphabet.name(pair->second)) +
                        ", but the grammar mixes them",
                    {}};
  for (const WordView word : std::span(causes).last(std::min<std::size_t>(causes.size(), 6))) {
    collapse.examples.push_back(alphabet.spell(word));
  }
  return collapse;
}

}  // namespace langspan::detail
