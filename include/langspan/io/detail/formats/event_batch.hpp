#pragma once

// What the readers of tables and XES logs make of a piece of a file, on any thread.

#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/times.hpp>

namespace langspan::io::detail {

/// Events in file order, in runs that each belong to one case.
struct EventBatch {
  /// A part of `texts`.
  struct Slice {
    std::size_t start = 0;
    std::size_t size = 0;
  };
  struct Run {
    /// If empty, the case is named by its place.
    Slice id;
    std::size_t line = 0;
    std::size_t events = 0;
    /// Of the id, if other runs may continue the case.
    std::uint64_t hash = 0;
  };
  struct Time {
    TimeReadings readings;
    /// Only if a message may quote it: if it is in doubt, or unlike the time before it.
    Slice text;
    std::size_t line = 0;
  };

  std::vector<Run> runs;
  Word events;
  /// Equally many for each event.
  std::vector<Time> times;
  std::string texts;

  [[nodiscard]] std::string_view operator[](Slice slice) const {
    return {texts.data() + slice.start, slice.size};
  }
  Slice keep(std::string_view text) {
    texts += text;
    return {.start = texts.size() - text.size(), .size = text.size()};
  }
  /// Whether the last run has that id, which is not empty.
  [[nodiscard]] bool ends_with_case(std::string_view id) const {
    if (runs.empty()) {
      return false;
    }
    const std::string_view last = (*this)[runs.back().id];
    return last.ends_with(id.back()) && last == id;  // most ids differ at the end
  }
  /// Starts a run of a case that may have others.
  void start_run(std::string_view id) {
    Run& run = runs.emplace_back();
    run.id = keep(id);
    if (id.size() < sizeof run.hash) {
      run.hash = hash_sequence(std::span(id));
      return;
    }
    for (std::size_t at = 0; at < id.size(); at += sizeof run.hash) {
      run.hash = mix(run.hash + word_at(id, at));
    }
  }
  void clear() {
    runs.clear();
    events.clear();
    times.clear();
    texts.clear();
  }
};

/// A name with composed accents, trimmed, and with one space for each run of whitespace.
class NameCleaner {
 public:
  /// Valid until the next call.
  std::string_view operator()(std::string_view raw) {
    const auto is_odd = [](char byte) { return static_cast<signed char>(byte) <= ' '; };
    const bool clean = std::ranges::none_of(raw, is_odd) || has_single_spaces(raw);
    return clean ? raw : squeezed(normalized(raw, Spaces::unify, composed_), squeezed_);
  }

 private:
  static bool has_single_spaces(std::string_view raw) {
    bool single = !raw.ends_with(' ');
    char before = ' ';
    for (const char byte : raw) {
      single = single && static_cast<signed char>(byte) >= (before == ' ' ? '!' : ' ');
      before = byte;
    }
    return single;
  }

  std::string composed_;
  std::string squeezed_;
};

/// The name of an event, which `transition` joins unless it is what a model takes for granted.
inline std::string event_name(std::string_view activity, std::string_view transition,
                              const InputSettings& settings) {
  const bool unusual = !settings.transition.empty() && transition != settings.transition;
  return !transition.empty() && (settings.lifecycle || unusual)
             ? std::string(activity).append("+").append(transition)
             : std::string(activity);
}

/// Numbers the pairs of activity and lifecycle transition, for all threads.
class EventKinds {
 public:
  /// The transition is empty where the log has no such notion.
  Symbol number(std::string_view activity, std::string_view transition) {
    const std::scoped_lock lock(mutex_);
    return kinds_.intern(std::string(activity).append("\t").append(transition));
  }

  /// A number may also be given out for a piece that is then read again, in another way.
  void mark_used(Symbol kind) {
    if (kind >= used_.size()) {
      used_.resize(kind + std::size_t{1});
    }
    used_[kind] = 1;
  }

  /// Notes in the settings which transitions the examples have.
  void learn_lifecycle(InputSettings& settings) const {
    std::set<std::string_view> transitions;
    for (Symbol kind = 0; kind < used_.size(); ++kind) {
      if (used_[kind] != 0 && !parts(kind).second.empty()) {
        transitions.insert(parts(kind).second);
      }
    }
    settings.lifecycle = transitions.size() > 1;
    settings.transition = transitions.size() == 1 ? *transitions.begin() : "";
  }

  [[nodiscard]] std::vector<std::string> names(const InputSettings& settings) const {
    std::vector<std::string> all;
    all.reserve(kinds_.size());
    for (Symbol kind = 0; kind < kinds_.size(); ++kind) {
      all.push_back(event_name(parts(kind).first, parts(kind).second, settings));
    }
    return all;
  }

 private:
  [[nodiscard]] std::pair<std::string_view, std::string_view> parts(Symbol kind) const {
    const std::string_view both = kinds_.name(kind);
    const std::size_t tab = both.find('\t');
    return {both.substr(0, tab), both.substr(tab + 1)};
  }

  std::mutex mutex_;
  Alphabet kinds_;
  std::vector<std::uint8_t> used_;
};

/// Reads an event's time cells. Neighbours that make one time, such as a date and a clock, are
/// joined; each later time orders the events that the earlier ones leave equal.
class TimeCells {
 public:
  /// How many cells make each time. The first event decides.
  std::vector<std::size_t> groups;

  explicit TimeCells(const std::string& format) : format_(format), first_(format) {}

  void read(std::span<const std::string_view> cells, std::size_t line, EventBatch& batch) {
    if (groups.empty()) {
      choose_groups(cells);
    }
    TimeReader* reader = &first_;
    for (const std::size_t count : groups) {
      const std::string_view text = joined(cells.first(count));
      EventBatch::Time& time = batch.times.emplace_back();
      reader->read(text, time.readings);
      time.line = line;
      if (batch.times.size() <= groups.size() || !time.readings.agree(time.readings.ways) ||
          !time.readings.is_like(batch.times[batch.times.size() - 1 - groups.size()].readings)) {
        time.text = batch.keep(text);
      }
      if (time.readings.ways == 0) {
        throw InputError("the time " + quote(trimmed(text)) + " cannot be read" +
                         (format_.empty() || reader != &first_
                              ? "; say how it is written with --time-format, as in '%d.%m.%Y %H:%M'"
                              : " as " + quote(format_) + "; see --time-format"));
      }
      cells = cells.subspan(count);
      reader = &later_;
    }
  }

 private:
  std::string_view joined(std::span<const std::string_view> cells) {
    if (cells.size() == 1) {
      return cells.front();
    }
    joined_.clear();
    for (const std::string_view cell : cells) {
      joined_.append(joined_.empty() ? "" : " ").append(trimmed(cell));
    }
    return joined_;
  }

  void choose_groups(std::span<const std::string_view> cells) {
    const auto is_number = [](std::string_view cell) {
      return std::ranges::all_of(trimmed(cell), is_digit);
    };
    const bool numbers = format_.empty() && std::ranges::all_of(cells, is_number);
    for (TimeReader* reader = &first_; !cells.empty(); reader = &later_) {
      std::size_t count = numbers ? 1 : cells.size();
      while (count > 1 && reader->read(joined(cells.first(count))).ways == 0) {
        --count;
      }
      groups.push_back(count);
      cells = cells.subspan(count);
    }
  }

  std::string format_;
  TimeReader first_;
  TimeReader later_;
  std::string joined_;
};

}  // namespace langspan::io::detail
