#pragma once

// A `Watcher` on a pipe or a growing file.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <langspan/core/config.hpp>
#include <langspan/io/logs/watcher.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

struct WatchOptions {
  /// A case is closed when no event of it has arrived for so many seconds. By default none is.
  std::optional<double> timeout{};
  /// The input is complete: a file is not followed, and at the end every case is closed.
  bool finished = false;
  /// Other columns or another pattern than the model's, and how to stop.
  InputOptions input{};
  /// Is told the place and the fault of each row that is skipped.
  std::function<void(const std::string&)> complain{};
};

/// Reads a table or a raw log until a pipe ends or a stop is requested, and passes `write` a line
/// of JSON for each alarm. A file is read from its start, and followed through rotations.
LANGSPAN_INLINE WatchTotals watch(const SavedModel& saved, const std::string& path,
                                  const std::function<void(std::string_view)>& write,
                                  const WatchOptions& options = {});

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/logs/detail/watch_impl.hpp>
#endif
