#pragma once

#include <functional>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan::detail {

using Recognizer = std::function<bool(WordView)>;

inline Recognizer string_recognizer(Rules rules) {
  return [grammar = Mcfg(std::move(rules))](WordView word) { return grammar.contains(word); };
}

/// A grammar in the making, which revises itself with a teacher's help.
class Hypothesis {
 public:
  Hypothesis() = default;
  Hypothesis(const Hypothesis&) = delete;
  Hypothesis(Hypothesis&&) = delete;
  Hypothesis& operator=(const Hypothesis&) = delete;
  Hypothesis& operator=(Hypothesis&&) = delete;
  virtual ~Hypothesis() = default;

  /// Shows it new examples, shortest first, before any is learned.
  virtual void meet(const std::vector<Word>& examples) = 0;

  [[nodiscard]] virtual bool derives(WordView word) = 0;

  /// Learns from a member that it does not derive. It may take several calls to derive it.
  virtual void cover(Word member) = 0;

  /// Learns from a non-member that it derives. It may take several calls to reject it.
  virtual void exclude(Word non_member) = 0;

  /// Looks for members that it does not derive, and hands each over until `found` returns false.
  virtual void explore(const std::function<bool(const Word&)>& found) = 0;

  /// Some of its own strings, to be tested. Each that it derives has a chance.
  [[nodiscard]] virtual std::vector<Word> samples(std::size_t count, Random& random) = 0;

  /// Apart from the user's examples, it learns from members up to this length, and this many.
  [[nodiscard]] virtual std::size_t reach() const = 0;
  [[nodiscard]] virtual std::size_t patience() const = 0;

  /// When the budget runs out in the middle of a revision: takes back, without asking anything,
  /// what the answers so far have refuted.
  virtual void retreat() = 0;

  /// Its rules, without asking anything.
  [[nodiscard]] virtual Rules rules() = 0;

  /// A parser for rules of its kind.
  [[nodiscard]] virtual Recognizer recognizer(Rules rules) const = 0;
};

}  // namespace langspan::detail
