#pragma once

#include <concepts>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <type_traits>

namespace langspan::report {

/// HTML or SVG. Any other text that goes into it is escaped, so a user's symbols stay text.
struct Markup {
  std::string source;

  Markup& operator+=(const Markup& more) {
    source += more.source;
    return *this;
  }
};

inline std::string escaped(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::string_view("&<>\"'").find(character) != std::string_view::npos) {
      safe += fmt::format("&#{};", byte);
    } else if (byte < 0x20 && character != '\n') {
      safe += fmt::format("&#{};", 0x2400 + byte);  // the picture of that control character
    } else {
      safe += character;
    }
  }
  return safe;
}

template <class T>
concept Insertable = std::same_as<T, Markup> || std::is_arithmetic_v<T> ||
                     std::convertible_to<const T&, std::string_view>;

/// Fills each {} of the pattern.
template <Insertable... Values>
Markup markup(const char* pattern, const Values&... values) {
  const auto source_of = []<Insertable T>(const T& value) {
    if constexpr (std::same_as<T, Markup>) {
      return value.source;
    } else if constexpr (std::floating_point<T>) {
      return fmt::format("{:.1f}", value);
    } else if constexpr (std::integral<T>) {
      return std::to_string(value);
    } else {
      return escaped(value);
    }
  };
  return {fmt::format(fmt::runtime(pattern), source_of(values)...)};
}

/// 12345 as "12,345".
inline std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

}  // namespace langspan::report
