#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <sys/stat.h>

#include <langspan/io/bytes/descriptor.hpp>

namespace langspan::io {

/// A file that appears whole or not at all: until `commit`, an older file of that name is
/// untouched.
/// "-" is standard output. It, devices and pipes are written directly. Writes are not buffered.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path) : path_(path) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (path == "-" || path == "/dev/stdout") {
      file_.emplace(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output", "write");
    } else if (exists && !S_ISREG(old.st_mode)) {
      file_.emplace(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path, "write");
    } else if (exists) {
      // A link keeps pointing to the file, and a file that is read-only stays as it is.
      const std::unique_ptr<char, void (*)(void*)> real(::realpath(path.c_str(), nullptr), ::free);
      if (!real || ::access(real.get(), W_OK) != 0) {
        detail::throw_system_error(path, "write");
      }
      ::fchmod(open_beside(real.get()), old.st_mode & 0777U);
    } else {
      open_beside(path);
    }
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (!temporary_.empty()) {
      ::unlink(temporary_.c_str());
    }
  }

  void write(std::string_view bytes) const {
    file_->write(bytes);  // NOLINT(bugprone-unchecked-optional-access): set by the constructor
  }

  void commit() {
    if (temporary_.empty() || !file_) {
      return;
    }
    if (::fsync(file_->number()) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
      detail::throw_system_error(path_, "write");
    }
    temporary_.clear();
  }

 private:
  int open_beside(const std::string& target) {
    static std::atomic<unsigned> serial{0};
    const std::string stem =
        target.substr(0, target.rfind('/') + 1) + ".langspan-" + std::to_string(::getpid()) + '-';
    std::string name;
    int number = -1;
    do {
      name = stem + std::to_string(serial++);
      number = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (number < 0 && errno == EEXIST);
    file_.emplace(number, path_, "write");
    temporary_ = name;
    target_ = target;
    return number;
  }

  std::string path_;
  std::string target_;
  std::string temporary_;
  std::optional<detail::Descriptor> file_;
};

inline void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace langspan::io
