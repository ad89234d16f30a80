#pragma once

// The bytes of a pipe, or of a file that grows and is rotated.

#include <algorithm>
#include <chrono>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <poll.h>
#include <string>
#include <sys/stat.h>
#include <thread>

#include <langspan/io/detail/bytes/descriptor.hpp>

namespace langspan::io::detail {

class Follower {
 public:
  /// If `follow`, a regular file has no end.
  Follower(std::string path, std::string name, bool follow)
      : path_(std::move(path)), name_(std::move(name)) {
    // Opening a named pipe would otherwise wait for its writer, and not notice a stop.
    files_.push_back(
        File(path_ == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path_), name_));
    follows_ = follow && path_ != "-" && S_ISREG(files_[0].status().st_mode);
  }

  /// How many bytes it read; 0 at the end of one file; nothing if none came within a short wait.
  std::optional<std::size_t> read(std::span<char> bytes) {
    File& file = files_.front();
    if (!follows_) {
      pollfd request{.fd = file.descriptor->number(), .events = POLLIN, .revents = 0};
      return ::poll(&request, 1, static_cast<int>(pause.count())) > 0
                 ? std::optional(file.descriptor->read(bytes))
                 : std::nullopt;
    }
    notice_new_file();
    const std::size_t count = file.descriptor->read_at(file.offset, bytes);
    if (!file.has_tail(*file.descriptor)) {
      return turn_to_copy() ? std::nullopt : std::optional<std::size_t>(0);
    }
    if (count > 0) {
      file.advance({bytes.data(), count});
      return count;
    }
    if (is_superseded() && Clock::now() > std::max(file.active, files_[1].active) + file.grace) {
      return 0;
    }
    std::this_thread::sleep_for(pause);
    return std::nullopt;
  }

  /// Whether newer lines wait in another file.
  [[nodiscard]] bool is_superseded() const {
    return files_.size() > 2 || (files_.size() == 2 && files_[1].status().st_size > 0);
  }

  /// After the end of one file: whether there is another.
  bool next_file() {
    if (follows_) {
      files_.pop_front();
    }
    return follows_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds pause{10};

  struct File {
    std::shared_ptr<const Descriptor> descriptor;
    std::size_t offset = 0;
    /// The last bytes read. If they are no longer there, the file was truncated.
    std::string tail;
    Clock::time_point active = Clock::now();
    /// How long a writer may still add to it once it is renamed.
    std::chrono::milliseconds grace{1000};

    File(int number, const std::string& name)
        : descriptor(std::make_shared<Descriptor>(number, name)) {}

    [[nodiscard]] struct stat status() const {
      struct stat found{};
      ::fstat(descriptor->number(), &found);
      return found;
    }
    [[nodiscard]] bool has_tail(const Descriptor& where) const {
      std::string found(tail.size(), '\0');
      return where.read_at(offset - tail.size(), found) == tail.size() && found == tail;
    }
    void advance(std::string_view bytes) {
      constexpr std::size_t most = 256;
      offset += bytes.size();
      tail += bytes.substr(bytes.size() - std::min(bytes.size(), most));
      tail.erase(0, tail.size() - std::min(tail.size(), most));
      active = Clock::now();
    }
  };

  static int open(const std::string& path) {
    return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  }

  /// It is opened at once, since it may soon be renamed too.
  void notice_new_file() {
    struct stat named{};
    const struct stat held = files_.back().status();
    if (::stat(path_.c_str(), &named) == 0 && S_ISREG(named.st_mode) &&
        (named.st_ino != held.st_ino || named.st_dev != held.st_dev)) {
      if (const int number = open(path_); number >= 0) {
        files_.emplace_back(number, name_);
      }
    }
  }

  /// The file was truncated, so it is to be read afresh. If it was first copied to a name such as
  /// "app.log.1", the lines that were not yet read are taken from there.
  bool turn_to_copy() {
    namespace fs = std::filesystem;
    File& file = files_.front();
    File afresh = file;
    afresh.offset = 0;
    afresh.tail.clear();
    std::error_code ignored;
    const fs::path path = fs::absolute(path_, ignored);
    std::optional<fs::directory_entry> newest;
    for (const auto& entry : fs::directory_iterator(path.parent_path(), ignored)) {
      if (entry.path().filename().string().starts_with(path.stem().string()) &&
          entry.is_regular_file(ignored) && ::access(entry.path().c_str(), R_OK) == 0 &&
          (!newest || entry.last_write_time(ignored) > newest->last_write_time(ignored))) {
        if (const File copy(open(entry.path()), name_); file.has_tail(*copy.descriptor)) {
          newest = entry;
          file.descriptor = copy.descriptor;
          file.grace = {};
        }
      }
    }
    files_.insert(files_.begin() + 1, std::move(afresh));
    return newest.has_value();
  }

  std::string path_;
  std::string name_;
  /// The one being read, and then those that have taken its name since.
  std::deque<File> files_;
  bool follows_ = false;
};

}  // namespace langspan::io::detail
