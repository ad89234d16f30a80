#pragma once

// A long call runs on a thread of its own, without the GIL. The calling thread waits for it and
// does all that needs Python: signals, progress, messages and the questions to an oracle.

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <pybind11/pybind11.h>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/progress.hpp>

namespace langspan::python {

namespace py = pybind11;

class Job {
 public:
  /// Returns what `work` does. It must not touch Python.
  template <std::invocable Work>
  auto run(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task(std::move(work));
    auto result = task.get_future();
    {
      const std::jthread worker([&] {
        running_here = this;
        task();
        const std::scoped_lock lock(mutex_);
        done_ = true;
        wake_.notify_one();
      });
      while (serve()) {
      }
    }
    watcher_.attr("close")();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    return result.get();
  }

  /// Has the calling thread put a line to the oracle. Any thread of the job may ask.
  bool ask(py::handle oracle, const std::string& line) {
    Question question{.oracle = oracle, .line = line};
    auto answer = question.answer.get_future();
    {
      const std::scoped_lock lock(mutex_);
      questions_.push_back(std::move(question));
    }
    wake_.notify_one();
    return answer.get();
  }

  /// That of the job that runs on this thread.
  static const Progress& progress() {
    static const Progress unwatched;
    return running_here != nullptr ? running_here->progress_ : unwatched;
  }

  /// Any thread may speak, so a message is passed on by whichever job is served next.
  static void say(std::string_view message) {
    const std::scoped_lock lock(unsaid_mutex);
    unsaid.emplace_back(message);
  }

 private:
  struct Question {
    py::handle oracle;
    std::string line;
    std::promise<bool> answer{};
  };

  struct Stage {
    std::string name;
    std::uint64_t done = 0;
    std::uint64_t total = 0;
  };

  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds pause{50};

  /// Waits for a moment, and does what is due. Returns false once the work has ended.
  bool serve() {
    std::deque<Question> questions;
    Stage stage;
    bool done = false;
    {
      const py::gil_scoped_release release;
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, pause, [&] { return done_ || !questions_.empty(); });
      questions.swap(questions_);
      stage = stage_;
      done = done_;
    }
    unless_failed([&] { report(stage); });
    for (Question& question : questions) {
      unless_failed([&] { question.answer.set_value(py::bool_(question.oracle(question.line))); });
      if (failure_) {
        question.answer.set_exception(std::make_exception_ptr(Cancelled()));
      }
    }
    return !done;
  }

  /// Python's first exception stops the work, and is raised once it has stopped.
  void unless_failed(const std::function<void()>& call) {
    try {
      if (!failure_) {
        call();
      }
    } catch (...) {
      failure_ = std::current_exception();
      stopper_.request_stop();
    }
  }

  void report(const Stage& stage) {
    if (PyErr_CheckSignals() != 0) {
      throw py::error_already_set();
    }
    for (const std::string& message : take_messages()) {
      watcher_.attr("say")(py::bytes(message));
    }
    if (!stage.name.empty() && Clock::now() >= next_report_) {
      next_report_ = Clock::now() + 2 * pause;
      watcher_.attr("update")(stage.name, stage.done, stage.total);
    }
  }

  static std::vector<std::string> take_messages() {
    const std::scoped_lock lock(unsaid_mutex);
    return std::exchange(unsaid, {});
  }

  static inline thread_local Job* running_here = nullptr;
  static inline std::mutex unsaid_mutex;
  static inline std::vector<std::string> unsaid;

  std::mutex mutex_;  // guards the next four
  std::condition_variable wake_;
  std::deque<Question> questions_;
  Stage stage_;
  bool done_ = false;

  py::object watcher_ = py::module_::import("langspan._progress").attr("Watcher")();
  Clock::time_point next_report_ = Clock::now() + 10 * pause;  // quick jobs show nothing
  std::exception_ptr failure_;
  std::stop_source stopper_;
  Progress progress_{.report =
                         [this](std::string_view name, std::uint64_t done, std::uint64_t total) {
                           const std::scoped_lock lock(mutex_);
                           stage_ = {.name = std::string(name), .done = done, .total = total};
                         },
                     .stop = stopper_.get_token()};
};

}  // namespace langspan::python
