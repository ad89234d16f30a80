#pragma once

// Runs checkers over many words, on all threads.

#include <algorithm>
#include <utility>
#include <vector>

#include <langspan/constraints/detail/checker.hpp>
#include <langspan/core/threads.hpp>
#include <langspan/selection/detail/model_parts.hpp>

namespace langspan::selection {

template <class T>
concept Acceptor = requires(const T& checker, const Text& text) {
  { checker.accepts(text) } -> std::same_as<bool>;
};

/// What `ask` answers for each word, found on all threads.
template <std::invocable<const Text&> Question>
auto for_each_word(const Corpus& words, const Alphabet& alphabet, const Question& ask) {
  constexpr std::size_t batch = 1024;
  std::vector<std::invoke_result_t<Question, const Text&>> answers(words.size());
  parallel_for((words.size() + batch - 1) / batch, [&](std::size_t part) {
    for (std::size_t i = part * batch; i < std::min(words.size(), (part + 1) * batch); ++i) {
      answers[i] = ask({words[i], alphabet});
    }
  });
  return answers;
}

/// For each word, the first constraint that it breaks, or `Checker::none`.
inline std::vector<std::size_t> first_broken(Constraints constraints, const Alphabet& alphabet,
                                             const Corpus& words) {
  const Checker checker(std::move(constraints), alphabet.size());
  return for_each_word(words, alphabet,
                       [&](const Text& text) { return checker.first_broken(text); });
}

/// For each of so many rules, the words that break it, given the rules that each word breaks.
inline std::vector<std::vector<std::size_t>> catches_of(
    const std::vector<std::vector<std::size_t>>& broken, std::size_t rules) {
  std::vector<std::vector<std::size_t>> catches(rules);
  for (std::size_t word = 0; word < broken.size(); ++word) {
    for (const std::size_t rule : broken[word]) {
      catches[rule].push_back(word);
    }
  }
  return catches;
}

/// For each constraint, the words that break it.
inline std::vector<std::vector<std::size_t>> catches_of(const Constraints& constraints,
                                                        const Alphabet& alphabet,
                                                        const Corpus& words) {
  const Checker checker(constraints, alphabet.size());
  return catches_of(
      for_each_word(words, alphabet, [&](const Text& text) { return checker.all_broken(text); }),
      constraints.size());
}

/// 1 for each word that is accepted, and 0 for the others.
template <Acceptor AnyChecker>
std::vector<int> verdicts_of(const AnyChecker& checker, const Alphabet& alphabet,
                             const Corpus& words) {
  return for_each_word(words, alphabet,
                       [&](const Text& text) { return checker.accepts(text) ? 1 : 0; });
}

/// The indices of the words that are rejected.
template <Acceptor AnyChecker>
std::vector<std::size_t> rejected_by(const AnyChecker& checker, const Alphabet& alphabet,
                                     const Corpus& words) {
  const auto accepted = verdicts_of(checker, alphabet, words);
  std::vector<std::size_t> rejected;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (accepted[i] == 0) {
      rejected.push_back(i);
    }
  }
  return rejected;
}

}  // namespace langspan::selection
