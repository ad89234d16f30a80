#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include <langspan/core/check.hpp>
#include <langspan/io/text/block.hpp>

namespace langspan::io {
namespace detail {

/// "accept\tfile:17\n" for rising line numbers. Most of them change the last digits alone.
class NumberedRow {
 public:
  explicit NumberedRow(std::string_view file) : row_("accept\t" + std::string(file) + ':') {}

  /// Writes the row, without its line ending, where there is room for `longest()` bytes.
  char* write(std::size_t line, char* out) {
    if (line / 100 != hundreds_) {
      hundreds_ = line / 100;
      row_.resize(stem_);
      row_ += std::to_string(hundreds_);
    }
    out = std::ranges::copy(row_, out).out;
    if (line >= 10) {
      *out++ = static_cast<char>('0' + line / 10 % 10);
    }
    *out++ = static_cast<char>('0' + line % 10);
    return out;
  }
  [[nodiscard]] std::size_t longest() const { return stem_ + 24; }

 private:
  std::string row_;
  std::size_t stem_ = row_.size();
  std::size_t hundreds_ = 0;
};

inline void format_verdicts(const Language& language, const Chunk& chunk,
                            std::span<const std::uint8_t> accepted, Buffer<char>& rows) {
  const auto* const origins = chunk.origin.target<BlockOrigins>();
  const Block* const lines =
      origins != nullptr && origins->block->ids.empty() ? origins->block : nullptr;
  NumberedRow numbered(lines != nullptr ? lines->file : "");
  std::size_t size = 0;
  const auto room = [&](std::size_t bytes) {
    if (size + bytes > rows.size()) {
      rows.resize(2 * (size + bytes));
    }
    return rows.data() + size;
  };
  const auto append = [&](std::string_view text) {
    size += text.copy(room(text.size()), text.size());
  };
  for (std::size_t i = 0; i < accepted.size(); ++i) {
    const std::size_t start = size;
    if (lines != nullptr) {
      char* const out = room(numbered.longest());
      size += static_cast<std::size_t>(numbered.write(lines->first_line + lines->line_of(i), out) -
                                       out);
    } else {
      append("accept\t");
      append(chunk.origin(i));
    }
    if (accepted[i] == 0) {
      std::ranges::copy(std::string_view("reject"), &rows[start]);
      append("\t");
      append(why_not(language, {chunk.strings[i], chunk.alphabet}).message());
    }
    *room(1) = '\n';
    ++size;
  }
  rows.resize(size);
}

}  // namespace detail

/// Checks the strings and passes `write` one row for each, in input order and many at a time:
/// "accept" or "reject", a tab, the origin, and for a rejection a tab and the reason.
template <Examples Strings>
Totals write_verdicts(const Language& language, Strings&& strings,
                      const std::function<void(std::string_view rows)>& write) {
  const auto visit = [&](const Chunk& chunk, std::span<const std::uint8_t> accepted,
                         const WaitForTurn& wait_for_turn) {
    thread_local Buffer<char> rows;  // fresh memory would cost a page fault every hundred rows
    detail::format_verdicts(language, chunk, accepted, rows);
    wait_for_turn();
    write({rows.data(), rows.size()});
  };
  return check(language, strings, visit);
}

}  // namespace langspan::io
