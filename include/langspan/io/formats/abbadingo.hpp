#pragma once

#include <charconv>
#include <optional>
#include <string>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/options.hpp>
#include <langspan/io/text/lines.hpp>

namespace langspan::io::detail {

/// A heading "strings symbols", then "label length symbol..." for each string.
class AbbadingoBlocks {
 public:
  AbbadingoBlocks(const InputFile& file, Labels wanted)
      : lines_(file.open(), file.name()), wanted_(wanted) {
    auto heading = lines_.next();
    if (!heading) {
      return;
    }
    const auto strings = take_count(*heading);
    if (!strings || !take_count(*heading) || !heading->empty()) {
      lines_.fail(
          "an Abbadingo file starts with its numbers of strings and of symbols; for one string a "
          "line, use --input-format text");
    }
    promised_ = *strings;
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
      const Labels label = take_label(*line);
      take_length(*line);
      if (wanted_ == Labels::any || label == wanted_) {
        block.append(trimmed(*line));
        block.end_record(lines_.here());
      }
    }
    return block.lines > 0;
  }

 private:
  static std::optional<std::size_t> take_count(std::string_view& line) {
    const std::string_view word = take_word(line);
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), count);
    return error == std::errc{} && end == word.end() ? std::optional(count) : std::nullopt;
  }

  Labels take_label(std::string_view& line) const {
    const std::string_view label = take_word(line);
    if (label == "1" || label == "+") {
      return Labels::positive;
    }
    if (label == "0" || label == "-") {
      return Labels::negative;
    }
    if (label != "-1" && label != "?") {
      lines_.fail("the label " + quote(label) + " is not 1, 0 or -1");
    }
    return Labels::any;
  }

  void take_length(std::string_view& line) const {
    const auto length = take_count(line);
    std::size_t found = 0;
    for (std::string_view rest = line; !take_word(rest).empty();) {
      ++found;
    }
    if (length != found) {
      lines_.fail("the length after the label does not match the " + count_of(found, "symbol") +
                  " after it");
    }
  }

  Lines lines_;
  Labels wanted_;
  std::size_t promised_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace langspan::io::detail
