#pragma once

// Runs of events, as bytes, to cases in order of time.

#include <algorithm>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/cases.hpp>
#include <langspan/io/detail/formats/time_column.hpp>
#include <langspan/io/logs/cut_short.hpp>

namespace langspan::io {

inline constexpr Limit case_limit{.what = "events in one case",
                                  .most = std::uint64_t{32} << 20U,
                                  .advice = "choose another column with --case"};

namespace detail {

struct GroupingRules {
  /// Whether runs with the same id make one case, as in a table.
  bool join_runs = true;
  /// Otherwise the times serve only to tell which cases are open.
  bool sort = true;
  bool drop_open = false;
  /// Of the events and of the cases, so many bytes stay in memory.
  std::size_t memory = std::size_t{48} << 20U;
};

// Most stamps are seconds and nanoseconds, which take half the room.

inline constexpr std::int64_t nanosecond = fraction_of("000000001");
inline constexpr std::size_t longest_stamp = sizeof(std::uint32_t) + sizeof(Stamp);

inline void put_stamp(char*& out, const Stamp& stamp) {
  const auto [whole, fraction] = stamp.instant;
  if (stamp.doubt == 0 && fraction >= 0 && fraction % nanosecond == 0) {
    put_value(out, static_cast<std::uint32_t>(fraction / nanosecond));
    put_value(out, whole);
  } else {
    put_value(out, UINT32_MAX);
    put_value(out, whole);
    put_value(out, fraction);
    put_value(out, stamp.doubt);
  }
}

inline Stamp take_stamp(std::string_view& bytes) {
  const auto nanoseconds = take_value<std::uint32_t>(bytes);
  const auto whole = take_value<std::int64_t>(bytes);
  if (nanoseconds != UINT32_MAX) {
    return {{whole, nanoseconds * nanosecond}};
  }
  const auto fraction = take_value<std::int64_t>(bytes);
  return {{whole, fraction}, take_value<std::uint64_t>(bytes)};
}

/// The cases of one bucket.
class BucketSorter {
 public:
  BucketSorter(std::span<const TimeColumn> columns, const GroupingRules& rules)
      : columns_(columns), rules_(rules) {}

  /// For each case, if the rules ask, its first row and its times.
  std::vector<std::pair<std::uint64_t, CaseTimes>> spans;

  /// From runs to cases, both as bytes.
  std::string sort(std::string_view runs) {
    events_.reserve(runs.size() / (2 * sizeof(CaseHead)));
    while (!runs.empty()) {
      take_run(runs);
    }
    std::vector<std::size_t> next(cases_.size() + 1);
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      next[i + 1] = next[i] + cases_[i].head.events;
    }
    std::vector<Event> order(events_.size());
    for (const Event& event : events_) {
      order[next[event.case_number]++] = event;
    }
    std::string bytes;
    std::span<Event> rest = order;
    for (const Case& found : cases_) {
      write(found, rest.first(found.head.events), bytes);
      rest = rest.subspan(found.head.events);
    }
    return bytes;
  }

 private:
  struct Case {
    CaseHead head;
    std::string_view id;
  };
  struct Event {
    /// Its first time, or else its row.
    Instant time;
    std::uint32_t index = 0;
    std::uint32_t case_number = 0;
    Symbol kind = 0;
  };

  void take_run(std::string_view& runs) {
    const auto head = take_value<CaseHead>(runs);
    const std::string_view id = runs.substr(0, head.id_size);
    runs.remove_prefix(id.size());
    const auto number = rules_.join_runs ? ids_.intern(id) : static_cast<Symbol>(cases_.size());
    if (number == cases_.size()) {
      cases_.push_back({.head = {.row = head.row, .id_size = head.id_size}, .id = id});
    }
    cases_[number].head.events += head.events;
    if (cases_[number].head.events > case_limit.most) {
      require_at("case " + as_cell(id), case_limit, cases_[number].head.events);
    }
    for (std::uint32_t i = 0; i < head.events; ++i) {
      Event& event = events_.emplace_back();
      event.time.whole = static_cast<std::int64_t>(head.row + i);
      event.index = static_cast<std::uint32_t>(events_.size() - 1);
      event.case_number = number;
      event.kind = take_value<Symbol>(runs);
      for (const TimeColumn& column : columns_) {
        const Instant time = column.settle(take_stamp(runs));
        (&column == columns_.data() ? event.time : later_times_.emplace_back()) = time;
      }
    }
  }

  [[gnu::noinline]] [[nodiscard]] bool wins_tie(const Event& a, const Event& b) const {
    const std::size_t count = columns_.size() - 1;
    const auto later = [&](const Event& event) {
      return std::span(later_times_).subspan(event.index * count, count);
    };
    return std::ranges::equal(later(a), later(b))
               ? a.index < b.index
               : std::ranges::lexicographical_compare(later(a), later(b));
  }

  void write(const Case& found, std::span<Event> events, std::string& bytes) {
    const auto before = [this](const Event& a, const Event& b) {
      return a.time == b.time ? wins_tie(a, b) : a.time < b.time;
    };
    if (rules_.sort && !columns_.empty() && !std::ranges::is_sorted(events, before)) {
      std::ranges::sort(events, before);
    }
    kinds_.resize(events.size());
    std::ranges::transform(events, kinds_.begin(), &Event::kind);
    bytes.append(bytes_of(found.head)).append(found.id).append(bytes_of(WordView(kinds_)));
    if (rules_.drop_open && !events.empty()) {
      CaseTimes times{.last = events.front().time.seconds()};
      for (const Event& event : events) {
        times.add(event.time.seconds());
      }
      spans.emplace_back(found.head.row, times);
    }
  }

  std::span<const TimeColumn> columns_;
  GroupingRules rules_;
  Interner<char> ids_;
  std::vector<Case> cases_;
  std::vector<Event> events_;
  std::vector<Instant> later_times_;
  Word kinds_;
};

}  // namespace detail
}  // namespace langspan::io
