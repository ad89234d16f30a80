#pragma once

// Alarms on interleaved cases, as their events arrive.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/language.hpp>

namespace langspan::io {

/// An event of a case. `line` is only handed back in an alarm.
struct Arrival {
  std::string_view case_id{};
  std::string_view event{};
  std::uint64_t line = 0;
};

struct Alarm {
  std::string case_id;
  /// As given with the case's last event.
  std::uint64_t line = 0;
  /// Of the case so far, or of its first thousand events and its last.
  double score = 0;
  std::vector<Rejection> broken{};
};

struct WatchTotals {
  std::uint64_t events = 0;
  std::uint64_t cases = 0;
  /// Cases that were closed and found complete.
  std::uint64_t accepted = 0;
  std::uint64_t alarms = 0;
  /// Rows that could not be read.
  std::uint64_t skipped = 0;

  [[nodiscard]] std::uint64_t pending() const { return cases - accepted - alarms; }
};

/// Raises at most one alarm for a case: at the event that dooms it, or when it is closed while
/// incomplete. It serves one thread, and refers to the language.
class Watcher {
 public:
  Watcher(const Language& language, std::function<void(const Alarm&)> raise)
      : language_(&language), monitor_(language.monitor()), raise_(std::move(raise)) {}

  [[nodiscard]] const WatchTotals& totals() const { return totals_; }

  /// `time` is on any clock that `close_idle` uses too.
  void add(std::string_view case_id, std::string_view event, double time = 0,
           std::uint64_t line = 0) {
    advance(open(names_.intern(case_id)), {.event = event, .line = line}, time);
  }

  /// The same for a few dozen events. Each step is taken for all before the next, so that their
  /// cache misses overlap.
  void add_all(std::span<const Arrival> arrivals, double time = 0) {
    batch_.resize(arrivals.size());
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
      batch_[i] = names_.intern(arrivals[i].case_id);
    }
    for (std::uint32_t& id : batch_) {
      id = open(id);
    }
    for (const std::uint32_t id : batch_) {
      __builtin_prefetch(cases_[id].events.data() + cases_[id].events.size());
      __builtin_prefetch(&cases_[id].settled);
    }
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
      advance(batch_[i], arrivals[i], time);
    }
  }

  /// Closes and forgets the cases whose last event was at that time or earlier.
  void close_idle(double since) {
    for (Monitor::Case id = 0; id < cases_.size(); ++id) {
      Case& state = cases_[id];
      if (state.name == none || state.time > since) {
        continue;
      }
      if (!state.settled) {
        settle(state, is_monitored(state) ? monitor_->broken(id, true)
                                          : language_->violations(text_of(state)));
      }
      by_name_[std::exchange(state.name, none)] = none;
      unused_.push_back(id);
    }
    if (names_.size() > 2 * (cases_.size() - unused_.size())) {
      forget_closed_names();
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  /// A monitor needs no events, but the score does.
  static constexpr std::size_t most_kept = 1000;

  struct Case {
    Word events;
    std::uint64_t length = 0;
    std::uint64_t line = 0;
    double time = 0;
    std::uint32_t name = none;
    /// Its further events are ignored.
    bool settled = false;
    bool has_unseen = false;
  };

  /// Without a monitor each question reads the whole case, so a long case is asked about less
  /// often.
  static bool is_due(std::uint64_t length) {
    return length < 256 || length % std::bit_floor(length / 32) == 0;
  }

  [[nodiscard]] Text text_of(const Case& state) const { return {state.events, events_}; }

  /// A monitor knows only the language's own symbols.
  [[nodiscard]] bool is_monitored(const Case& state) const { return monitor_ && !state.has_unseen; }

  void advance(Monitor::Case id, const Arrival& arrival, double time) {
    ++totals_.events;
    Case& state = cases_[id];
    state.time = time;
    state.line = arrival.line;
    if (state.settled) {
      return;
    }
    ++state.length;
    if (is_monitored(state) && state.events.size() > most_kept) {
      state.events.pop_back();
    }
    Symbol symbol = language_->alphabet().find(arrival.event);
    const bool unseen = symbol == no_symbol;
    if (unseen) {
      symbol = events_.intern(arrival.event);
      unfamiliar_ += std::exchange(state.has_unseen, true) ? 0 : 1;
    }
    state.events.push_back(symbol);
    if (unseen && state.events.size() < state.length) {  // too little is kept to place it
      settle(state, {Rejection::unknown_symbol(arrival.event, state.length - 1)});
    } else if (is_monitored(state)) {
      if (!monitor_->advance(id, symbol)) {
        settle(state, monitor_->broken(id, false));
      }
    } else if (unseen || is_due(state.length)) {
      if (auto reason = language_->dead_end(text_of(state))) {
        settle(state, {std::move(*reason)});
      }
    }
  }

  Monitor::Case open(std::uint32_t name) {
    if (name == by_name_.size()) {
      by_name_.push_back(none);
    }
    if (by_name_[name] == none) {
      if (unused_.empty()) {
        unused_.push_back(static_cast<Monitor::Case>(cases_.size()));
        cases_.emplace_back();
      }
      by_name_[name] = unused_.back();
      unused_.pop_back();
      Case& state = cases_[by_name_[name]];
      state.events.clear();
      state.events.reserve(16);
      state.length = 0;
      state.name = name;
      state.settled = false;
      ++totals_.cases;
      if (monitor_) {
        monitor_->start(by_name_[name]);
      }
    }
    return by_name_[name];
  }

  void settle(Case& state, std::vector<Rejection> broken) {
    state.settled = true;
    ++(broken.empty() ? totals_.accepted : totals_.alarms);
    if (!broken.empty()) {
      raise_({.case_id = {names_[state.name].data(), names_[state.name].size()},
              .line = state.line,
              .score = language_->strangeness(text_of(state)),
              .broken = std::move(broken)});
    }
    unfamiliar_ -= std::exchange(state.has_unseen, false) ? 1 : 0;
    if (unfamiliar_ == 0 && events_.size() > 2 * language_->alphabet().size() + most_kept) {
      events_ = language_->alphabet();
    }
  }

  void forget_closed_names() {
    Interner<char> kept;
    by_name_.clear();
    for (Monitor::Case id = 0; id < cases_.size(); ++id) {
      if (cases_[id].name != none) {
        cases_[id].name = kept.intern(names_[cases_[id].name]);
        by_name_.push_back(id);
      }
    }
    names_ = std::move(kept);
  }

  const Language* language_;
  std::unique_ptr<Monitor> monitor_;
  std::function<void(const Alarm&)> raise_;
  /// The language's alphabet, then the unseen events of cases that are not settled, and how many
  /// such cases there are.
  Alphabet events_ = language_->alphabet();
  std::size_t unfamiliar_ = 0;
  Interner<char> names_;
  std::vector<Monitor::Case> by_name_;
  std::vector<Case> cases_;
  std::vector<Monitor::Case> unused_;
  std::vector<std::uint32_t> batch_;
  WatchTotals totals_;
};

}  // namespace langspan::io
