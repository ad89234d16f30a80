#pragma once

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <unistd.h>
#include <utility>

#include <langspan/core/error.hpp>

namespace langspan::io::detail {

[[noreturn]] inline void throw_system_error(const std::string& name, std::string_view action) {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(name + ": cannot " + std::string(action) + ": " + cause);
}

/// Repeats a read or write that was interrupted, or that a non-blocking file was not ready for.
template <std::invocable Call>
std::size_t retry(int file, short event, const std::string& name, Call call) {
  for (;;) {
    if (const ssize_t count = call(); count >= 0) {
      return static_cast<std::size_t>(count);
    }
    if (errno == EAGAIN) {
      pollfd awaited{.fd = file, .events = event, .revents = 0};
      ::poll(&awaited, 1, -1);
    } else if (errno != EINTR) {
      throw_system_error(name, event == POLLIN ? "read" : "write");
    }
  }
}

inline void write_all(int file, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        retry(file, POLLOUT, name, [&] { return ::write(file, bytes.data(), bytes.size()); }));
  }
}

/// An open file whose errors carry its name.
class Descriptor {
 public:
  /// Takes the result of the call that opened the file.
  Descriptor(int number, const std::string& name, std::string_view action = "open")
      : number_(number >= 0 ? number : fail(name, action)), name_(name) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

  /// What is there now, or 0 at the end.
  [[nodiscard]] std::size_t read(std::span<char> bytes) const {
    return retry(number_, POLLIN, name_,
                 [&] { return ::read(number_, bytes.data(), bytes.size()); });
  }

  [[nodiscard]] std::size_t read_at(std::size_t offset, std::span<char> bytes) const {
    return retry(number_, POLLIN, name_, [&] {
      return ::pread(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
  }

  void write(std::string_view bytes) const { write_all(number_, bytes, name_); }

 private:
  static int fail(const std::string& name, std::string_view action) {
    throw_system_error(name, action);
  }

  int number_;
  std::string name_;
};

}  // namespace langspan::io::detail
