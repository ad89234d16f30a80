#pragma once

#include <chrono>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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

/// Answers membership queries, and never puts one to its callable twice. Copies share their
/// answers and counts, so one oracle can serve several runs. Not for several threads at once.
class Oracle {
 public:
  template <LinePredicate Judge>
  Oracle(Judge judge) : state_(std::make_shared<State>()) {
    // Shared, since the callable need not be copyable.
    state_->judge = [held = std::make_shared<Judge>(std::move(judge))](const std::string& line) {
      return static_cast<bool>(std::invoke(*held, line));
    };
  }

  template <WordsPredicate Judge>
  Oracle(Judge judge)
      : Oracle([judge = std::move(judge)](const std::string& line) mutable {
          return std::invoke(judge, words(line));
        }) {}

  [[nodiscard]] bool ask(const std::string& line) {
    if (const auto known = recall(line)) {
      return *known;
    }
    const auto start = std::chrono::steady_clock::now();
    const bool member = state_->judge(line);
    state_->waited += std::chrono::steady_clock::now() - start;
    ++state_->queries;
    remember(line, member);
    return member;
  }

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

  /// How often the callable has been called, and for how long.
  [[nodiscard]] std::size_t queries() const { return state_->queries; }
  [[nodiscard]] Seconds waited() const { return state_->waited; }

 private:
  struct State {
    std::function<bool(const std::string&)> judge;
    Interner<char> lines;
    std::vector<bool> answers;
    std::size_t queries = 0;
    Seconds waited{};
  };

  std::shared_ptr<State> state_;
};

}  // namespace langspan
