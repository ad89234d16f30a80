#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <sys/mman.h>

#include <langspan/io/detail/bytes/byte_reader.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>

namespace langspan::io::detail {

/// Bytes kept for later: the first megabytes in memory, the rest in a nameless temporary file.
class Spool {
 public:
  /// `name` says in an error what was being kept.
  explicit Spool(std::string name, std::size_t memory = std::size_t{4} << 20U)
      : name_(std::move(name)), memory_(memory) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void append(std::string_view bytes) {
    if (!tail_ && head_.size() + bytes.size() > memory_) {
      const char* const chosen = std::getenv("TMPDIR");
      const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
      const std::string name = "the copy of " + name_ + " in " + folder + " (see TMPDIR)";
      std::string path = folder + "/langspan-XXXXXX";
      tail_ = std::make_unique<Descriptor>(::mkostemp(path.data(), O_CLOEXEC), name, "write");
      ::unlink(path.c_str());
    }
    if (tail_) {
      tail_->write(bytes);
    } else {
      if (size_ > memory_ / 64 && head_.capacity() < memory_) {
        head_.reserve(memory_);  // growing would copy it
        prefer_large_pages();
      }
      head_ += bytes;
    }
    size_ += bytes.size();
  }

  /// Returns how many bytes; 0 only at the end.
  [[nodiscard]] std::size_t read_at(std::size_t offset, std::span<char> bytes) const {
    if (offset < head_.size()) {
      return head_.copy(bytes.data(), bytes.size(), offset);
    }
    return tail_ ? tail_->read_at(offset - head_.size(), bytes) : 0;
  }

  [[nodiscard]] std::size_t read_fully_at(std::size_t offset, std::span<char> bytes) const {
    return read_fully(
        [&](std::span<char> room) {
          return read_at(offset + static_cast<std::size_t>(room.data() - bytes.data()), room);
        },
        bytes);
  }

 private:
  /// Filling small pages for the first time takes longer than all that is then done with them.
  void prefer_large_pages() {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = std::size_t{2} << 20U;
    void* start = head_.data();
    std::size_t size = head_.capacity();
    if (std::align(large_page, large_page, start, size) != nullptr) {
      ::madvise(start, size / large_page * large_page, MADV_HUGEPAGE);
    }
#endif
  }

  std::string name_;
  std::size_t memory_;
  std::string head_;
  std::unique_ptr<Descriptor> tail_;
  std::size_t size_ = 0;
};

}  // namespace langspan::io::detail
