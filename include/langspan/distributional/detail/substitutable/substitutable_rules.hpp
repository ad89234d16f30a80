#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <langspan/distributional/detail/sorted_alphabet.hpp>
#include <langspan/distributional/detail/substitutable/absorption.hpp>
#include <langspan/distributional/detail/substitutable/primes.hpp>
#include <langspan/distributional/detail/substitutable/tilings.hpp>
#include <langspan/distributional/detail/substitutable/unlike_pieces.hpp>
#include <langspan/grammar/reduction/detail/pumps.hpp>
#include <langspan/grammar/reduction/reduce.hpp>

namespace langspan {

inline constexpr Limit example_length_limit{.what = "symbols in one example of a grammar",
                                            .most = rule_length_limit.most,
                                            .advice = "cut it into shorter examples"};

namespace detail {

inline std::optional<Collapse> find_collapse(const Alphabet& alphabet,
                                             const SubstringClasses& classes) {
  auto collapse = UnlikePieceSearch(alphabet, classes).run();
  return collapse ? std::move(collapse) : AbsorptionSearch(alphabet, classes).run();
}

/// The rules before reduction. Looks for a collapse if there is a place to put it.
inline Rules substitutable_rules(const Alphabet& alphabet, const Corpus& examples, std::size_t k,
                                 std::size_t l, const Progress& progress,
                                 std::optional<Collapse>* collapse = nullptr) {
  bool has_empty = false;
  for (const WordView word : examples) {
    example_length_limit.require(word.size());
    has_empty = has_empty || word.empty();
  }
  const Corpus strings = sorted_from_the_end(examples, alphabet.size());
  const SubstringClasses classes(strings, std::min(k, example_length_limit.most),
                                 std::min(l, example_length_limit.most), progress);
  const Occurrences occurrences(classes, progress);
  std::optional<Rules> small = PrimeSearch(alphabet, classes, occurrences).run(progress);
  Rules grammar = small ? std::move(*small)
                        : TilingReader(alphabet, classes, occurrences).run(progress, has_empty);
  if (has_empty) {
    grammar.rules.push_back({.head = grammar.start});
  }
  if (collapse != nullptr) {
    *collapse = find_collapse(alphabet, classes);
  }
  return grammar;
}

/// The learners write no repeated or useless rules, so a grammar too large to search has little to
/// gain from `reduce`.
inline Rules reduce_learned(Rules grammar, const ReduceOptions& options) {
  const std::uint64_t most = options.effort / 200;
  if (grammar.rules.size() > most) {
    keep_only_pumps(grammar);
  }
  return grammar.rules.size() > most ? std::move(grammar) : reduce(std::move(grammar), options);
}

}  // namespace detail

}  // namespace langspan
