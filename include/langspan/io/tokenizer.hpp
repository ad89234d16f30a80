#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/strings.hpp>
#include <langspan/io/block.hpp>
#include <langspan/io/unicode.hpp>

namespace langspan::io::detail {

/// Turns blocks into symbols, on one thread.
class Tokenizer {
 public:
  Corpus strings;
  /// The names that the alphabet lacks, in order of arrival. The strings number them after its own.
  Interner<char> fresh;

  /// From one call to the next, `known` may only grow.
  void run(const Block& block, const Alphabet& known) {
    strings.clear();
    skipped_.clear();
    fresh = {};
    std::string_view rest = block.view();
    for (std::size_t line = 0; line < block.lines; ++line) {
      try {
        add_line(take_line(rest), block, known);
      } catch (const InputError& error) {
        throw InputError(block.origin(line) + ": " + error.what());
      }
    }
  }

  /// The line of the block that holds that string.
  [[nodiscard]] std::size_t line_of(std::size_t string) const {
    return string +
           static_cast<std::size_t>(std::ranges::upper_bound(skipped_, string) - skipped_.begin());
  }

 private:
  void add_line(std::string_view line, const Block& block, const Alphabet& known) {
    const auto add = [&](std::string_view name) {
      const Symbol symbol = known.find(name);
      strings.add_symbol(
          symbol != no_symbol ? symbol : static_cast<Symbol>(known.size()) + fresh.intern(name));
    };
    const Splitting how = block.splitting;
    line = how == Splitting::chars ? normalized(line, Spaces::keep, scratch_)
                                   : trimmed(normalized(line, Spaces::unify, scratch_));
    if (line.empty() && !block.keep_empty) {
      skipped_.push_back(strings.size());
      return;
    }
    if (how == Splitting::guessed_chars && std::ranges::any_of(line, is_space)) {
      throw InputError(
          "this line has whitespace inside, but the first lines had none and were read as "
          "characters; choose --tokens words or --tokens chars");
    }
    if (how == Splitting::words) {
      while (!line.empty()) {
        add(take_word(line));
      }
    } else if (how == Splitting::cells) {
      while (!line.empty()) {
        const std::string_view cell = line.substr(0, line.find('\t'));
        add(cell);
        line.remove_prefix(std::min(cell.size() + 1, line.size()));
      }
    } else {
      for_each_name(line, add);
    }
    strings.end_word();
  }

  /// For each blank line that was skipped, the number of strings before it.
  std::vector<std::size_t> skipped_;
  std::string scratch_;
};

}  // namespace langspan::io::detail
