#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>

namespace langspan::io::detail {

/// Words if at least half of the first 1,000 lines have whitespace inside, characters if none has.
class TokenGuess {
 public:
  void add(std::string_view line, const std::function<std::string()>& place) {
    line = trimmed(line);
    if (!line.empty() && !has_enough()) {
      ++seen_;
      if (std::ranges::any_of(line, is_space) && spaced_++ == 0) {
        first_spaced_ = place();
      }
    }
  }

  void add(const InputFile& file) {
    const InputFile::Peek peek(file);
    Lines lines(file.open(), file.name());
    for (std::optional<std::string_view> line; !has_enough() && (line = lines.next());) {
      add(*line, [&] { return lines.here(); });
    }
  }

  [[nodiscard]] bool has_enough() const { return seen_ >= 1000; }

  [[nodiscard]] Tokens result() const {
    if (spaced_ > 0 && 2 * spaced_ < seen_) {
      throw InputError(first_spaced_ + ": this line has whitespace inside, but only " +
                       std::to_string(spaced_) + " of the first " + std::to_string(seen_) +
                       " do; choose --tokens words or --tokens chars");
    }
    return spaced_ > 0 ? Tokens::words : Tokens::chars;
  }

 private:
  std::size_t seen_ = 0;
  std::size_t spaced_ = 0;
  std::string first_spaced_;
};

}  // namespace langspan::io::detail
