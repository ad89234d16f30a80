#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/quote.hpp>

namespace langspan {

LANGSPAN_INLINE std::string quote(std::string_view text, char mark) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string quoted(1, mark);
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (character == mark || character == '\\') {
      quoted += {'\\', character};
    } else if (byte < 0x20 || byte == 0x7f) {
      quoted += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    } else {
      quoted += character;
    }
  }
  return quoted + mark;
}

LANGSPAN_INLINE std::string display_name(std::string_view name) {
  const bool plain = !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
  });
  return plain ? std::string(name) : quote(name);
}

LANGSPAN_INLINE std::string count_of(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace langspan
