#pragma once

#include <atomic>
#include <concepts>
#include <memory>
#include <mutex>

namespace langspan {

/// A value that the first thread to need it builds. It never moves, so others may refer to it.
template <std::destructible T>
class Lazy {
 public:
  /// If `make` throws, the next call tries again.
  template <std::invocable Make>
  const T& get(Make make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!value_) {
        value_ = make();
        ready_.store(true, std::memory_order_release);
      }
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_{false};
  mutable std::unique_ptr<const T> value_;
};

}  // namespace langspan
