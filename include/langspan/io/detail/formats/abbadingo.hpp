#pragma once

// A heading "strings symbols", then "label length symbol..." for each string. FlexFringe adds
// attributes after ":" to any of these, and data after "/" to a symbol; both are left out.

#include <charconv>
#include <optional>
#include <string>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// A word without FlexFringe's additions. "/" and ":" alone are symbols.
constexpr std::string_view bare_word(std::string_view word) {
  return word.substr(0, word.find_first_of(":/", 1));
}

inline std::optional<std::size_t> take_count(std::string_view& line) {
  std::string_view word = take_word(line);
  word = word.substr(0, word.find(':'));
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), count);
  return error == std::errc{} && end == word.end() ? std::optional(count) : std::nullopt;
}

struct AbbadingoHeading {
  std::size_t strings = 0;
  std::size_t symbols = 0;
};

inline std::optional<AbbadingoHeading> read_abbadingo_heading(std::string_view line) {
  const auto strings = take_count(line);
  const auto symbols = take_count(line);
  return strings && symbols && line.empty() ? std::optional(AbbadingoHeading{*strings, *symbols})
                                            : std::nullopt;
}

inline std::optional<Labels> take_label(std::string_view& line) {
  const std::string_view label = bare_word(take_word(line));
  if (label == "1" || label == "+") {
    return Labels::positive;
  }
  if (label == "0" || label == "-") {
    return Labels::negative;
  }
  return label == "-1" || label == "?" ? std::optional(Labels::any) : std::nullopt;
}

inline std::size_t count_words(std::string_view line) {
  std::size_t count = 0;
  while (!take_word(line).empty()) {
    ++count;
  }
  return count;
}

class AbbadingoBlocks {
 public:
  AbbadingoBlocks(const InputFile& file, Labels wanted, bool bare_symbols)
      : lines_(file.open(), file.name()), wanted_(wanted), bare_symbols_(bare_symbols) {
    if (const auto line = lines_.next()) {
      const auto heading = read_abbadingo_heading(*line);
      if (!heading) {
        lines_.fail(
            "an Abbadingo file starts with its numbers of strings and of symbols; for one string a "
            "line, use --input-format text");
      }
      promised_ = heading->strings;
    }
  }

  bool next(Block& block) {
    block.start_records(Splitting::words);
    while (!block.full()) {
      auto line = lines_.next();
      if (line ? ++seen_ > promised_ : seen_ < promised_) {
        lines_.fail("the first line promises " + count_of(promised_, "string") +
                    ", but there are " +
                    (line ? "more" : "only " + std::to_string(seen_) + "; is the file truncated?"));
      }
      if (!line) {
        break;
      }
      add(*line, block);
    }
    return block.lines > 0;
  }

 private:
  void add(std::string_view line, Block& block) const {
    std::string_view rest = line;
    const auto label = take_label(rest);
    if (!label) {
      lines_.fail("the label " + quote(take_word(line)) + " is not 1, 0 or -1");
    }
    if (const auto length = take_count(rest); length != count_words(rest)) {
      lines_.fail("the length after the label does not match the " +
                  count_of(count_words(rest), "symbol") + " after it");
    }
    if (wanted_ != Labels::any && label != wanted_) {
      return;
    }
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
      block.append(bare_symbols_ ? bare_word(word) : word);
      block.append(" ");
    }
    block.end_record(lines_.here());
  }

  Lines lines_;
  Labels wanted_;
  bool bare_symbols_;
  std::size_t promised_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace langspan::io::detail
