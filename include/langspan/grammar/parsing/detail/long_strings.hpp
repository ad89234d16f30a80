#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/parsing/detail/linear_parser.hpp>
#include <langspan/grammar/parsing/detail/lr_parser.hpp>
#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

/// The rules that derive something.
inline std::vector<bool> productive_rules(const Shortest& shortest) {
  std::vector<bool> productive;
  productive.reserve(shortest.rule_length.size());
  for (const std::uint64_t length : shortest.rule_length) {
    productive.push_back(length != Shortest::never);
  }
  return productive;
}

/// Tries the parsers that take linear time, on strings long enough for that to matter.
class LongStringParser {
 public:
  /// It refers to the grammar. Until then it decides nothing.
  void enable(const Rules& grammar) {
    constexpr std::size_t most_rules = 20'000;
    if (grammar.rules.size() <= most_rules) {
      grammar_ = &grammar;
      context_free_ = grammar.context_free();
    }
  }

  LrParser::Result run_lr(WordView word, std::vector<std::uint32_t>* rules) const {
    if (grammar_ == nullptr || !context_free_ || word.size() < shortest_for_lr) {
      return {};
    }
    std::unique_ptr<LrParser> parser = borrow();
    const LrParser::Result result = parser->run(word, rules);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(parser));
    return result;
  }

  [[nodiscard]] std::optional<bool> verdict(WordView word) const {
    if (grammar_ != nullptr && !context_free_ && word.size() >= shortest_for_chains) {
      const LinearParser& parser =
          linear_.get([&] { return std::make_unique<const LinearParser>(*grammar_); });
      return parser.applies() ? parser.derives(word) : std::nullopt;
    }
    const LrParser::Result result = run_lr(word, nullptr);
    return result.decided ? std::optional(result.accepted) : std::nullopt;
  }

 private:
  /// The chart keeps shorter strings in registers.
  static constexpr std::size_t shortest_for_lr = 257;
  static constexpr std::size_t shortest_for_chains = 64;

  /// An LR parser grows as it runs, so each thread needs its own.
  [[nodiscard]] std::unique_ptr<LrParser> borrow() const {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      std::unique_ptr<LrParser> parser = std::move(idle_.back());
      idle_.pop_back();
      return parser;
    }
    return std::make_unique<LrParser>(*grammar_, productive_rules(Shortest(*grammar_)));
  }

  const Rules* grammar_ = nullptr;
  bool context_free_ = false;
  Lazy<LinearParser> linear_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<LrParser>> idle_;
};

}  // namespace langspan::detail
