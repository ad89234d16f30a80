#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/distributional/oracle_learner.hpp>

namespace langspan {

namespace detail {

/// Unwinds a learner whose budget is spent. The message names the budget.
class BudgetSpent : public Error {
 public:
  using Error::Error;
};

/// The oracle as a learner sees it: in symbols, within the budget, with a record of this run.
/// The record leaves out what the oracle remembers from other runs, so a resumed run takes the same
/// steps as the one that it continues.
class Teacher {
 public:
  using Speller = std::function<std::string(WordView)>;

  Teacher(Oracle oracle, Speller spell, OracleOptions options)
      : oracle_(std::move(oracle)), spell_(std::move(spell)), options_(std::move(options)) {}

  [[nodiscard]] const OracleOptions& options() const { return options_; }

  bool accepts(WordView word) {
    if (const std::uint32_t id = words_.find(word); id != Interner<Symbol>::absent) {
      return answers_[id];
    }
    const bool member = ask(spell_(word));
    record(word, member);
    return member;
  }

  /// Takes the user's word for it, until `confirm`.
  void assume(WordView example) {
    if (!answers_[record(example, true)]) {
      refuse(example);
    }
  }

  void confirm(WordView example) {
    if (!ask(spell_(example))) {
      refuse(example);
    }
  }

  /// Runs the work with at most that many more queries. Returns false if that, or any stated limit,
  /// was too little.
  bool within(std::size_t queries, const std::function<void()>& work) {
    bool done = false;
    trial_limit_ = queries_ + queries;
    try {
      work();
      done = true;
    } catch (const BudgetSpent&) {
      done = false;
    } catch (const LimitError&) {
      done = false;
    }
    trial_limit_ = SIZE_MAX;
    return done;
  }

  /// For work that may go long without a query.
  void check_time() const {
    options_.progress.step("queries", queries_);
    if (std::chrono::steady_clock::now() - start_ >= options_.max_time) {
      throw BudgetSpent("the time ran out");
    }
  }

  /// The words with a known answer, in order of arrival. Views last until the next query.
  [[nodiscard]] std::size_t size() const { return words_.size(); }
  [[nodiscard]] WordView word(std::size_t index) const { return words_[index]; }
  [[nodiscard]] bool answer(std::size_t index) const { return answers_[index]; }
  [[nodiscard]] bool knows(WordView word) const {
    return words_.find(word) != Interner<Symbol>::absent;
  }

 private:
  bool ask(const std::string& line) {
    check_time();
    if (!oracle_.recall(line)) {
      if (queries_ >= std::min(options_.max_queries, trial_limit_)) {
        throw BudgetSpent("the limit of " + std::to_string(queries_) + " queries was reached");
      }
      ++queries_;
    }
    return oracle_.ask(line);
  }

  std::size_t record(WordView word, bool member) {
    const std::size_t id = words_.intern(word);
    if (id == answers_.size()) {
      answers_.push_back(member);
    }
    return id;
  }

  [[noreturn]] void refuse(WordView example) const {
    throw OracleError("the oracle rejects the training example " + quote(spell_(example)));
  }

  Oracle oracle_;
  Speller spell_;
  OracleOptions options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t queries_ = 0;
  std::size_t trial_limit_ = SIZE_MAX;
  Interner<Symbol> words_;
  std::vector<bool> answers_;
};

/// Every word up to the greatest length that keeps them few.
inline std::vector<Word> short_words(WordView letters) {
  constexpr std::size_t most_words = 600;
  constexpr std::size_t longest = 32;
  std::vector<Word> found{Word{}};
  for (std::size_t begin = 0, end = 1; end + (end - begin) * letters.size() <= most_words &&
                                       begin < end && found.back().size() < longest;
       begin = std::exchange(end, found.size())) {
    for (std::size_t i = begin; i < end; ++i) {
      for (const Symbol letter : letters) {
        found.push_back(found[i]);
        found.back().push_back(letter);
      }
    }
  }
  return found;
}

inline void sort_by_length(std::vector<Word>& words) {
  std::ranges::sort(words, [](const Word& a, const Word& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  words.erase(std::ranges::unique(words).begin(), words.end());
}

}  // namespace detail
}  // namespace langspan
