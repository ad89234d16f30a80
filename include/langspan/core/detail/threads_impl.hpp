#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/threads.hpp>

namespace langspan {

LANGSPAN_INLINE void run_workers(std::size_t count, const std::function<void()>& work) {
  if (count <= 1) {
    work();
    return;
  }
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&] {
    const bool outer = std::exchange(detail::inside_workers, true);
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failure = failure ? failure : std::current_exception();
    }
    detail::inside_workers = outer;
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < count) {
      others.emplace_back(guarded);
    }
    guarded();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

LANGSPAN_INLINE void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  run_workers(std::min<std::size_t>(count, thread_count()), [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        work(i);
      }
    } catch (...) {
      next = count;
      throw;
    }
  });
}

}  // namespace langspan
