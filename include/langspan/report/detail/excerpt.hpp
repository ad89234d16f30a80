#pragma once

#include <algorithm>

#include <langspan/core/rejection.hpp>
#include <langspan/report/detail/markup.hpp>

namespace langspan::report {

/// The part of a string around the place where it breaks a rule, with that place marked, or else
/// the symbols that the rule is about.
inline Markup excerpt(const Text& text, const Rejection& why) {
  constexpr std::size_t most_symbols = 80;
  constexpr std::size_t most_bytes = 400;
  constexpr std::size_t longest_name = 240;
  std::size_t begin = std::min(why.position.value_or(0), text.size());
  std::size_t end = begin;
  for (std::size_t bytes = 0;
       end - begin < std::min(text.size(), most_symbols) && bytes < most_bytes;) {
    const bool forward = end < text.size() && (begin == 0 || (end - begin) % 2 == 0);
    bytes += std::min(text.name(forward ? end++ : --begin).size(), longest_name);
  }

  const bool words = text.alphabet().tokens() == Tokens::words;
  Markup line{begin > 0 ? "… " : ""};
  for (std::size_t i = begin; i < end; ++i) {
    const std::string name = clipped(text.name(i), longest_name);
    const bool marked = why.position == i || std::ranges::count(why.symbols, text[i]) > 0;
    const Markup symbol = markup(marked ? "<mark>{}</mark>" : "{}", name);
    const bool boxed = words && name.find(' ') != std::string::npos;
    line += markup(boxed ? R"(<span class="event">{}</span>{})" : "{}{}", symbol, words ? " " : "");
  }
  if (why.position == text.size()) {
    line += Markup{"<mark> ⊣ </mark>"};
  }
  return markup("<code>{}{}</code>", line, end < text.size() ? " …" : "");
}

}  // namespace langspan::report
