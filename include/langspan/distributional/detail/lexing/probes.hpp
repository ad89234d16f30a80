#pragma once

// The questions by which a lexer is learned: examples with something put in.

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan::detail::lexing {

constexpr bool in_word(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= beyond_ascii;
}
constexpr bool is_sign(char c) { return !in_word(c) && !is_blank(c); }
constexpr bool is_among(char c, std::string_view some) { return some.find(c) != some.npos; }

/// Puts `text` in place of the bytes from `begin` up to `end`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text{};
};

/// The edits are in order, and do not overlap.
inline std::string edited(std::string_view text, std::span<const Edit> edits) {
  std::string result;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(done, edit.begin - done)).append(edit.text);
    done = edit.end;
  }
  return result.append(text.substr(done));
}

/// One or more places in an example, which all get the same text.
struct Site {
  std::string_view example{};
  std::vector<Edit> places{};

  static Site at(std::string_view text, std::size_t begin, std::size_t end) {
    return {text, {{begin, end}}};
  }

  [[nodiscard]] std::string with(std::string_view text) const {
    std::vector<Edit> edits = places;
    for (Edit& edit : edits) {
      edit.text = text;
    }
    return edited(example, edits);
  }
};

inline std::vector<bool> ask_at(Teacher& teacher, const Site& site,
                                std::vector<std::string> texts) {
  for (std::string& text : texts) {
    text = site.with(text);
  }
  return teacher.ask_each(texts);
}

/// Group testing: finds, from left to right, the items that make the oracle refuse. `passes` asks
/// about several at once. What `refused` learns may settle others, which are then not `pending`.
struct GroupTest {
  using Items = std::vector<std::size_t>;

  std::function<bool(const Items&)> passes;
  std::function<void(std::size_t)> refused;
  std::function<bool(std::size_t)> pending = [](std::size_t) { return true; };

  void run(std::size_t begin, std::size_t end) const {
    Items items;
    for (std::size_t item = begin; item < end; ++item) {
      if (pending(item)) {
        items.push_back(item);
      }
    }
    if (items.empty() || passes(items)) {
      return;
    }
    if (items.size() == 1) {
      refused(items[0]);
      return;
    }
    const std::size_t middle = items[items.size() / 2];
    run(begin, middle);
    run(middle, end);
  }
};

}  // namespace langspan::detail::lexing
