#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <langspan/core/strings.hpp>
#include <langspan/io/detail/text/block.hpp>
#include <langspan/io/detail/text/unicode.hpp>

namespace langspan::io::detail {

/// The input rules: visits the name of each symbol of one line. `Tokenizer` is a fast way to
/// the same result.
template <NameVisitor Visit>
void split_line(std::string_view line, Splitting how, std::string& scratch, Visit visit) {
  line = how == Splitting::chars ? normalized(line, Spaces::keep, scratch)
                                 : trimmed(normalized(line, Spaces::unify, scratch));
  if (how == Splitting::guessed_chars && std::ranges::any_of(line, is_space)) {
    throw InputError(
        "this line has whitespace inside, but the first lines had none and were read as "
        "characters; choose --tokens words or --tokens chars");
  }
  if (how == Splitting::words) {
    while (!line.empty()) {
      visit(take_word(line));
    }
  } else {
    for_each_name(line, visit);
  }
}

inline bool holds_a_string(const Block& block) {
  bool found = block.keep_empty;
  std::string scratch;
  for (std::string_view rest = block.view(); !found && !rest.empty();) {
    const std::string_view line = take_line(rest);
    try {
      split_line(line, block.splitting, scratch, [&](std::string_view /*name*/) { found = true; });
    } catch (const Error&) {
      return true;  // the tokenizer will report it, with its place
    }
  }
  return found;
}

}  // namespace langspan::io::detail
