#pragma once

// Events to cases, for logs of any size. The events are dealt into buckets by a hash of their case,
// each bucket is sorted on its own, and the buckets' cases are merged into the order of the input.

#include <algorithm>
#include <numeric>
#include <queue>
#include <string>
#include <vector>

#include <langspan/core/threads.hpp>
#include <langspan/io/formats/cases.hpp>
#include <langspan/io/formats/event_batch.hpp>
#include <langspan/io/formats/time_column.hpp>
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

/// The cases of one bucket.
class BucketSorter {
 public:
  BucketSorter(std::span<const TimeColumn> columns, const GroupingRules& rules)
      : columns_(columns), rules_(rules) {}

  /// For each case, if the rules ask, its first row and its times.
  std::vector<std::pair<std::uint64_t, CaseTimes>> spans;

  /// From runs to cases, both as bytes.
  std::string sort(std::string_view runs) {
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
    if ((cases_[number].head.events += head.events) > case_limit.most) {
      require_at("case " + as_cell(id), case_limit, cases_[number].head.events);
    }
    for (std::uint32_t i = 0; i < head.events; ++i) {
      Event event{.time = {static_cast<std::int64_t>(head.row + i)},
                  .index = static_cast<std::uint32_t>(events_.size()),
                  .case_number = number,
                  .kind = take_value<Symbol>(runs)};
      for (const TimeColumn& column : columns_) {
        const Instant time = column.settle(take_value<Stamp>(runs));
        (&column == columns_.data() ? event.time : later_times_.emplace_back()) = time;
      }
      events_.push_back(event);
    }
  }

  [[nodiscard]] bool is_before(const Event& a, const Event& b) const {
    if (a.time != b.time) {
      return a.time < b.time;
    }
    const std::size_t count = columns_.size() - 1;
    const auto later = [&](const Event& event) {
      return std::span(later_times_).subspan(event.index * count, count);
    };
    return std::ranges::equal(later(a), later(b))
               ? a.index < b.index
               : std::ranges::lexicographical_compare(later(a), later(b));
  }

