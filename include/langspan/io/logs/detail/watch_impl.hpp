#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <langspan/io/detail/formats/event_rows.hpp>
#include <langspan/io/detail/settings_choice.hpp>
#include <langspan/io/logs/detail/follower.hpp>
#include <langspan/io/logs/detail/log_reader.hpp>
#include <langspan/io/logs/watch.hpp>
#include <langspan/io/verdict_rows.hpp>

namespace langspan::io {
namespace detail {

/// The lines of a raw log as events, one at a time and in bounded memory.
class LogEvents {
 public:
  LogEvents(const LogSettings& log, const InputSettings& settings)
      : case_of(log, settings), event_names_(template_names(log.templates)), index_(log.templates) {
    if (event_names_.empty()) {
      throw InputError("the model was not learned from a raw log, so it has no templates");
    }
  }

  CaseFinder case_of;

  /// Valid until the next call.
  std::string_view event_of(std::string_view line) {
    constexpr std::size_t most_remembered = 20'000;
    if (known_.size() == most_remembered) {
      masked_ = {};
      known_.clear();
    }
    const std::string_view text = mask_(line);
    const std::uint32_t id = masked_.intern(text);
    if (id == known_.size()) {
      known_.push_back(index_.find(Shape::of_line(text)));
    }
    return known_[id] == no_symbol ? unknown_ = unknown_line(line) : event_names_[known_[id]];
  }

 private:
  std::vector<std::string> event_names_;
  TemplateIndex index_;
  Masker mask_;
  Interner<char> masked_;
  Word known_;
  std::string unknown_;
};

class Watch {
 public:
  Watch(const SavedModel& saved, const std::string& path,
        const std::function<void(std::string_view)>& write, const WatchOptions& options)
      : options_(&options),
        names_(&saved.names),
        file_(InputFile(path).name()),
        settings_(apply_options(saved.input, options.input)),
        follower_(path, file_, !options.finished),
        watcher_(saved.model, [this](const Alarm& alarm) { add_alarm(alarm); }),
        write_(write) {
    if (settings_.log) {
      log_.emplace(*settings_.log, settings_);
    } else {
      table_.emplace(settings_);
    }
  }

  WatchTotals run() {
    try {
      do {
        read_file();
      } while (follower_.next_file());
      require_header();
      if (options_->finished) {
        close_all();
      }
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): this is how a watch ends
    }
    flush();
    WatchTotals totals = watcher_.totals();
    totals.skipped = skipped_;
    return totals;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t most_title_lines = 20;
  static constexpr std::size_t batch_size = 64;

  void read_file() {
    const ByteReader read = [this](std::span<char> bytes) {
      for (;;) {
        tick();
        if (const auto count = follower_.read(bytes)) {
          return *count;
        }
      }
    };
    line_ = 0;
    LineBlocks blocks(read, file_, true);
    for (Block block;;) {
      try {
        if (!blocks.next(block)) {
          return;
        }
      } catch (const LimitError& error) {
        skip(error.what());
        blocks = LineBlocks(read, file_, true, line_ + 1);
        continue;
      }
      if (line_ == 0 && block.view().starts_with("\x1f\x8b")) {
        throw InputError(file_ + ": is compressed; pass it through zcat");
      }
      for (std::string_view rest = block.view(); !rest.empty();) {
        ++line_;
        try {
          take(take_line(rest));
        } catch (const Error& error) {
          skip(place(file_, line_) + ": " + error.what());
        }
        if (line_ == most_title_lines) {
          require_header();
        }
      }
    }
  }

  void require_header() const {
    if (table_ && line_ > 0 && !table_->has_header()) {
      throw InputError(file_ +
                       ": watch needs a table that starts with a header, whose columns the "
                       "model or --case and --event name, or a model of a raw log");
    }
  }

  void take(std::string_view line) {
    if (table_) {
      if (const auto row = table_->feed(line)) {
        add(row->case_id, row->name);
      }
    } else if (log_ && is_clean_line(line)) {
      take(*log_, line);
    } else if (log_) {
      take(*log_, cleaned_line(line));
    }
  }

  void take(LogEvents& log, std::string_view line) {
    if (const auto key = log.case_of(line)) {
      // A line that is a little late stays in the present window.
      if (window_name_.empty() || key->window > window_ || key->window < window_ - 1) {
        close_all();
        window_ = key->window;
        window_name_ = place(file_, line_);
      }
      add(key->id.empty() ? window_name_ : key->id, log.event_of(line));
    }
  }

  void add(std::string_view case_id, std::string_view event) {
    const auto readable = names_->find(event);
    event = readable == names_->end() ? event : readable->second;
    // The views must outlive the line, so the two names are copied.
    const std::size_t size = case_id.size() + event.size();
    if (arrivals_.size() == batch_size || used_ + size > texts_.size()) {
      deliver();
      texts_.resize(std::max(texts_.size(), size));
    }
    const auto keep = [&](std::string_view text) {
      char* const copy = texts_.data() + std::exchange(used_, used_ + text.size());
      return std::string_view(copy, text.copy(copy, text.size()));
    };
    arrivals_.push_back({keep(case_id), keep(event), line_});
  }

  void deliver() {
    watcher_.add_all(arrivals_, now_);
    arrivals_.clear();
    used_ = 0;
  }

  void close_all() {
    deliver();
    watcher_.close_idle(std::numeric_limits<double>::infinity());
  }

  /// Runs between reads.
  void tick() {
    flush();
    if (options_->input.progress.stop.stop_requested()) {
      throw Cancelled();
    }
    // While the watch itself is held up, events may wait unread, so that time does not count.
    constexpr double longest_step = 0.5;
    const Clock::time_point before = std::exchange(last_tick_, Clock::now());
    if (!follower_.is_superseded()) {
      now_ += std::min(std::chrono::duration<double>(last_tick_ - before).count(), longest_step);
    }
    if (options_->timeout && now_ >= next_sweep_) {
      next_sweep_ = now_ + std::clamp(*options_->timeout / 8, 0.01, 1.0);
      watcher_.close_idle(now_ - *options_->timeout);
      flush();
    }
  }

  void add_alarm(const Alarm& alarm) {
    alarms_ += R"({"case": )" + json_string(alarm.case_id);
    alarms_ += R"(, "source": )" + json_string(place(file_, alarm.line));
    alarms_ += json_verdict("reject", alarm.score, alarm.broken);
  }

  void flush() {
    deliver();
    if (!alarms_.empty()) {
      write_(std::exchange(alarms_, {}));
    }
  }

  void skip(const std::string& fault) {
    ++skipped_;
    if (options_->complain) {
      options_->complain(fault);
    }
  }

  const WatchOptions* options_;
  const Names* names_;
  std::string file_;
  InputSettings settings_;
  Follower follower_;
  std::optional<EventRows> table_;
  std::optional<LogEvents> log_;
  Watcher watcher_;
  std::function<void(std::string_view)> write_;
  std::vector<Arrival> arrivals_;
  std::string texts_ = std::string(8192, ' ');
  std::size_t used_ = 0;
  std::string alarms_;
  std::uint64_t line_ = 0;
  std::uint64_t skipped_ = 0;
  std::int64_t window_ = 0;
  std::string window_name_;
  Clock::time_point last_tick_ = Clock::now();
  double now_ = 0;
  double next_sweep_ = 0;
};

}  // namespace detail

LANGSPAN_INLINE WatchTotals watch(const SavedModel& saved, const std::string& path,
                                  const std::function<void(std::string_view)>& write,
                                  const WatchOptions& options) {
  return detail::Watch(saved, path, write, options).run();
}

}  // namespace langspan::io
