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

/// The indices of the words that are rejected.
template <Acceptor AnyChecker>
std::vector<std::size_t> rejected_by(const AnyChecker& checker, const Alphabet& alphabet,
                                     const Corpus& words) {
  const auto accepted = for_each_word(
      words, alphabet, [&](const Text& text) { return checker.accepts(text) ? 1 : 0; });
  std::vector<std::size_t> rejected;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (accepted[i] == 0) {
      rejected.push_back(i);
    }
  }
  return rejected;
}

}  // namespace langspan::selection
