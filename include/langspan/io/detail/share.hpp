#pragma once

// Which bytes of the input belong to one of several processes.

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

/// Whole lines of a file, or all of it.
struct Extent {
  static constexpr std::size_t to_the_end = std::numeric_limits<std::size_t>::max();

  std::size_t file = 0;
  std::size_t begin = 0;
  std::size_t end = to_the_end;
  std::size_t first_line = 1;

  [[nodiscard]] bool is_whole() const { return begin == 0 && end == to_the_end; }

  [[nodiscard]] ByteReader open(const InputFile& input) const {
    if (is_whole()) {
      return input.open();
    }
    return [read = input.open_raw(begin), left = end - begin](std::span<char> bytes) mutable {
      const std::size_t count = read(bytes.first(std::min(left, bytes.size())));
      left -= count;
      return count;
    };
  }
};

/// The first start of a line at that offset or after it.
inline std::size_t line_start(const InputFile& file, std::size_t offset) {
  if (offset == 0) {
    return 0;
  }
  const ByteReader read = file.open_raw(--offset);
  std::string bytes(4096, '\0');
  while (const std::size_t count = read(bytes)) {
    if (const std::size_t feed = bytes.find('\n'); feed < count) {
      return offset + feed + 1 < file.size() ? offset + feed + 1 : Extent::to_the_end;
    }
    offset += count;
  }
  return Extent::to_the_end;
}

/// A share that starts inside a file learns from the others how many lines lie before it.
inline void number_lines(std::span<const InputFile> files, const Share& share,
                         std::span<Extent> extents) {
  Share::Note own{};
  if (!extents.empty() && extents.back().end != Extent::to_the_end) {
    const InputFile& file = files[own.file = extents.back().file];
    LineBlocks blocks(extents.back().open(file), file.name());
    for (Block block; blocks.next(block);) {
      own.lines += block.lines;
    }
  }
  const std::vector<Share::Note> all = share.gather(own);
  for (std::size_t other = 0; other < share.index && !extents.empty(); ++other) {
    extents.front().first_line += all[other].file == extents.front().file ? all[other].lines : 0;
  }
}

/// Lays the files end to end and takes an equal part of their bytes. Plain text is cut between
/// lines; any other file goes to the share in which it starts.
inline std::vector<Extent> extents_of(std::span<const InputFile> files,
                                      std::span<const Format> formats, const Share& share) {
  std::vector<Extent> extents;
  std::size_t total = 0;
  for (const InputFile& file : files) {
    total += file.size() + 1;  // so that an empty file lies in some share too
  }
  const std::size_t part = total / share.count + 1;
  const std::size_t low = part * share.index;
  const std::size_t high = low + part;
  for (std::size_t i = 0, start = 0; i < files.size(); start += files[i++].size() + 1) {
    const InputFile& file = files[i];
    if (share.count == 1 || formats[i] != Format::text || file.is_packed()) {
      if (low <= start && start < high) {
        extents.push_back({.file = i});
      }
    } else if (start < high && low <= start + file.size()) {
      const Extent extent{.file = i,
                          .begin = line_start(file, low - std::min(low, start)),
                          .end = line_start(file, high - start)};
      if (extent.begin != extent.end) {
        extents.push_back(extent);
      }
    }
  }
  if (share.count > 1) {
    number_lines(files, share, extents);
  }
  return extents;
}

}  // namespace langspan::io::detail
