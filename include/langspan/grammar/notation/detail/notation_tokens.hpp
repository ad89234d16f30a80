#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

struct GrammarToken {
  enum class Kind : std::uint8_t { name, quoted, mark, probability };
  Kind kind;
  std::string text;

  [[nodiscard]] bool is(std::string_view mark) const { return kind == Kind::mark && text == mark; }
};

/// Takes a quoted terminal off the front of the line, undoing the escapes of `quote`.
inline std::string take_quoted(std::string_view& line) {
  std::string text;
  std::size_t at = 1;
  for (; at < line.size() && line[at] != line[0]; ++at) {
    if (line[at] != '\\' || at + 1 == line.size()) {
      text += line[at];
    } else if (const char next = line[++at]; next == '\\' || next == '"' || next == '\'') {
      text += next;
    } else {
      unsigned code = 0;
      const char* digits = line.data() + at + 1;
      if (next != 'x' || at + 2 >= line.size() ||
          std::from_chars(digits, digits + 2, code, 16).ptr != digits + 2) {
        throw InputError(R"(the escapes are \\, \", \' and \x with two hexadecimal digits)");
      }
      text += static_cast<char>(code);
      at += 2;
    }
  }
  if (at >= line.size()) {
    throw InputError("a quote is not closed");
  }
  line.remove_prefix(at + 1);
  return text;
}

/// The length of a number in square brackets at the front of the text, or 0.
inline std::size_t probability_length(std::string_view text) {
  if (text.size() < 3 || text[0] != '[' || (text[1] != '.' && (text[1] < '0' || text[1] > '9'))) {
    return 0;
  }
  const std::size_t end = text.find_first_not_of("0123456789.eE+-", 1);
  return end != std::string_view::npos && text[end] == ']' ? end + 1 : 0;
}

inline double read_probability(std::string_view text) {
  double value = 0;
  const auto read = std::from_chars(text.begin(), text.end(), value);
  if (read.ptr != text.end() || read.ec != std::errc() || value > 1) {
    throw InputError('[' + std::string(text) +
                     "] is not a probability; quote it if it is a terminal");
  }
  return value;
}

/// For the rule that was read last.
inline void set_probability(Rules& grammar, std::optional<double> probability) {
  if (grammar.rules.size() > 1 && grammar.weighted != probability.has_value()) {
    throw InputError("give every rule a probability, such as [0.5], or none");
  }
  grammar.weighted = probability.has_value();
  grammar.rules.back().probability = probability.value_or(1);
}

inline std::vector<GrammarToken> grammar_tokens(std::string_view line) {
  using Kind = GrammarToken::Kind;
  const auto mark_length = [&](std::size_t at) -> std::size_t {
    if (line.substr(at, 2) == "->" || line.substr(at, 2) == "<-") {
      return 2;
    }
    return std::string_view("|(), \t\r").find(line[at]) == std::string_view::npos ? 0 : 1;
  };
  std::vector<GrammarToken> tokens;
  while (!line.empty() && line[0] != '#') {
    if (line[0] == '"' || line[0] == '\'') {
      if (std::string text = take_quoted(line); !text.empty()) {
        tokens.push_back({Kind::quoted, std::move(text)});
      }
      continue;
    }
    if (const std::size_t taken = probability_length(line); taken > 0) {
      tokens.push_back({Kind::probability, std::string(line.substr(1, taken - 2))});
      line.remove_prefix(taken);
      continue;
    }
    std::size_t length = mark_length(0);
    const Kind kind = length == 0 ? Kind::name : Kind::mark;
    while (kind == Kind::name && length < line.size() && mark_length(length) == 0 &&
           probability_length(line.substr(length)) == 0) {
      ++length;
    }
    const std::string_view text = line.substr(0, length);
    if (text != " " && text != "\t" && text != "\r" && text != "ε") {
      tokens.push_back({kind, std::string(text)});
    }
    line.remove_prefix(length);
  }
  return tokens;
}

}  // namespace langspan::detail
