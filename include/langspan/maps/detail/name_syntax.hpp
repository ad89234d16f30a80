#pragma once

// The punctuation of kernels' names.

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/error.hpp>
#include <langspan/core/quote.hpp>

namespace langspan::detail {

/// The first of the characters that stands outside quotes and parentheses, or `npos`.
inline std::size_t find_unnested(std::string_view text, std::string_view characters) {
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (quoted) {
      at += character == '\\' ? 1 : 0;
      quoted = character != '"';
    } else if (depth == 0 && characters.find(character) != std::string_view::npos) {
      return at;
    } else if (character == '(') {
      ++depth;
    } else if (character == ')' && depth > 0) {
      --depth;
    } else {
      quoted = character == '"';
    }
  }
  return std::string_view::npos;
}

inline std::vector<std::string_view> split_unnested(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = find_unnested(text, {&separator, 1});
    fields.push_back(text.substr(0, end));
  }
  return fields;
}

/// Undoes `display_name`.
inline std::string undisplayed(std::string_view text) {
  if (!text.starts_with('"')) {
    return std::string(text);
  }
  std::string name;
  std::size_t at = 1;
  for (; at + 1 < text.size() && text[at] != '"'; ++at) {
    unsigned char byte = 0;
    if (text.substr(at).starts_with("\\x") && at + 4 < text.size() &&
        std::from_chars(&text[at + 2], &text[at + 4], byte, 16).ptr == &text[at + 4]) {
      name += static_cast<char>(byte);
      at += 3;
    } else {
      at += text[at] == '\\' ? 1 : 0;
      name += text[at];
    }
  }
  if (at + 1 != text.size() || text[at] != '"') {
    throw InputError("the quotes in " + quote(text, '\'') + " do not match");
  }
  return name;
}

}  // namespace langspan::detail
