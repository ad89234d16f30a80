#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace langspan {

/// The text between two `mark`s, with escapes, so that it stays on one line and in one cell.
std::string quote(std::string_view text, char mark = '"');

/// A symbol's name inside a formula: bare if it cannot be taken for punctuation, else quoted.
std::string display_name(std::string_view name);

/// "1 example", "2 examples".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/quote_impl.hpp>
#endif
