#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <memory>
#include <optional>
#include <poll.h>
#include <spawn.h>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/distributional/oracle.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>

namespace langspan::io::detail {

/// Ends a wait when the time is up or the caller asks to stop.
class Deadline {
 public:
  Deadline(Seconds timeout, std::stop_token stop) : timeout_(timeout), stop_(std::move(stop)) {}

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  [[nodiscard]] bool passed() const {
    Progress{.stop = stop_}.step("", 0);
    return elapsed() > timeout_;
  }

 private:
  Seconds timeout_;
  std::stop_token stop_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A child with pipes for its input and output. It leads a process group, which ends with this
/// object, so what it starts is not left behind either.
class Process {
 public:
  Process(std::vector<std::string> arguments, bool show_errors) {
    const auto name = "the oracle " + quote(arguments.front());
    std::unique_ptr<Descriptor> child_output;
    open_pipe(child_input_, input_, name);
    open_pipe(output_, child_output, name);
    ::fcntl(input_->number(), F_SETFL, O_NONBLOCK);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, child_input_->number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, child_output->number(), STDOUT_FILENO);
    if (!show_errors) {
      posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    // The child must not inherit the signals that this process ignores or blocks.
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    // While SIGCHLD is ignored, how a child ended cannot be known.
    if (struct sigaction action{};
        ::sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
      std::signal(SIGCHLD, SIG_DFL);
    }
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](auto& text) { return text.data(); });
    const int error =
        ::posix_spawnp(&id_, pointers[0], &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
      throw OracleError("cannot run " + name + ": " + std::generic_category().message(error));
    }
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  ~Process() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // in case it left its group
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  void close_input() { input_.reset(); }

  /// Waits a moment to write the front of `unsent` or to read onto `received`. Returns false once
  /// the child's output has ended.
  bool exchange(std::string_view& unsent, std::string& received, int milliseconds = 20) {
    if (!unsent.empty()) {
      const ssize_t count = ::write(input_->number(), unsent.data(), unsent.size());
      unsent.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    std::array<pollfd, 2> ready{
        {{output_->number(), POLLIN, 0}, {unsent.empty() ? -1 : input_->number(), POLLOUT, 0}}};
    if (::poll(ready.data(), ready.size(), milliseconds) <= 0 || ready[0].revents == 0) {
      return true;
    }
    std::array<char, 4096> bytes{};
    const std::size_t count = output_->read(bytes);
    received.append(bytes.data(), count);
    has_answered_ = has_answered_ || count > 0;
    return count > 0;
  }

  [[nodiscard]] bool has_answered() const { return has_answered_; }

  /// How it ended, if it has. It is reaped only later, so that its id stays ours.
  [[nodiscard]] std::optional<siginfo_t> ending() const {
    siginfo_t info{};
    if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      throw_system_error("the oracle", "wait");
    }
    return info.si_pid == 0 ? std::nullopt : std::optional(info);
  }

  /// Discards its output until it ends or the deadline passes.
  std::optional<siginfo_t> wait(const Deadline& deadline) {
    std::string_view nothing;
    for (std::string discarded; !ending() && !deadline.passed(); discarded.clear()) {
      if (!exchange(nothing, discarded, 5)) {
        std::this_thread::sleep_for(std::min(deadline.elapsed() / 50, Seconds(0.01)));
      }
    }
    return ending();
  }

 private:
  static void open_pipe(std::unique_ptr<Descriptor>& reading, std::unique_ptr<Descriptor>& writing,
                        const std::string& name) {
    std::array<int, 2> ends{-1, -1};
    reading = std::make_unique<Descriptor>(::pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1,
                                           name, "make a pipe");
    writing = std::make_unique<Descriptor>(ends[1], name);
  }

  /// Kept open, so that writing to a child that has died raises no SIGPIPE.
  std::unique_ptr<Descriptor> child_input_;
  std::unique_ptr<Descriptor> input_;
  std::unique_ptr<Descriptor> output_;
  pid_t id_ = 0;
  bool has_answered_ = false;
};

}  // namespace langspan::io::detail
