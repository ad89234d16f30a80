#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <langspan/core/chunks.hpp>
#include <langspan/core/detail/simd.hpp>
#include <langspan/io/detail/bytes/byte_reader.hpp>
#include <langspan/io/detail/text/block.hpp>
#include <langspan/io/detail/text/byte_vectors.hpp>
#include <langspan/io/detail/text/unicode.hpp>

namespace langspan::io {

inline constexpr Limit line_limit{.what = "bytes in one line or record",
                                  .most = std::uint64_t{64} << 20U,
                                  .advice = "put one string on each line"};

namespace detail {

/// Counts the lines of a text that ends with "\n", and turns a lone "\r" into "\n".
inline std::size_t mend_and_count_lines(std::span<char> text) {
  std::size_t lines = 1;
  std::size_t done = 0;
  with_vectors([&]<std::size_t Bytes>(VectorBytes<Bytes>) {
    using Vectors = ByteVectors<(Bytes > 16)>;
    const char* at = text.data();
    std::size_t feeds = 0;
    for (; &text.back() - at > 64; at += 64) {
      const std::uint64_t returns = Vectors::within(at, '\r', '\r');
      if (returns != 0 && (returns & ~Vectors::within(at + 1, '\n', '\n')) != 0) {
        break;
      }
      feeds += static_cast<std::size_t>(std::popcount(Vectors::within(at, '\n', '\n')));
    }
    lines += feeds;
    done = static_cast<std::size_t>(at - text.data());
  });
  for (std::size_t at = done; at + 1 < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') {
      text[at] = '\n';
    }
    lines += text[at] == '\n' ? 1 : 0;
  }
  return lines;
}

/// Cuts bytes into blocks of whole lines.
class LineBlocks {
 public:
  /// If `prompt`, a block ends where the bytes that have arrived do, so that a live log is not
  /// kept waiting. Otherwise the blocks depend on the bytes alone.
  LineBlocks(ByteReader read, std::string_view file, bool prompt = false, std::size_t line = 1)
      : read_(std::move(read)), file_(file), prompt_(prompt), line_(line) {}

  bool next(Block& block) {
    Buffer<char>& text = block.text;
    text.assign(unfinished_.begin(), unfinished_.end());
    std::size_t end = 0;
    while (end == 0 && !ended_) {
      end = read_more(text);
    }
    if (ended_ && !text.empty() && text.back() != '\n') {
      text.push_back('\n');
    }
    end = ended_ ? text.size() : end;
    unfinished_.assign(text.data() + end, text.size() - end);
    text.resize(end);
    if (text.empty()) {
      return false;
    }
    text.back() = '\n';
    block.ids.clear();
    block.names = nullptr;
    block.file = file_;
    block.first_line = line_;
    block.lines = mend_and_count_lines(text);
    line_ += block.lines;
    return true;
  }

 private:
  /// Returns where the last whole line ends, or 0.
  std::size_t read_more(Buffer<char>& text) {
    const std::size_t start = text.size();
    text.resize(start + langspan::detail::next_chunk_size(read_so_far_, block_bytes));
    const auto room = std::span(text).subspan(start);
    const std::size_t count = prompt_ ? read_(room) : read_fully(read_, room);
    text.resize(start + count);
    read_so_far_ += count;
    ended_ = count == 0;
    const std::string_view fresh(room.data(), count);
    if (text.size() > line_limit.most) {
      require_at(place(file_, line_), line_limit,
                 start + std::min(fresh.find_first_of("\r\n"), count));
    }
    // A last "\r" may be half of "\r\n".
    const bool feeds = fresh.find('\n') != std::string_view::npos;
    const std::string_view settled = feeds ? fresh : fresh.substr(0, count - 1);
    const char ending = feeds ? '\n' : '\r';
    return settled.find(ending) == std::string_view::npos ? 0 : start + settled.rfind(ending) + 1;
  }

  ByteReader read_;
  std::string_view file_;
  bool prompt_;
  std::size_t line_;
  std::string unfinished_;
  std::size_t read_so_far_ = 0;
  bool ended_ = false;
};

/// One normalised line at a time.
class Lines {
 public:
  /// `prompt` is as for `LineBlocks`.
  Lines(ByteReader read, std::string_view file, bool prompt = false)
      : blocks_(std::move(read), file, prompt), file_(file) {}
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines() = default;

  /// The bytes of the next line. They are valid until the next call.
  std::optional<std::string_view> next_raw() {
    if (rest_.empty() && !refill()) {
      return std::nullopt;
    }
    ++number_;
    return take_line(rest_);
  }

  /// The next line, untrimmed.
  std::optional<std::string_view> next_whole(Spaces spaces = Spaces::unify) {
    const auto line = next_raw();
    try {
      return line ? std::optional(normalized(*line, spaces, scratch_)) : std::nullopt;
    } catch (const Error&) {
      std::rethrow_exception(with_place(here()));
    }
  }

  /// The next line that is not blank, trimmed.
  std::optional<std::string_view> next() {
    while (const auto line = next_whole()) {
      if (!trimmed(*line).empty()) {
        return trimmed(*line);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t number() const { return number_; }
  /// The file and number of the last line.
  [[nodiscard]] std::string here() const { return place(file_, number_); }
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(here() + ": " + cause);
  }

 private:
  bool refill() {
    const bool more = blocks_.next(block_);
    rest_ = more ? block_.view() : std::string_view();
    return more;
  }

  LineBlocks blocks_;
  std::string_view file_;
  Block block_;
  std::string_view rest_;
  std::string scratch_;
  std::size_t number_ = 0;
};

}  // namespace detail
}  // namespace langspan::io
