#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/error.hpp>

namespace langspan::detail {

struct GrammarToken {
  enum class Kind : std::uint8_t { name, quoted, mark };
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
    std::size_t length = mark_length(0);
    const Kind kind = length == 0 ? Kind::name : Kind::mark;
    while (kind == Kind::name && length < line.size() && mark_length(length) == 0) {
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
