#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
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

inline Markup section(std::string_view heading, const Markup& body) {
  return markup("\n<section><h2>{}</h2>{}</section>", heading, body);
}

/// At most so many bytes of the text, and then an ellipsis.
inline std::string clipped(std::string_view text, std::size_t most) {
  if (text.size() <= most) {
    return std::string(text);
  }
  while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xc0U) == 0x80) {
    --most;  // not inside a character
  }
  return std::string(text.substr(0, most)) + "…";
}

/// About how many pixels the text takes in the fixed-width font of the pictures.
inline double width_of(std::string_view text) {
  return 8.2 * static_cast<double>(std::ranges::count_if(
                   text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; }));
}

inline std::string score_label(double score) {
  return std::isinf(score) ? "∞" : fmt::format("{:.4g}", score);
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
