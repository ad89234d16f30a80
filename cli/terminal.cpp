// Messages, progress, Ctrl-C and the exit status.

#include <chrono>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <semaphore.h>
#include <unistd.h>

#include <langspan/io/detail/bytes/descriptor.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::mutex terminal_mutex;
bool progress_is_shown = false;
std::atomic<bool> is_quiet{false};
std::atomic<int> caught_signal{0};
sem_t signal_posted;

void erase_progress() {
  if (std::exchange(progress_is_shown, false)) {
    std::cerr << "\r\x1b[K";
  }
}

void write_line(std::string_view message) {
  const std::scoped_lock lock(terminal_mutex);
  erase_progress();
  std::cerr << std::string(message) + (message.ends_with('\n') ? "" : "\n");
}

void draw_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  const std::scoped_lock lock(terminal_mutex);
  static Clock::time_point next = Clock::now() + 500ms;  // quick jobs show nothing
  if (!is_quiet && Clock::now() >= next) {
    next = Clock::now() + 100ms;
    std::cerr << '\r' + std::string(stage) + ": " + std::to_string(done) +
                     (total > 0 ? " of " + std::to_string(total) : "") + "\x1b[K";
    progress_is_shown = true;
  }
}

/// Stands under `std::cout` while it lives, so that a failed write stops the work at once and with
/// its true cause. It keeps the order with what is written to `stdout`.
class StandardOutput final : public std::streambuf {
 public:
  StandardOutput() : earlier_(std::cout.rdbuf(this)) {
    std::cerr.tie(nullptr);
    std::cout.exceptions(std::ios::badbit);
  }
  StandardOutput(const StandardOutput&) = delete;
  StandardOutput& operator=(const StandardOutput&) = delete;
  ~StandardOutput() override {
    std::cout.exceptions(std::ios::goodbit);
    std::cout.rdbuf(earlier_);
  }

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    const auto size = static_cast<std::size_t>(count);
    if (may_refuse_) {  // stdio would lose the bytes
      sync();
      io::detail::write_all(STDOUT_FILENO, {bytes, size}, "standard output");
    } else if (std::fwrite(bytes, 1, size, stdout) != size) {
      io::detail::throw_system_error("standard output", "write");
    }
    return count;
  }

  int overflow(int byte) override {
    const char one = static_cast<char>(byte);
    xsputn(&one, byte == EOF ? 0 : 1);
    return 0;
  }

  int sync() override {
    if (std::fflush(stdout) != 0) {
      io::detail::throw_system_error("standard output", "write");
    }
    return 0;
  }

 private:
  std::streambuf* earlier_;
  bool may_refuse_ = (static_cast<unsigned>(::fcntl(STDOUT_FILENO, F_GETFL)) & O_NONBLOCK) != 0;
};

/// Dying of the signal, rather than exiting, lets a shell loop stop too.
void die_of_caught_signal() {
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

/// A signal asks the work to stop and clean up. It gets time to save what it has.
std::stop_token stop_on_signals() {
  const std::stop_source source;
  sem_init(&signal_posted, 0, 0);
  std::thread([source] {
    while (sem_wait(&signal_posted) != 0) {
    }
    source.request_stop();
    std::this_thread::sleep_for(5s);
    die_of_caught_signal();
  }).detach();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto handler = [](int caught) {
      caught_signal = caught;
      sem_post(&signal_posted);
    };
    if (std::signal(number, handler) == SIG_IGN) {
      std::signal(number, SIG_IGN);  // as under nohup
    }
  }
  return source.get_token();
}

}  // namespace

const Progress& progress() {
  if (front_end.progress != nullptr) {
    return front_end.progress();
  }
  static const Progress watched{.report = ::isatty(STDERR_FILENO) == 1 ? draw_progress : nullptr,
                                .stop = stop_on_signals()};
  return watched;
}

void say(std::string_view message) {
  if (front_end.say != nullptr) {
    front_end.say(message);
  } else if (!is_quiet) {
    write_line(message);
  }
}

void write_at_once(std::string_view rows) { std::cout << rows << std::flush; }

void set_quiet(bool quiet) { is_quiet = quiet; }

int guarded(const std::function<int()>& body) {
  std::signal(SIGXFSZ, SIG_IGN);  // a write then fails as on a full disk, and is cleaned up
  int status = 2;
  try {
    StandardOutput output;
    const int result = body();
    output.pubsync();
    if (std::ferror(stdout) != 0) {
      throw Error("standard output: cannot write");
    }
    status = result;
  } catch (const std::bad_alloc&) {
    write_line("langspan: out of memory");
  } catch (const std::exception& error) {
    write_line(std::string("langspan: ") + error.what());
  }
  erase_progress();
  if (caught_signal != 0) {
    die_of_caught_signal();
  }
  return status;
}

}  // namespace langspan::cli
