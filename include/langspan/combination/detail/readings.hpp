#pragma once

// Undoing a substitution: the ways to cut a word into replacements.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/core/corpus.hpp>

namespace langspan::detail {

/// Element i of `strings`, which is not empty, replaces `symbols[i]`.
struct ReplacementTable {
  Alphabet alphabet;
  Word symbols;
  Corpus strings;
  /// The replacements that start with each symbol of the alphabet.
  std::vector<std::vector<std::uint32_t>> starting{};
};

struct Reading {
  Word symbols{};
  /// Where the replacement of each starts in the word.
  std::vector<std::size_t> starts{};
};

/// The readings of one word, as a graph on its positions.
class Readings {
 public:
  /// If the word is not `finished`, the last replacement may run past its end.
  Readings(const ReplacementTable& table, WordView word, bool finished) : steps_(word.size()) {
    std::vector<bool> reached(word.size() + 1);
    reached[0] = true;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (reached[at]) {
        furthest_ = at;
        list_steps(table, word, at, finished);
        for (const Step& step : steps_[at]) {
          reached[step.end] = true;
        }
      }
    }
    // Without the steps that lead nowhere, every path is the start of a reading.
    for (std::size_t at = word.size(); at-- > 0;) {
      std::erase_if(steps_[at], [&](const Step& step) {
        return step.end < word.size() && steps_[step.end].empty();
      });
    }
  }

  /// If there is no reading, the last position that replacements lead up to.
  [[nodiscard]] std::size_t furthest() const { return furthest_; }

  /// A depth-first search for a reading that is `wanted`. At each fork, it goes on only if the
  /// symbols so far are `promising`.
  template <std::predicate<WordView> Promising, std::predicate<WordView> Wanted>
  [[nodiscard]] std::optional<Reading> find(Promising promising, Wanted wanted) const {
    Reading reading;
    std::vector<std::size_t> choices;
    std::size_t at = 0;
    std::size_t choice = 0;
    while (true) {
      if (at == steps_.size()) {
        if (wanted(reading.symbols)) {
          return reading;
        }
      } else if (choice < steps_[at].size() &&
                 (choice > 0 || steps_[at].size() == 1 || promising(reading.symbols))) {
        reading.symbols.push_back(steps_[at][choice].symbol);
        reading.starts.push_back(at);
        at = steps_[at][choice].end;
        choices.push_back(std::exchange(choice, 0));
        continue;
      }
      if (choices.empty()) {
        return std::nullopt;
      }
      at = reading.starts.back();
      choice = choices.back() + 1;
      reading.symbols.pop_back();
      reading.starts.pop_back();
      choices.pop_back();
    }
  }

  /// The reading that takes the earliest replacement of the table at each fork.
  [[nodiscard]] std::optional<Reading> first() const {
    const auto always = [](WordView) { return true; };
    return find(always, always);
  }

 private:
  struct Step {
    Symbol symbol = 0;
    std::size_t end = 0;

    bool operator==(const Step&) const = default;
  };

  void list_steps(const ReplacementTable& table, WordView word, std::size_t at, bool finished) {
    for (const std::uint32_t index : table.starting[word[at]]) {
      const WordView string = table.strings[index];
      const std::size_t length = std::min(string.size(), word.size() - at);
      const Step step{.symbol = table.symbols[index], .end = at + length};
      if ((length == string.size() || !finished) &&
          std::ranges::equal(string.first(length), word.subspan(at, length)) &&
          std::ranges::find(steps_[at], step) == steps_[at].end()) {
        steps_[at].push_back(step);
      }
    }
  }

  std::vector<std::vector<Step>> steps_;
  std::size_t furthest_ = 0;
};

}  // namespace langspan::detail
