#pragma once

#include <langspan/core/check.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

LANGSPAN_INLINE std::vector<std::uint8_t> verdicts(const Language& language, const Corpus& words,
                                                   const Alphabet& alphabet) {
  const std::size_t known = language.alphabet().size();
  std::vector<std::uint8_t> accepted(words.size());
  if (alphabet.size() <= known) {
    language.contains_each(words, accepted);
    return accepted;
  }
  Corpus familiar;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (language.knows(words[i])) {
      familiar.add(words[i]);
      places.push_back(i);
    } else {
      accepted[i] = language.against_unseen({words[i], alphabet}) ? 0 : 1;
    }
  }
  std::vector<std::uint8_t> found(places.size());
  language.contains_each(familiar, found);
  for (std::size_t i = 0; i < places.size(); ++i) {
    accepted[places[i]] = found[i];
  }
  return accepted;
}

LANGSPAN_INLINE Rejection why_not(const Language& language, const Text& text) {
  auto unseen = language.knows(text) ? std::nullopt : language.against_unseen(text);
  return unseen ? std::move(*unseen) : language.why_not(text);
}

LANGSPAN_INLINE std::string rule_id(const Rejection& rejection) {
  if (!rejection.id.empty()) {
    return rejection.id;
  }
  const std::uint64_t hash = hash_sequence<char>(rejection.rule);
  std::string id(8, '0');
  for (std::size_t i = 0; i < id.size(); ++i) {
    id[i] = std::string_view("0123456789abcdef")[(hash >> (4 * i)) % 16];
  }
  return id;
}

}  // namespace langspan

namespace langspan::detail {

LANGSPAN_INLINE DistinctWords::DistinctWords(const Corpus& all) {
  Interner<Symbol> seen;
  places.reserve(all.size());
  for (const WordView word : all) {
    places.push_back(seen.intern(word));
    if (places.back() == words.size()) {
      words.add(word);
    }
  }
}

LANGSPAN_INLINE std::vector<double> DistinctWords::scores(const Language& language,
                                                          const Alphabet& names) const {
  std::vector<double> found(words.size());
  language.strangeness_each(words, names, found);
  return found;
}

LANGSPAN_INLINE void append_scores(const Language& language, const Chunk& chunk,
                                   const WaitForTurn& wait_for_turn, std::vector<double>& all) {
  const DistinctWords distinct(chunk.strings);
  const std::vector<double> found = distinct.scores(language, chunk.alphabet);
  wait_for_turn();
  for (const std::uint32_t place : distinct.places) {
    all.push_back(found[place]);
  }
}

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE double auc(std::vector<double> positive, std::span<const double> negative) {
  if (positive.empty() || negative.empty()) {
    return 0.5;
  }
  std::ranges::sort(positive);
  double halves = 0;
  for (const double score : negative) {
    const auto ties = std::ranges::equal_range(positive, score);
    halves += static_cast<double>(2 * (ties.begin() - positive.begin()) + std::ssize(ties));
  }
  return halves / 2 / static_cast<double>(positive.size()) / static_cast<double>(negative.size());
}

}  // namespace langspan
