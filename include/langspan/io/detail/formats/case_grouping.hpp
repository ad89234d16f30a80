#pragma once

// Events to cases, for logs of any size. The events are dealt into buckets by a hash of their case,
// each bucket is sorted on its own, and the buckets' cases are merged into the order of the input.

#include <algorithm>
#include <mutex>
#include <queue>
#include <string>
#include <vector>

#include <langspan/core/threads.hpp>
#include <langspan/io/detail/formats/bucket_sorter.hpp>
#include <langspan/io/detail/formats/event_batch.hpp>

namespace langspan::io::detail {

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
    for (std::size_t i = 0; i < batch.runs.size(); ++i) {
      const EventBatch::Run& run = batch.runs[i];
      const Bucket& later =
          buckets_[batch.runs[std::min(i + 8, batch.runs.size() - 1)].hash % bucket_count];
      __builtin_prefetch(later.latest.data() + later.size, 1);
      __builtin_prefetch(later.latest.data() + std::min(later.size + 48, later.latest.size()), 1);
      const std::string_view id =
          run.id.size > 0 ? batch[run.id] : unnamed = place(file, lines_before + run.line);
      Bucket& bucket = buckets_[(rules_.join_runs ? run.hash : mix(rows_)) % bucket_count];
      char* out = bucket.room_for(sizeof(CaseHead) + id.size() +
                                  run.events * (sizeof(Symbol) + columns_.size() * longest_stamp));
      put_value(out, CaseHead{.row = rows_,
                              .id_size = static_cast<std::uint32_t>(id.size()),
                              .events = static_cast<std::uint32_t>(run.events)});
      out += id.copy(out, id.size());
      for (const Symbol* const end = event + run.events; event != end; ++event) {
        kinds_->mark_used(*event);
        put_value(out, *event);
        for (TimeColumn& column : columns_) {
          put_stamp(out,
                    column.add(time->readings, batch[time->text], file, lines_before + time->line));
          ++time;
        }
      }
      bucket.size = static_cast<std::size_t>(out - bucket.latest.data());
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
    std::erase_if(buckets_, [](const Bucket& bucket) { return bucket.spooled + bucket.size == 0; });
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
    std::size_t spooled = 0;
    /// The start and size of each earlier part in the spool.
    std::vector<std::pair<std::size_t, std::size_t>> parts;

    char* room_for(std::size_t bytes) {
      if (size + bytes > latest.size()) {
        latest.resize(size + bytes + std::min(size, usual_size));
      }
      return latest.data() + size;
    }
  };

  void flush(Bucket& bucket) {
    bucket.parts.emplace_back(runs_.size(), bucket.size);
    bucket.spooled += bucket.size;
    runs_.append({bucket.latest.data(), std::exchange(bucket.size, 0)});
  }

  [[nodiscard]] Buffer<char> contents(const Bucket& bucket) const {
    Buffer<char> bytes(bucket.spooled + bucket.size);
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

}  // namespace langspan::io::detail
