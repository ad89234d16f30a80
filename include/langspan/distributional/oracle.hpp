#pragma once

#include <chrono>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/error.hpp>
#include <langspan/core/hash.hpp>
#include <langspan/core/strings.hpp>

namespace langspan {

/// An oracle failed, or contradicted the examples. The message shows the query.
class OracleError : public Error {
 public:
  using Error::Error;
};

using Seconds = std::chrono::duration<double>;

/// Judges a string spelled as a line of input, or a tree in brackets.
template <class F>
concept LinePredicate = std::predicate<F&, const std::string&>;

template <class F>
concept WordsPredicate = !LinePredicate<F> && std::predicate<F&, const std::vector<std::string>&>;

/// What an `Oracle` may do with its callable.
struct OracleTraits {
  /// Call it from several threads at once.
  bool concurrent = false;
  /// Ask it a few known questions again as the run goes, and throw if an answer has changed.
  bool recheck = false;
};

/// Keeps an oracle's answers beyond a run.
struct AnswerStore {
  /// Is given each new answer once it is confirmed, if the oracle rechecks, or else at once.
  std::function<void(std::string_view query, bool member)> keep{};
  /// Takes back all that `keep` was given: the callable has proved to be wrong now and then.
  std::function<void()> withdraw{};
};

/// Answers membership queries, and remembers the answers. Copies share their answers and counts,
/// so one oracle can serve several runs. Not for several threads at once.
class Oracle {
 public:
  template <LinePredicate Judge>
  Oracle(Judge judge, OracleTraits traits = {}) : state_(std::make_shared<State>()) {
    state_->traits = traits;
    // Shared, since the callable need not be copyable.
    state_->judge = [held = std::make_shared<Judge>(std::move(judge))](const std::string& line) {
      return static_cast<bool>(std::invoke(*held, line));
    };
  }

  template <WordsPredicate Judge>
  Oracle(Judge judge, OracleTraits traits = {})
      : Oracle([judge = std::move(judge)](
                   const std::string& line) mutable { return std::invoke(judge, words(line)); },
               traits) {}

  [[nodiscard]] bool ask(const std::string& line) { return ask_all({&line, 1})[0]; }

  /// Asks on all threads if the callable is `concurrent`.
  std::vector<bool> ask_all(std::span<const std::string> lines);

  /// The answer, if it is known without asking.
  [[nodiscard]] std::optional<bool> recall(std::string_view line) const {
    const std::uint32_t id = state_->lines.find(line);
    return id == Interner<char>::absent ? std::nullopt : std::optional<bool>(state_->answers[id]);
  }

  /// Takes an answer from elsewhere, such as an earlier run. The first answer for a line stands.
  void remember(std::string_view line, bool member) {
    if (state_->lines.intern(line) == state_->answers.size()) {
      state_->answers.push_back(member);
    }
  }

  /// The store is taken to hold the answers so far. If the oracle rechecks, some are asked again.
  void store_in(AnswerStore store);

  /// Ends a run: rechecks, if the oracle does that, and hands the newest answers to the store.
  void confirm();

  /// How many different questions the callable was asked, how many it was asked again, and for
  /// how long it was waited for.
  [[nodiscard]] std::size_t queries() const { return state_->queries; }
  [[nodiscard]] std::size_t rechecks() const { return state_->rechecks; }
  [[nodiscard]] Seconds waited() const { return state_->waited; }

 private:
  struct State {
    std::function<bool(const std::string&)> judge;
    OracleTraits traits;
    AnswerStore store;
    Interner<char> lines;
    std::vector<bool> answers;
    /// The answers before this one have been confirmed.
    std::size_t confirmed = 0;
    std::size_t queries = 0;
    std::size_t rechecks = 0;
    Seconds waited{};
  };

  /// Rechecks the usual few answers, and that many `more`.
  void confirm(std::size_t more);
  [[nodiscard]] std::string line(std::size_t id) const;
  std::vector<bool> call(std::span<const std::string> lines);
  /// The first of the answers that the callable does not give again.
  std::optional<std::size_t> first_changed(const std::vector<std::size_t>& ids);
  [[nodiscard]] std::string describe_change(std::size_t id) const;

  std::shared_ptr<State> state_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/oracle_impl.hpp>
#endif
