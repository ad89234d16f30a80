#pragma once

// Raw logs. `Files` reads them when it is given a `case_pattern` or a `window`.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/chunks.hpp>
#include <langspan/core/config.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io {

/// The kinds of line in some logs.
struct LineTemplates {
  /// In order of first appearance. "<*>" stands for a variable part.
  std::vector<std::string> texts;
  /// For each line, its place in `texts`. A continuation line has that of its event.
  Word of_line;
};

LANGSPAN_INLINE LineTemplates learn_templates(const std::vector<std::string>& paths,
                                              const Progress& progress = {});

namespace detail {

class InputFile;

/// The cases of the logs, held in memory. It completes `settings.log` if that has no templates.
LANGSPAN_INLINE std::shared_ptr<const Source> read_raw_logs(const std::vector<InputFile>& files,
                                                            InputSettings& settings,
                                                            const InputOptions& options);

/// Adds the templates of `more`. Throws if some line would then change its template.
LANGSPAN_INLINE void merge_log_settings(LogSettings& whole, const LogSettings& more);

}  // namespace detail
}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/logs/detail/raw_log_impl.hpp>
#endif
