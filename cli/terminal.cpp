// Messages, progress, Ctrl-C and the exit status.

#include <chrono>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <semaphore.h>
#include <unistd.h>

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

/// Dying of the signal, rather than exiting, lets a shell loop stop too.
void die_of_caught_signal() {
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

/// A signal asks the work to stop and clean up. Work that does not notice gets a second.
std::stop_token stop_on_signals() {
  const std::stop_source source;
  sem_init(&signal_posted, 0, 0);
  std::thread([source] {
    while (sem_wait(&signal_posted) != 0) {
    }
    source.request_stop();
    std::this_thread::sleep_for(1s);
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
  static const Progress watched{.report = ::isatty(STDERR_FILENO) == 1 ? draw_progress : nullptr,
                                .stop = stop_on_signals()};
  return watched;
}

void say(std::string_view message) {
  if (!is_quiet) {
    write_line(message);
  }
}

void set_quiet(bool quiet) { is_quiet = quiet; }

int guarded(const std::function<int()>& body) {
  std::signal(SIGXFSZ, SIG_IGN);  // a write then fails as on a full disk, and is cleaned up
  int status = 2;
  try {
    const int result = body();
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Error("standard output: cannot write: " + std::generic_category().message(errno));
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
