#pragma once

// The cases of event logs, kept in memory while they are few, and otherwise in a temporary file.

#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/io/detail/bytes/byte_reader.hpp>
#include <langspan/io/detail/bytes/spool.hpp>
#include <langspan/io/detail/text/block.hpp>

namespace langspan::io::detail {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

template <Plain T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <Plain T>
std::string_view bytes_of(const T& value) {
  return bytes_of(std::span<const T>(&value, 1));
}

template <Plain T>
void put_value(char*& out, const T& value) {
  std::memcpy(out, &value, sizeof value);
  out += sizeof value;
}

template <Plain T>
T take_value(std::string_view& bytes) {
  T value;
  std::memcpy(&value, &bytes.front(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

/// Stands before the id and the events of a case, or of a run of its events.
struct CaseHead {
  /// Where it starts in the input. Each event counts one, and so does an empty case.
  std::uint64_t row = 0;
  std::uint32_t id_size = 0;
  std::uint32_t events = 0;

  [[nodiscard]] std::size_t case_size() const {
    return sizeof(CaseHead) + id_size + events * sizeof(Symbol);
  }
};

/// Reads the cases that stand end to end in a part of a spool.
class CaseCursor {
 public:
  CaseCursor(const Spool& spool, std::size_t begin, std::size_t end)
      : spool_(&spool), next_(begin), end_(end) {}

  /// Moves to the next case, or returns false.
  bool advance() {
    start_ += std::exchange(size_, 0);
    if (start_ == buffer_.size() && next_ == end_) {
      return false;
    }
    std::string_view bytes = peek(sizeof(CaseHead));
    head_ = take_value<CaseHead>(bytes);
    size_ = peek(head_.case_size()).size();
    return true;
  }

  [[nodiscard]] const CaseHead& head() const { return head_; }
  /// The head, the id and the events.
  [[nodiscard]] std::string_view bytes() const { return {buffer_.data() + start_, size_}; }

 private:
  std::string_view peek(std::size_t size) {
    constexpr std::size_t usual_read = std::size_t{1} << 14U;
    if (start_ + size > buffer_.size()) {
      buffer_.erase(0, std::exchange(start_, 0));
      const std::size_t kept = buffer_.size();
      buffer_.resize(kept + std::min(std::max(size, usual_read), end_ - next_));
      next_ += spool_->read_fully_at(next_, std::span(buffer_).subspan(kept));
    }
    return {buffer_.data() + start_, size};
  }

  const Spool* spool_;
  std::size_t next_;
  std::size_t end_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t size_ = 0;
  CaseHead head_;
};

/// In order of their first events. Each belongs to the file in which it starts.
struct Cases {
  std::shared_ptr<const Spool> spool;
  /// The cases of file i are the bytes from `file_ends[i]` up to `file_ends[i + 1]`.
  std::vector<std::size_t> file_ends{0};
  std::shared_ptr<const std::vector<std::string>> names;
  std::size_t count = 0;
  std::size_t events = 0;
  /// How many were left out as unfinished.
  std::size_t dropped = 0;

  /// It refers to these cases.
  [[nodiscard]] BlockReader blocks(std::size_t file) const {
    return [this, cursor = CaseCursor(*spool, file_ends[file], file_ends[file + 1])](
               Block& block) mutable {
      block.start_records(Splitting::words);
      block.names = names;
      while (!block.full() && cursor.advance()) {
        const std::string_view rest = cursor.bytes().substr(sizeof(CaseHead));
        Buffer<Symbol>& symbols = block.coded.storage().symbols;
        const std::size_t start = symbols.size();
        symbols.resize(start + cursor.head().events);
        rest.copy(reinterpret_cast<char*>(symbols.data() + start), rest.npos,
                  cursor.head().id_size);
        block.coded.end_word();
        block.end_record(as_cell(rest.substr(0, cursor.head().id_size)));
      }
      return block.lines > 0;
    };
  }
};

}  // namespace langspan::io::detail
