#pragma once

// How the answers of several models make one.

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/combination/detail/part.hpp>

namespace langspan::detail {

struct CombinedParts {
  using Reasons = std::vector<Rejection>;

  /// True of an intersection, and false of a union.
  bool needs_all = true;
  Alphabet alphabet;
  std::vector<CombinedPart> parts{};

  /// What the text breaks if it is `finished`, and else why it cannot be completed.
  [[nodiscard]] Reasons reasons(const Text& text, bool finished) const {
    std::vector<Reasons> by_part;
    for (const CombinedPart& part : parts) {
      if (by_part.emplace_back(part.reasons(text, finished)).empty() && !needs_all) {
        return {};
      }
    }
    return combine(text, std::move(by_part));
  }

  /// The reasons of the whole against a word, given those of each part.
  [[nodiscard]] Reasons combine(WordView word, std::vector<Reasons> by_part) const {
    return needs_all ? all_distinct(std::move(by_part)) : nearest(word, std::move(by_part));
  }

 private:
  static Reasons all_distinct(std::vector<Reasons> by_part) {
    Reasons all;
    std::set<std::string> said;
    for (Reasons& of_part : by_part) {
      for (Rejection& reason : of_part) {
        if (said.insert(reason.message()).second) {
          all.push_back(std::move(reason));
        }
      }
    }
    return all;
  }

  /// The nearest part lacks the fewest of the word's symbols, then has the fewest reasons, and then
  /// follows the word furthest. Scores would not do, as each kind of model has its own scale.
  [[nodiscard]] Reasons nearest(WordView word, std::vector<Reasons> by_part) const {
    if (std::ranges::any_of(by_part, &Reasons::empty)) {
      return {};
    }
    std::vector<std::tuple<std::ptrdiff_t, std::size_t, std::size_t>> distances;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto lacks = [&](Symbol symbol) { return parts[i].own(symbol) == no_symbol; };
      const std::size_t reached = by_part[i].front().position.value_or(word.size());
      distances.emplace_back(std::ranges::count_if(word, lacks), by_part[i].size(),
                             SIZE_MAX - reached);
    }
    const auto best =
        static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    for (Rejection& reason : by_part[best]) {
      reason.rule.insert(0, "in model " + std::to_string(best + 1) + ", the nearest: ");
    }
    return std::move(by_part[best]);
  }
};

}  // namespace langspan::detail
