#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/distributional/detail/shortest_first.hpp>
#include <langspan/grammar/parsing/parser.hpp>
#include <langspan/grammar/reduction/detail/pumps.hpp>

namespace langspan::detail {

/// A few short examples often give a language that `keep_only_pumps` proves substitutable. If it
/// holds the other examples they can add nothing, since a learner never leaves a substitutable
/// language that holds its sample. So they need not be cut up, however long they are.
/// `cost` estimates the steps that `learn` takes for an example of some length.
inline std::optional<Rules> learn_from_few(std::span<const WordView> shortest_first,
                                           const std::function<double(std::size_t)>& cost,
                                           const std::function<Rules(const Corpus&)>& learn,
                                           const Progress& progress) {
  const auto cost_of = [&](std::span<const WordView> words) {
    double sum = 0;
    for (const WordView word : words) {
      sum += cost(word.size());
    }
    return sum;
  };
  double budget = std::min(cost_of(shortest_first) / 4, 5e6);
  std::vector<WordView> few;
  for (std::size_t taken = 0; taken < shortest_first.size() && cost_of(few) < budget;) {
    budget -= cost_of(few);
    Rules grammar = learn(corpus_of(few));
    simplify(grammar);
    if (!keep_only_pumps(grammar)) {
      const std::size_t end = std::min(taken + taken / 2 + 1, shortest_first.size());
      while (taken < end) {
        few.push_back(shortest_first[taken++]);
      }
      continue;
    }
    const Parser parser(grammar);
    std::size_t checked = 0;
    while (checked < shortest_first.size() && parser.recognizes(shortest_first[checked])) {
      progress.step("checking the examples", ++checked, shortest_first.size());
    }
    if (checked == shortest_first.size()) {
      return grammar;
    }
    few.push_back(shortest_first[checked]);
  }
  return std::nullopt;
}

}  // namespace langspan::detail
