#pragma once

// One pass over raw logs, on all threads.

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/logs/detail/case_finder.hpp>
#include <langspan/io/logs/detail/template_learner.hpp>

namespace langspan::io::detail {

/// Whether a quarter of the first lines that are not indented have time stamps. A stack trace has
/// a few such lines without one.
inline bool is_stamped(const std::vector<InputFile>& files) {
  constexpr std::size_t most_lines = 2000;
  std::size_t lines = 0;
  std::size_t stamped = 0;
  for (const InputFile& file : files) {
    file.keep(true);
    LineBlocks blocks(file.open(), file.name());
    for (Block block; lines < most_lines && blocks.next(block);) {
      for (std::string_view rest = block.view(); !rest.empty();) {
        const std::string line = cleaned_line(take_line(rest));
        lines += is_continuation(line, false) ? 0 : 1;
        stamped += has_time_stamp(line) ? 1 : 0;
      }
    }
    file.keep(false);
  }
  return 4 * stamped >= lines;
}

/// As the name of an event that no template fits, so that the reason quotes it.
inline std::string unknown_line(std::string_view line) {
  std::size_t size = std::min<std::size_t>(line.size(), 1000);
  while (size < line.size() && (static_cast<unsigned char>(line[size]) & 0xc0U) == 0x80) {
    ++size;  // not inside a character
  }
  return std::string(trimmed(line.substr(0, size)));
}

class LogReader {
 public:
  struct Line {
    std::string_view text;
    /// Empty if the line is no event of any case.
    std::optional<CaseFinder::Key> key{};
    /// Which of the distinct `masked` lines it is.
    std::uint32_t masked = 0;
  };

  Interner<char> masked;
  std::vector<std::uint64_t> counts;

  /// Calls `visit` for each line in order, on one thread at a time.
  template <std::invocable<const Line&, const Block&, std::size_t> Visit>
  void read(const std::vector<InputFile>& files, const LogSettings& log,
            const InputSettings& settings, const Progress& progress, Visit visit) {
    std::optional<LineBlocks> blocks;
    auto next = files.begin();
    std::uint64_t lines = 0;
    const auto produce = [&](Work& work) {
      for (; !blocks || !blocks->next(work.block); ++next) {
        if (next == files.end()) {
          return false;
        }
        blocks.emplace(next->open(), next->name());
      }
      progress.step("lines read", lines += work.block.lines);
      return true;
    };
    run_pipeline<Work>(produce, [&](Work& work, const WaitForTurn& wait_for_turn) {
      work.split(work.finder ? *work.finder : work.finder.emplace(log, settings));
      wait_for_turn();
      while (work.numbers.size() < work.masked.size()) {
        work.numbers.push_back(masked.intern(work.masked[work.numbers.size()]));
      }
      counts.resize(masked.size());
      for (std::size_t i = 0; i < work.lines.size(); ++i) {
        Line& line = work.lines[i];
        if (line.key) {
          line.masked = work.numbers[line.masked];
          ++counts[line.masked];
        }
        visit(line, work.block, i);
      }
    });
  }

  [[nodiscard]] Shape shape(std::size_t id) const {
    return Shape::of_line({masked[id].data(), masked[id].size()});
  }

 private:
  struct Work {
    Block block;
    std::vector<Line> lines;
    std::deque<std::string> cleaned;
    std::optional<CaseFinder> finder;
    Masker mask;
    /// This thread's own masked lines, and their numbers among all.
    Interner<char> masked;
    std::vector<std::uint32_t> numbers;

    void split(CaseFinder& case_of) {
      lines.clear();
      cleaned.clear();
      std::string_view rest = block.view();
      const std::string_view head = rest.substr(0, 64);
      if (block.first_line == 1 && (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff") ||
                                    (head[0] != '\0' && std::ranges::count(head, '\0') > 2))) {
        throw InputError(block.origin(0) + ": " + EncodingError(head).what());
      }
      while (!rest.empty()) {
        Line line{.text = take_line(rest)};
        if (!is_clean_line(line.text)) {
          line.text = cleaned.emplace_back(cleaned_line(line.text));
        }
        try {
          line.key = case_of(line.text);
        } catch (const InputError&) {
          std::rethrow_exception(with_place(block.origin(lines.size())));
        }
        line.masked = line.key ? masked.intern(mask(line.text)) : 0;
        lines.push_back(line);
      }
    }
  };
};

}  // namespace langspan::io::detail