  void write(const Case& found, std::span<Event> events, std::string& bytes) {
    const auto before = [this](const Event& a, const Event& b) { return is_before(a, b); };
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

/// Takes the batches of one file after another, in order.
class CaseGrouping {
 public:
  /// It refers to its first three arguments.
  CaseGrouping(EventKinds& kinds, const InputSettings& settings, const Progress& progress,
               const GroupingRules& rules)
      : kinds_(&kinds), settings_(&settings), progress_(&progress), rules_(rules) {}

  /// The batch's line numbers are too small by `lines_before`.
  void add(const EventBatch& batch, std::string_view file, std::size_t lines_before = 0) {
    if (columns_.empty() && !batch.times.empty()) {
      columns_.assign(batch.times.size() / batch.events.size(), TimeColumn(*settings_));
    }
    const Symbol* event = batch.events.data();
    const EventBatch::Time* time = batch.times.data();
    std::string unnamed;
    for (const EventBatch::Run& run : batch.runs) {
      const std::string_view id =
          run.id.size > 0 ? batch[run.id] : unnamed = place(file, lines_before + run.line);
      Bucket& bucket = buckets_[bucket_of(id)];
      char* out = bucket.extend(sizeof(CaseHead) + id.size() +
                                run.events * (sizeof(Symbol) + columns_.size() * sizeof(Stamp)));
      const auto put = [&](std::string_view bytes) { out += bytes.copy(out, bytes.size()); };
      put(bytes_of(CaseHead{.row = rows_,
                            .id_size = static_cast<std::uint32_t>(id.size()),
                            .events = static_cast<std::uint32_t>(run.events)}));
      put(id);
      for (const Symbol* const end = event + run.events; event != end; ++event) {
        kinds_->mark_used(*event);
        put(bytes_of(*event));
        for (TimeColumn& column : columns_) {
          put(bytes_of(
              column.add(time->readings, batch[time->text], file, lines_before + time->line)));
          ++time;
        }
      }
      rows_ += std::max<std::size_t>(run.events, 1);
      if (bucket.size >= Bucket::usual_size) {
        flush(bucket);
      }
    }
    progress_->step("events read", rows_);
  }

  /// Returns whether the file had any case. `semicolons` is as for `TimeColumn`.
  bool end_file(bool semicolons = false) {
    for (TimeColumn& column : columns_) {
      column.end_file(semicolons);
    }
    file_rows_.push_back(rows_);
    return rows_ > *(file_rows_.end() - 2);
  }

  /// All but the names.
  Cases finish() && {
    std::ranges::for_each(columns_, &TimeColumn::finish);
    Spool sorted("the cases", rules_.memory);
    std::vector<CaseCursor> cursors;
    std::vector<std::pair<std::uint64_t, CaseTimes>> spans;
    std::mutex mutex;
    std::erase_if(buckets_, [](const Bucket& bucket) { return bucket.total == 0; });
    parallel_for(buckets_.size(), [&](std::size_t i) {
      BucketSorter sorter(columns_, rules_);
      const Buffer<char> runs = contents(buckets_[i]);
      const std::string bytes = sorter.sort({runs.data(), runs.size()});
      const std::scoped_lock lock(mutex);
      cursors.emplace_back(sorted, sorted.size(), sorted.size() + bytes.size());
      sorted.append(bytes);
      spans.insert(spans.end(), sorter.spans.begin(), sorter.spans.end());
      progress_->step("sorting events", cursors.size(), buckets_.size());
    });
    buckets_.clear();
    runs_ = Spool("");
    return merge(cursors, open_rows(spans));
  }

 private:
  static constexpr std::size_t bucket_count = 256;

  struct Bucket {
    static constexpr std::size_t usual_size = std::size_t{1} << 14U;

    /// Its first `size` bytes are the runs that are not yet in the spool.
    Buffer<char> latest;
    std::size_t size = 0;
    std::size_t total = 0;
    /// The start and size of each earlier part in the spool.
    std::vector<std::pair<std::size_t, std::size_t>> parts;

    char* extend(std::size_t bytes) {
      if (size + bytes > latest.size()) {
        latest.resize(size + bytes + std::min(size, usual_size));
      }
      total += bytes;
      return latest.data() + std::exchange(size, size + bytes);
    }
  };

  [[nodiscard]] std::size_t bucket_of(std::string_view id) const {
    std::uint64_t hash = rules_.join_runs ? id.size() : rows_;
    while (id.size() >= sizeof hash) {
      hash = mix(hash) + take_value<std::uint64_t>(id);
    }
    for (const char byte : id) {
      hash = std::rotl(hash, 8) ^ static_cast<unsigned char>(byte);
    }
    return mix(hash) >> 56U;
  }

  void flush(Bucket& bucket) {
    bucket.parts.emplace_back(runs_.size(), bucket.size);
    runs_.append({bucket.latest.data(), std::exchange(bucket.size, 0)});
  }

  [[nodiscard]] Buffer<char> contents(const Bucket& bucket) const {
    Buffer<char> bytes(bucket.total);
    char* out = bytes.data();
    for (const auto& [start, size] : bucket.parts) {
      out += runs_.read_fully_at(start, {out, size});
    }
    std::copy_n(bucket.latest.data(), bucket.size, out);
    return bytes;
  }

  /// The first rows of the cases that may have been cut short, sorted.
  static std::vector<std::uint64_t> open_rows(
      std::span<const std::pair<std::uint64_t, CaseTimes>> spans) {
    std::vector<CaseTimes> times(spans.size());
    std::ranges::transform(spans, times.begin(), [](const auto& span) { return span.second; });
    const double safe = last_safe_time(times);
    std::vector<std::uint64_t> rows;
    for (const auto& [row, span] : spans) {
      if (span.last > safe) {
        rows.push_back(row);
      }
    }
    std::ranges::sort(rows);
    return rows;
  }

  [[nodiscard]] Cases merge(std::span<CaseCursor> cursors,
                            std::span<const std::uint64_t> left_out) const {
    using Entry = std::pair<std::uint64_t, CaseCursor*>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> earliest;
    const auto advance = [&](CaseCursor& cursor) {
      if (cursor.advance()) {
        earliest.emplace(cursor.head().row, &cursor);
      }
    };
    std::ranges::for_each(cursors, advance);
    const auto spool = std::make_shared<Spool>("the cases", rules_.memory);
    Cases cases{.spool = spool, .names = {}, .dropped = left_out.size()};
    std::string bytes;
    for (const std::uint64_t end : std::span(file_rows_).subspan(1)) {
      while (!earliest.empty() && earliest.top().first < end) {
        CaseCursor& cursor = *earliest.top().second;
        earliest.pop();
        if (!std::ranges::binary_search(left_out, cursor.head().row)) {
          bytes += cursor.bytes();
          ++cases.count;
          cases.events += cursor.head().events;
        }
        if (bytes.size() >= block_bytes) {
          spool->append(std::exchange(bytes, {}));
          progress_->step("cases sorted", cases.count);
        }
        advance(cursor);
      }
      cases.file_ends.push_back(spool->size() + bytes.size());
    }
    spool->append(bytes);
    return cases;
  }

  EventKinds* kinds_;
  const InputSettings* settings_;
  const Progress* progress_;
  GroupingRules rules_;
  std::vector<TimeColumn> columns_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(bucket_count);
  Spool runs_{"the events", rules_.memory};
  std::uint64_t rows_ = 0;
  /// Where each file starts, and the last one ends.
  std::vector<std::uint64_t> file_rows_{0};
};

}  // namespace detail
}  // namespace langspan::io
