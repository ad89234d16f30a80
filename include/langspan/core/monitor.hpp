#pragma once

#include <cstdint>
#include <vector>

#include <langspan/core/rejection.hpp>

namespace langspan {

/// Follows many unfinished strings, a symbol at a time. The caller numbers them from 0 up, and
/// reuses the numbers. It serves one thread, and refers to its language.
class Monitor {
 public:
  using Case = std::uint32_t;

  Monitor() = default;
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  virtual ~Monitor() = default;

  /// Makes the case the empty string.
  virtual void start(Case id) = 0;

  /// Appends a symbol of the language's alphabet. False if no accepted string starts so; the case
  /// may then be asked what is `broken`, but not be advanced.
  virtual bool advance(Case id, Symbol symbol) = 0;

  /// The rules that the case has broken for good, and if it is `finished`, also those that it
  /// breaks by ending here.
  [[nodiscard]] virtual std::vector<Rejection> broken(Case id, bool finished) const = 0;
};

}  // namespace langspan
