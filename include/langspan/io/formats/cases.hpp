#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <langspan/io/text/lines.hpp>

namespace langspan::io::detail {

/// The cases of event logs, held in memory. Each belongs to the file in which it starts.
struct Cases {
  Alphabet events{Tokens::words};
  Corpus traces;
  /// As `check` writes them.
  std::vector<std::string> ids;
  /// The cases of file i are those from `file_ends[i]` up to `file_ends[i + 1]`.
  std::vector<std::size_t> file_ends{0};

  /// It refers to these cases.
  [[nodiscard]] BlockReader blocks(std::size_t file) const {
    return [this, next = file_ends[file], end = file_ends[file + 1]](Block& block) mutable {
      block.start_records(Splitting::cells);
      for (; next < end && !block.full(); ++next) {
        const std::size_t start = block.text.size();
        for (const Symbol event : traces[next]) {
          if (block.text.size() > start) {
            block.text.push_back('\t');
          }
          block.append(events.name(event));
          if (block.text.size() - start > line_limit.most) {
            require_at("case " + ids[next], line_limit, block.text.size() - start);
          }
        }
        block.end_record(ids[next]);
      }
      return block.lines > 0;
    };
  }
};

}  // namespace langspan::io::detail
