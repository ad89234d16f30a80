#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace langspan {

namespace detail {
inline std::atomic<unsigned> requested_threads{0};
inline thread_local bool inside_workers = false;
}  // namespace detail

/// Sets how many threads every algorithm may use; 0, the default, means all cores.
/// No result depends on it.
inline void set_thread_count(unsigned count) { detail::requested_threads = count; }

/// The threads that work started here may use: one, if this is itself a worker.
inline unsigned thread_count() {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  const unsigned requested = detail::requested_threads;
  if (detail::inside_workers) {
    return 1;
  }
  return requested == 0 ? cores : requested;
}

/// Runs `work` on `count` threads, the caller's among them, and rethrows the first exception.
void run_workers(std::size_t count, const std::function<void()>& work);

/// Calls `work(i)` for every i below `count`, in any order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// Blocks until every earlier item of a pipeline is finished. From then on the item has the
/// shared state to itself. Calling it again does nothing.
using WaitForTurn = std::function<void()>;

/// Streams items through all threads. `produce` fills a thread's own reused `Item`, one call at a
/// time, and returns false at the end. `process` runs in parallel until it waits for its turn.
/// The exception that leaves is that of the earliest item.
template <std::default_initializable Item>
void run_pipeline(const std::function<bool(Item&)>& produce,
                  const std::function<void(Item&, const WaitForTurn&)>& process) {
  struct Abandoned {};
  std::mutex producing;
  std::size_t produced = 0;
  bool exhausted = false;
  std::mutex turns;
  std::condition_variable turn_passed;
  std::size_t finished = 0;
  std::exception_ptr failure;

  run_workers(thread_count(), [&] {
    Item item;
    std::size_t ticket = 0;
    const auto reach_turn = [&] {
      std::unique_lock lock(turns);
      turn_passed.wait(lock, [&] { return finished == ticket || failure; });
      return !failure;
    };
    const WaitForTurn wait_for_turn = [&] {
      if (!reach_turn()) {
        throw Abandoned{};
      }
    };
    for (std::exception_ptr error; !error;) {
      try {
        {
          const std::scoped_lock lock(producing);
          if (std::exchange(exhausted, true)) {  // stays set if `produce` throws
            return;
          }
          ticket = produced++;
          if (!produce(item)) {
            return;
          }
          exhausted = false;
        }
        process(item, wait_for_turn);
      } catch (...) {
        error = std::current_exception();
      }
      if (!reach_turn()) {
        return;
      }
      const std::scoped_lock lock(turns);
      failure = error;
      ++finished;
      turn_passed.notify_all();
    }
  });
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/threads_impl.hpp>
#endif
