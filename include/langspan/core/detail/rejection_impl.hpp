#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/rejection.hpp>

namespace langspan {

LANGSPAN_INLINE Rejection Rejection::unknown_symbol(std::string_view name, std::size_t position) {
  return {.rule = "symbol " + quote(name) + " never occurs in the examples",
          .detail = "found at position " + std::to_string(position + 1),
          .position = position};
}

LANGSPAN_INLINE std::optional<Rejection> first_unknown_symbol(const Text& text, std::size_t known) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= known) {
      return Rejection::unknown_symbol(text.alphabet().name(text[i]), i);
    }
  }
  return std::nullopt;
}

}  // namespace langspan
