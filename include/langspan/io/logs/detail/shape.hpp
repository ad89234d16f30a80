#pragma once

// A masked line as words and variables.

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/io/detail/text/unicode.hpp>
#include <langspan/io/logs/detail/masking.hpp>

namespace langspan::io::detail {

/// Whether the word is in a list that has a space on both sides of each entry.
inline bool is_listed(std::string_view word, std::string_view list) {
  return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

/// Such words tell what happened, and seldom to whom: "started", "closing", "FAILED".
inline bool tells_what_happened(std::string_view word) {
  const bool capitals = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  return (capitals && is_ascii_letter(word[0])) ||
         (word.size() > 5 && (word.ends_with("ed") || word.ends_with("ing")));
}

/// Parts of dates, hexadecimal numbers, and the names of hosts and files.
inline bool is_value(std::string_view word) {
  const std::string_view ending = word.substr(word.rfind('.') + 1);
  if (ending.size() < word.size()) {
    return ending.size() == 2 ||
           is_listed(
               ending,
               " com org net edu gov mil biz info local lan internal example test txt log csv "
               "conf cfg xml json yaml html pdf png jpg zip tmp dat exe dll jar ");
  }
  if (word.size() % 2 == 0 && word.find_first_not_of("abcdefABCDEF") == std::string_view::npos) {
    return !is_listed(ascii_lower(word), " be dead face feed ");
  }
  return is_listed(word,
                   " Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun ");
}

inline bool is_unit(std::string_view word) {
  return is_listed(word, " AM PM bytes B KB kB MB GB TB KiB MiB GiB ns ms s sec ");
}

struct Shape {
  struct Token {
    /// The punctuation and space before it.
    std::string before{};
    /// Empty for a variable.
    std::string word{};
  };

  std::vector<Token> tokens;
  std::string after;
  /// The users and hosts that the line named, which are now variables.
  std::vector<std::string> names;

  static Shape of_line(std::string_view masked) {
    constexpr std::size_t most_words = 60;
    Shape cut = split(without_queries(masked));
    cut.mask_thread();
    Shape shape;
    std::size_t words = 0;
    for (std::size_t i = 0; i < cut.tokens.size(); ++i) {
      Token token = cut.tokens[i];
      if (cut.names_user(i) || (words == 0 && cut.names_host(i))) {
        shape.names.push_back(std::exchange(token.word, ""));
      } else if (!token.word.empty() &&
                 (is_value(token.word) ||
                  (i > 0 && cut.tokens[i - 1].word.empty() && is_unit(token.word)))) {
        token.word.clear();
      }
      const bool joined = token.word.empty() && i > 0 && shape.tokens.back().word.empty() &&
                          (token.before == ":" || token.before == "::" || token.before == ",");
      words += token.word.empty() ? 0 : 1;
      if (!joined) {  // a time, or an address with its port, is one variable
        shape.tokens.push_back(std::move(token));
      }
      if (words == most_words) {
        return shape;
      }
    }
    shape.after = std::move(cut.after);
    return shape;
  }

  static Shape of_template(std::string text) {
    for (std::size_t at = 0; (at = text.find("<*>", at)) != std::string::npos;) {
      text.replace(at, 3, 1, variable_mark);
    }
    return split(text);
  }

  /// As a template.
  [[nodiscard]] std::string text() const {
    std::string line;
    for (const Token& token : tokens) {
      line.append(token.before).append(token.word.empty() ? "<*>" : token.word);
    }
    line += after;
    return trimmed(line).empty() ? "<*>" : std::string(trimmed(line));
  }

  [[nodiscard]] std::size_t word_count() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(tokens, [](const Token& token) { return !token.word.empty(); }));
  }

  /// The punctuation and space after a token.
  [[nodiscard]] const std::string& behind(std::size_t i) const {
    return i + 1 < tokens.size() ? tokens[i + 1].before : after;
  }

 private:
  /// A URL's query is part of it.
  static std::string without_queries(std::string_view masked) {
    const std::string start{variable_mark, '?'};
    std::string text(masked);
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
      ++at;
      text.erase(at, text.find_first_of(" \t\"'", at) - at);
    }
    return text;
  }

  static Shape split(std::string_view masked) {
    Shape shape;
    while (!masked.empty()) {
      const char first = masked[0];
      std::size_t size = 1;
      if (first == variable_mark) {
        shape.tokens.push_back({.before = std::exchange(shape.after, "")});
      } else if (is_ascii_letter(first) || is_high_byte(first)) {
        while (size < masked.size() && (is_word_byte(masked[size]) || is_high_byte(masked[size]))) {
          ++size;
        }
        size = masked.find_last_not_of(".-", size - 1) + 1;
        shape.tokens.push_back(
            {std::exchange(shape.after, ""), std::string(masked.substr(0, size))});
      } else if (first > ' ' && first <= '~') {
        shape.after += first;
      } else if (!shape.after.ends_with(' ')) {
        shape.after += ' ';
      }
      masked.remove_prefix(size);
    }
    return shape;
  }

  /// Most logging libraries put the thread in brackets beside the level: "INFO [main] ...".
  void mask_thread() {
    const auto is_level = [&](std::size_t i) {
      return i < tokens.size() &&
             is_listed(tokens[i].word, " TRACE DEBUG INFO WARN WARNING ERROR FATAL ");
    };
    const auto opens = [](const Token& token) { return token.before.ends_with(" ["); };
    const auto begin = std::ranges::find_if(tokens, opens);
    const auto first = static_cast<std::size_t>(begin - tokens.begin());
    std::size_t end = first;
    for (std::ptrdiff_t depth = 1; end < tokens.size() && depth > 0; ++end) {
      depth += std::ranges::count(behind(end), '[') - std::ranges::count(behind(end), ']');
    }
    const bool long_message = end + 3 <= tokens.size();
    if (first > 0 && end < tokens.size() && (is_level(first - 1) || is_level(end)) &&
        (long_message || end > first + 1) && !is_level(first)) {
      begin->word.clear();
      tokens[end].before.erase(0, tokens[end].before.rfind(']'));
      tokens.erase(begin + 1, tokens.begin() + static_cast<std::ptrdiff_t>(end));
    }
  }

  /// As syslog has it after the time: "host program[123]: ...".
  [[nodiscard]] bool names_host(std::size_t i) const {
    if (i == 0 || i + 2 >= tokens.size() || tokens[i].word.empty() ||
        tells_what_happened(tokens[i].word) || behind(i) != " ") {
      return false;
    }
    return behind(i + 1) == "[" && tokens[i + 2].word.empty() && behind(i + 2).starts_with(']');
  }

  /// As in "user=ann" and "for user ann", but not in "user logged out".
  [[nodiscard]] bool names_user(std::size_t i) const {
    const Token& token = tokens[i];
    if (i == 0 || token.word.empty() || behind(i).starts_with('=')) {
      return false;
    }
    const std::string key = ascii_lower(tokens[i - 1].word);
    if (!key.ends_with("user") && !is_listed(key, " username user_name logname account owner ")) {
      return false;
    }
    if (token.before != " " && token.before != ": ") {
      return token.before.find_first_of("=:\"'") != std::string::npos &&
             token.before.find_first_of(",;") == std::string::npos && !token.before.ends_with("= ");
    }
    return !tells_what_happened(token.word) &&
           !is_listed(ascii_lower(token.word),
                      " is was has does not to in on for from with and login logout logon logoff "
                      "session request name id data unknown added sent left ");
  }
};

}  // namespace langspan::io::detail
