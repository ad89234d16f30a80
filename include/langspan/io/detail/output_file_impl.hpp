#pragma once

#include <atomic>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <sys/stat.h>
#include <tuple>

#include <langspan/core/config.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>
#include <langspan/io/output_file.hpp>

namespace langspan::io {
namespace detail {

/// The number of the open file that such a path as /dev/fd/1 names.
inline std::optional<int> descriptor_named(std::string_view path) {
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (int number = 0;
        path.starts_with(folder) &&
        std::from_chars(path.begin() + folder.size(), path.end(), number).ptr == path.end()) {
      return number;
    }
  }
  return path == "-" ? std::optional(STDOUT_FILENO) : std::nullopt;
}

/// Where links lead, even if no file is there yet. There must be no loop.
inline std::filesystem::path final_target(std::filesystem::path path) {
  std::error_code error;
  while (!descriptor_named(path.native()) && std::filesystem::is_symlink(path, error)) {
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  }
  return path;
}

}  // namespace detail

class OutputFile::State {
 public:
  explicit State(const std::string& path) : name_(path == "-" ? "standard output" : path) {
    struct stat old{};
    const bool exists = path != "-" && ::stat(path.c_str(), &old) == 0;
    require(exists || path == "-" || (errno == ENOENT && !path.empty()));
    target_ = detail::final_target(path);
    if (const auto number = detail::descriptor_named(target_.native())) {
      open(::fcntl(*number, F_DUPFD_CLOEXEC, 0));
    } else if (exists && !S_ISREG(old.st_mode)) {
      open(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    } else if (exists) {
      require_replaceable(old);
      const int file = open_beside();
      // Only root may give a file away, but anyone may keep its group if they belong to it.
      std::ignore = ::fchown(file, old.st_uid, old.st_gid) == 0 ||
                    ::fchown(file, ::geteuid(), old.st_gid) == 0;
      ::fchmod(file, old.st_mode & 0777U);
    } else {
      open_beside();
    }
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (!temporary_.empty()) {
      ::unlink(temporary_.c_str());
    }
  }

  void write(std::string_view bytes) const { file_->write(bytes); }

  void commit() {
    if (temporary_.empty()) {
      return;
    }
    require(::fsync(file_->number()) == 0 && std::rename(temporary_.c_str(), target_.c_str()) == 0);
    temporary_.clear();
    // The new name lasts only once its folder is synced, which not every folder allows.
    if (const int number = ::open(folder().c_str(), O_RDONLY | O_CLOEXEC); number >= 0) {
      const detail::Descriptor parent(number, name_);
      require(::fsync(number) == 0 || errno == EINVAL);
    }
  }

 private:
  void require(bool succeeded) const {
    if (!succeeded) {
      detail::throw_system_error(name_, "write");
    }
  }

  [[nodiscard]] std::filesystem::path folder() const {
    return target_.has_parent_path() ? target_.parent_path() : ".";
  }

  /// A file that is read-only stays as it is. In a sticky folder, so does another user's.
  void require_replaceable(const struct stat& old) const {
    struct stat parent{};
    require(::access(target_.c_str(), W_OK) == 0 && ::stat(folder().c_str(), &parent) == 0);
    const uid_t user = ::geteuid();
    errno = EPERM;
    require((parent.st_mode & S_ISVTX) == 0 || user == 0 || user == old.st_uid ||
            user == parent.st_uid);
  }

  void open(int number) { file_ = std::make_unique<detail::Descriptor>(number, name_, "write"); }

  int open_beside() {
    static std::atomic<unsigned> serial{0};
    const std::string stem = folder() / (".langspan-" + std::to_string(::getpid()) + '-');
    std::string name;
    int number = -1;
    do {
      name = stem + std::to_string(serial++);
      number = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (number < 0 && errno == EEXIST);
    open(number);
    temporary_ = name;
    return number;
  }

  std::string name_;
  std::filesystem::path target_;
  std::string temporary_;
  std::unique_ptr<detail::Descriptor> file_;
};

LANGSPAN_INLINE OutputFile::OutputFile(const std::string& path)
    : state_(std::make_unique<State>(path)) {}
LANGSPAN_INLINE OutputFile::~OutputFile() = default;
LANGSPAN_INLINE void OutputFile::write(std::string_view bytes) const { state_->write(bytes); }
LANGSPAN_INLINE void OutputFile::commit() { state_->commit(); }

}  // namespace langspan::io
