#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <langspan/core/chunks.hpp>
#include <langspan/io/detail/text/block.hpp>

namespace langspan::io::detail {

/// "file:17" for rising line numbers. Most of them change the last digits alone.
class NumberedPlace {
 public:
  explicit NumberedPlace(std::string_view file) : text_(std::string(file) + ':') {}

  /// Writes it where there is room for `longest()` bytes.
  char* write(std::size_t line, char* out) {
    if (line / 100 != hundreds_) {
      hundreds_ = line / 100;
      text_.resize(stem_);
      text_ += std::to_string(hundreds_);
    }
    out = std::ranges::copy(text_, out).out;
    if (line >= 10) {
      *out++ = static_cast<char>('0' + line / 10 % 10);
    }
    *out++ = static_cast<char>('0' + line % 10);
    return out;
  }
  [[nodiscard]] std::size_t longest() const { return stem_ + 24; }

 private:
  std::string text_;
  std::size_t stem_ = text_.size();
  std::size_t hundreds_ = 0;
};

/// The rows of output for one chunk. A thread has one at a time.
class RowBuffer {
 public:
  explicit RowBuffer(const Chunk& chunk)
      : chunk_(&chunk), lines_(lines_of(chunk)), numbered_(lines_ != nullptr ? lines_->file : "") {}

  void append(std::string_view text) { size_ += text.copy(room(text.size()), text.size()); }

  /// Where that string of the chunk came from.
  void append_origin(std::size_t string) {
    if (lines_ == nullptr) {
      append(chunk_->origin(string));
      return;
    }
    char* const out = room(numbered_.longest());
    const char* const end = numbered_.write(lines_->first_line + lines_->line_of(string), out);
    size_ += static_cast<std::size_t>(end - out);
  }

  [[nodiscard]] std::string_view text() const { return {bytes_->data(), size_}; }

 private:
  /// Null unless the strings are numbered lines.
  static const Block* lines_of(const Chunk& chunk) {
    const auto* const origins = chunk.origin.target<BlockOrigins>();
    return origins != nullptr && origins->block->ids.empty() ? origins->block : nullptr;
  }

  static Buffer<char>& reused_bytes() {
    thread_local Buffer<char> bytes;  // fresh memory would cost a page fault every hundred rows
    return bytes;
  }

  char* room(std::size_t more) {
    if (size_ + more > bytes_->size()) {
      bytes_->resize(2 * (size_ + more));
    }
    return bytes_->data() + size_;
  }

  const Chunk* chunk_;
  const Block* lines_;
  NumberedPlace numbered_;
  Buffer<char>* bytes_ = &reused_bytes();
  std::size_t size_ = 0;
};

}  // namespace langspan::io::detail
