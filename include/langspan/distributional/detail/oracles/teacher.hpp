#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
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
  /// Gives nothing for a word that no text stands for, which is then no member.
  using Speller = std::function<std::optional<std::string>(WordView)>;

  Teacher(Oracle oracle, Speller spell, OracleOptions options)
      : oracle_(std::move(oracle)), spell_(std::move(spell)), options_(std::move(options)) {}

  [[nodiscard]] const OracleOptions& options() const { return options_; }

  bool accepts(WordView word) {
    const std::uint32_t id = words_.find(word);
    return id != Interner<Symbol>::absent ? answers_[id]
                                          : accepts_each({Word(word.begin(), word.end())})[0];
  }

  /// The words are independent of each other, so the oracle may judge them in parallel.
  std::vector<bool> accepts_each(const std::vector<Word>& batch) {
    std::vector<std::string> texts;
    std::vector<WordView> spelled;
    for (const Word& word : batch) {
      if (knows(word)) {
        continue;
      }
      if (auto text = spell_(word)) {
        texts.push_back(std::move(*text));
        spelled.emplace_back(word);
      } else {
        record(word, false);
      }
    }
    for (std::size_t i = 0; const bool member : ask_each(texts)) {
      record(spelled[i++], member);
    }
    std::vector<bool> verdicts;
    verdicts.reserve(batch.size());
    for (const Word& word : batch) {
      verdicts.push_back(answers_[words_.find(word)]);
    }
    return verdicts;
  }

  /// Asks about texts as they stand, and keeps no record.
  std::vector<bool> ask_each(std::span<const std::string> texts) {
    check_time();
    const auto is_sent = [&](const std::string& text) {
      return !options_.single_lines || text.find_first_of("\r\n") == std::string::npos;
    };
    const std::size_t limit = std::min(
        trial_limit_,
        share_ < 1 ? static_cast<std::size_t>(share_ * static_cast<double>(options_.max_queries))
                   : options_.max_queries);
    Interner<char> fresh;
    std::vector<std::string> sent;
    bool spent = false;
    for (const std::string& text : texts) {
      if (is_sent(text) && !oracle_.recall(text) && fresh.intern(text) == sent.size()) {
        spent = queries_ + sent.size() >= limit;
        if (spent) {
          break;
        }
        sent.push_back(text);
      }
    }
    queries_ += sent.size();
    oracle_.ask_all(sent);
    if (spent) {
      throw BudgetSpent("the limit of " +
                        std::to_string(std::min(options_.max_queries, trial_limit_)) +
                        " queries was reached");
    }
    std::vector<bool> verdicts;
    verdicts.reserve(texts.size());
    for (const std::string& text : texts) {
      verdicts.push_back(is_sent(text) && oracle_.recall(text).value_or(false));
    }
    return verdicts;
  }

  bool ask(const std::string& text) { return ask_each({&text, 1})[0]; }

  /// Takes the user's word for it, until `confirm`.
  void assume(WordView example) {
    if (!answers_[record(example, true)]) {
      refuse(example);
    }
  }

  void confirm(WordView example) {
    if (!ask(spell_(example).value_or(""))) {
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

  /// Runs the work until that share of the whole budget is spent. Returns which budget ended it, if
  /// any.
  std::string within_share(double share, const std::function<void()>& work) {
    std::string reason;
    share_ = share;
    try {
      work();
    } catch (const BudgetSpent& spent) {
      reason = spent.what();
    }
    share_ = 1;
    return reason;
  }

  /// Runs the work, and returns why it was stopped; or nothing if it ran to its end.
  std::string unless_stopped(const std::function<void()>& work) {
    std::string reason;
    try {
      reason = within_share(1, work);
      oracle_.confirm();
    } catch (const Cancelled&) {
      if (!options_.keep_if_stopped) {
        throw;
      }
      reason = "the run was interrupted";
    }
    return reason;
  }

  /// For work that may go long without a query.
  void check_time() const {
    options_.progress.step("queries", queries_);
    if (std::chrono::steady_clock::now() - start_ >= share_ * options_.max_time) {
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
  std::size_t record(WordView word, bool member) {
    const std::size_t id = words_.intern(word);
    if (id == answers_.size()) {
      answers_.push_back(member);
    }
    return id;
  }

  [[noreturn]] void refuse(WordView example) const {
    throw OracleError("the oracle rejects the training example " +
                      quote(spell_(example).value_or("")));
  }

  Oracle oracle_;
  Speller spell_;
  OracleOptions options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t queries_ = options_.queries_spent;
  std::size_t trial_limit_ = SIZE_MAX;
  double share_ = 1;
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
