#pragma once

// How a string may end, given how it starts: matching quotes, or the outcomes of a kind of request.

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

class EndsRule final : public Rule {
 public:
  static constexpr std::string_view kind = "ends";

  EndsRule(Symbol first, Word banned) : first_(first), banned_(std::move(banned)) {}

  [[nodiscard]] Record record() const override {
    return Record{.kind = std::string(kind)}.list(Word{first_}).list(banned_);
  }

  static RulePtr read(RecordReader& in) {
    const Word first = in.list();
    in.require(first.size() == 1);
    return std::make_shared<EndsRule>(first[0], in.set());
  }

  [[nodiscard]] Standing standing() const override { return Standing::minor; }

  [[nodiscard]] bool holds(WordView word) const override {
    return word.empty() || word.front() != first_ || !has(banned_, word.back());
  }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    return {.detail = "broken by " + names(word.back()), .position = word.size() - 1};
  }

  [[nodiscard]] RulePtr widened(WordView word) const override {
    Word banned = banned_;
    std::erase(banned, word.back());
    return banned.empty() ? nullptr : std::make_shared<EndsRule>(first_, std::move(banned));
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    return "a string that starts with " + names(first_) + " never ends with " +
           listing(names.each(banned_), "or");
  }

 private:
  Symbol first_;
  Word banned_;
};

inline Ladder propose_ends(const Evidence& evidence) {
  const std::size_t n = evidence.symbols;
  std::vector<Tally> seen(n * n);
  std::vector<Tally> firsts(n);
  std::vector<Tally> lasts(n);
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    if (const WordView word = evidence.words[i]; !word.empty()) {
      seen[word.front() * n + word.back()].add(evidence, i);
      firsts[word.front()].add(evidence, i);
      lasts[word.back()].add(evidence, i);
    }
  }
  const auto expected = [&](std::size_t cell) {
    const Tally& first = firsts[cell / n];
    const Tally& last = lasts[cell % n];
    return static_cast<double>(first.draws) * static_cast<double>(last.draws) /
           static_cast<double>(evidence.total);
  };
  Grading grading{.floor = 2 + 2 * std::log(evidence.used().size() + 1), .to_the_hull = true};
  for (std::size_t cell = 0; cell < seen.size(); ++cell) {
    if (seen[cell].draws == 1) {
      grading.slips.push_back({.evidence = expected(cell), .example = seen[cell].last});
    }
  }
  Ladder ladder = std::move(grading).ladder(evidence, [&](double level) {
    Rules rules;
    for (Symbol first = 0; first < n; ++first) {
      Word banned;
      for (Symbol last = 0; last < n; ++last) {
        if (seen[first * n + last].draws == 0 &&
            expected(first * n + last) > std::max(level, 0.0)) {
          banned.push_back(last);
        }
      }
      if (!banned.empty()) {
        rules.push_back(std::make_shared<EndsRule>(first, std::move(banned)));
      }
    }
    return rules;
  });
  ladder[0].firm = false;
  return ladder;
}

inline Family ends_family() {
  return {.name = "first and last symbols",
          .views = {View::Kind::whole},
          .most_symbols = 1024,
          .propose = propose_ends};
}

}  // namespace langspan::choice
