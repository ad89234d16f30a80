#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <langspan/io/input_file.hpp>
#include <langspan/io/lines.hpp>

namespace langspan::io::detail {

/// Words if at least half of the first 1,000 lines have whitespace inside, characters if none has.
inline Tokens guess_tokens(std::span<const InputFile> files) {
  constexpr std::size_t enough = 1000;
  std::size_t seen = 0;
  std::size_t spaced = 0;
  std::string first_spaced;
  for (std::size_t i = 0; i < files.size() && seen < enough; ++i) {
    files[i].keep(true);
    Lines lines(files[i].open(), files[i].name());
    for (auto line = lines.next(); line; line = ++seen < enough ? lines.next() : std::nullopt) {
      if (std::ranges::any_of(*line, is_space) && spaced++ == 0) {
        first_spaced = lines.here();
      }
    }
    files[i].keep(false);
  }
  if (spaced > 0 && 2 * spaced < seen) {
    throw InputError(first_spaced + ": this line has whitespace inside, but only " +
                     std::to_string(spaced) + " of the first " + std::to_string(seen) +
                     " do; choose --tokens words or --tokens chars");
  }
  return spaced > 0 ? Tokens::words : Tokens::chars;
}

}  // namespace langspan::io::detail
