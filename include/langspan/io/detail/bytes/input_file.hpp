#pragma once

#include <memory>
#include <string>
#include <sys/stat.h>

#include <langspan/io/detail/bytes/byte_reader.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>
#include <langspan/io/detail/bytes/gzip.hpp>
#include <langspan/io/detail/bytes/spool.hpp>
#include <langspan/io/detail/text/block.hpp>

namespace langspan::io::detail {

/// A stream that can be read once, and the part of it that is kept to be read again.
class Pipe {
 public:
  Pipe(std::string path, std::string name) : path_(std::move(path)), name_(std::move(name)) {}

  void keep(bool on) { keeping_ = on; }
  [[nodiscard]] bool is_kept() const { return keeping_; }

  std::size_t read_at(std::size_t offset, std::span<char> bytes) {
    if (offset < kept_.size()) {
      return kept_.read_at(offset, bytes);
    }
    if (offset != consumed_) {
      throw InputError(name_ + ": a pipe cannot be read twice; save it to a file first");
    }
    const std::size_t count = ended_ ? 0 : stream().read(bytes);
    ended_ = count == 0;
    if (keeping_ && kept_.size() == consumed_) {
      kept_.append({bytes.data(), count});
    }
    consumed_ += count;
    return count;
  }

 private:
  /// Opened late, since opening a named pipe waits for its writer.
  const Descriptor& stream() {
    if (!stream_) {
      stream_ =
          std::make_unique<Descriptor>(path_ == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                    : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC),
                                       name_);
#ifdef F_SETPIPE_SZ
      ::fcntl(stream_->number(), F_SETPIPE_SZ, 1 << 20);  // fewer switches to the writer
#endif
    }
    return *stream_;
  }

  std::string path_;
  std::string name_;
  std::unique_ptr<Descriptor> stream_;
  Spool kept_{name_};
  std::size_t consumed_ = 0;
  bool keeping_ = false;
  bool ended_ = false;
};

/// A file, a pipe or "-", perhaps gzipped.
class InputFile {
 public:
  /// While it lives, what is read from a pipe can be read again.
  class Peek {
   public:
    explicit Peek(const InputFile& file) : file_(&file), was_kept_(file.is_kept()) {
      file.keep(true);
    }
    Peek(const Peek&) = delete;
    Peek& operator=(const Peek&) = delete;
    ~Peek() { file_->keep(was_kept_); }

   private:
    const InputFile* file_;
    bool was_kept_;
  };

  explicit InputFile(std::string path)
      : path_(std::move(path)), name_(path_ == "-" ? "stdin" : as_cell(path_)) {
    struct stat status{};
    if (path_ != "-" && ::stat(path_.c_str(), &status) != 0) {
      throw_system_error(name_, "open");
    }
    if (S_ISDIR(status.st_mode)) {
      throw InputError(name_ + ": is a directory, not a file");
    }
    if (S_ISREG(status.st_mode)) {
      size_ = static_cast<std::size_t>(status.st_size);
    } else {
      pipe_ = std::make_shared<Pipe>(path_, name_);
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_pipe() const { return pipe_ != nullptr; }
  /// On disk; 0 for a pipe.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Whether what is read from a pipe from now on can be read again.
  void keep(bool on) const {
    if (pipe_) {
      pipe_->keep(on);
    }
  }

  [[nodiscard]] bool is_kept() const { return pipe_ && pipe_->is_kept(); }

  [[nodiscard]] bool is_empty() const {
    const Peek peek(*this);
    return PeekingReader(open(), 1).head().empty();
  }

  /// Not for pipes.
  [[nodiscard]] bool is_packed() const { return starts_packed({open_raw(), 2}); }

  /// The bytes as they are stored, from `offset` on.
  [[nodiscard]] ByteReader open_raw(std::size_t offset = 0) const {
    const auto file =
        pipe_ ? nullptr
              : std::make_shared<Descriptor>(::open(path_.c_str(), O_RDONLY | O_CLOEXEC), name_);
    return [file, pipe = pipe_, offset](std::span<char> bytes) mutable {
      const std::size_t count = pipe ? pipe->read_at(offset, bytes) : file->read_at(offset, bytes);
      offset += count;
      return count;
    };
  }

  /// The contents, from the start.
  [[nodiscard]] ByteReader open() const {
    const PeekingReader read(open_raw(), 2);
    return starts_packed(read) ? gunzip(read, name_) : read;
  }

  [[nodiscard]] std::string read_all(const Limit& limit) const {
    require_at(name_, limit, size_);
    const ByteReader read = open();
    std::string bytes;
    for (std::size_t step = size_ + 4096;; step = std::size_t{1} << 20U) {
      const std::size_t start = bytes.size();
      bytes.resize(start + step);
      bytes.resize(start + read_fully(read, std::span(bytes).subspan(start)));
      require_at(name_, limit, bytes.size());
      if (bytes.size() < start + step) {
        return bytes;
      }
    }
  }

 private:
  [[nodiscard]] bool starts_packed(const PeekingReader& read) const {
    const std::string& head = read.head();
    return head == "\x1f\x8b" || (head.size() < 2 && path_.ends_with(".gz"));
  }

  std::string path_;
  std::string name_;
  std::size_t size_ = 0;
  std::shared_ptr<Pipe> pipe_;
};

}  // namespace langspan::io::detail
