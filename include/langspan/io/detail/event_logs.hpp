#pragma once

#include <string>
#include <vector>

#include <langspan/io/detail/formats/table.hpp>
#include <langspan/io/detail/formats/xes.hpp>
#include <langspan/io/detail/input_plan.hpp>

namespace langspan::io::detail {

/// The cases of all tables and XES logs in a plan, whose settings get what the examples decide.
class EventLogs {
 public:
  std::vector<std::string> notes;

  EventLogs() = default;
  EventLogs(InputPlan& plan, const InputOptions& options,
            std::size_t memory = GroupingRules{}.memory) {
    InputSettings& settings = plan.settings;
    Columns attributes = settings.attributes.value_or(Columns{});
    const bool sorts_traces = !attributes.time.empty();
    if (options.drop_open && !sorts_traces) {
      attributes.time = standard_time;
    }
    EventKinds kinds;
    TableReader tables(kinds, settings, options, plan.learning,
                       {.drop_open = options.drop_open, .memory = memory});
    XesReader logs(kinds, settings, attributes, options.progress,
                   {.join_runs = false,
                    .sort = sorts_traces,
                    .drop_open = options.drop_open,
                    .memory = memory});
    for (std::size_t i = 0; i < plan.files.size(); ++i) {
      const InputFile& file = plan.files[i];
      if (plan.formats[i] == Format::table) {
        tables.read(file);
      } else if (plan.formats[i] == Format::xes) {
        if (const std::size_t outside = logs.read(file, plan.learning); outside > 0) {
          notes.push_back(file.name() + ": left out " + count_of(outside, "event") +
                          " outside any trace");
        }
      }
    }
    if (plan.has(Format::table)) {
      settings.columns = tables.columns();
    }
    const bool timed = (plan.has(Format::table) && !tables.columns().time.empty()) ||
                       (plan.has(Format::xes) && !attributes.time.empty());
    if (!timed && (options.date_order || !options.time_format.value_or("").empty())) {
      throw InputError("--date-order and --time-format have no use without --time");
    }
    if (plan.learning) {
      kinds.learn_lifecycle(settings);
    }
    tables_ = std::move(tables).finish();
    logs_ = std::move(logs).finish();
    tables_.names = logs_.names = std::make_shared<std::vector<std::string>>(kinds.names(settings));
    review(plan.learning, options.drop_open);
  }

  /// The cases that start in one of the files of that format, counted from 0.
  [[nodiscard]] BlockReader blocks(Format format, std::size_t file) const {
    return (format == Format::table ? tables_ : logs_).blocks(file);
  }

 private:
  void review(bool learning, bool drop_open) {
    const std::size_t dropped = tables_.dropped + logs_.dropped;
    if (learning && dropped > 0 && tables_.count + logs_.count == 0) {
      throw InputError("--drop-open leaves no case, since all are active near the end of the log");
    }
    if (drop_open) {
      notes.push_back("left out " + count_of(dropped, "case") +
                      " that the end of the log may have cut short");
    }
    if (learning && tables_.count > 1 && tables_.events == tables_.count) {
      notes.emplace_back(
          "every case has one event: a table needs a row for each event, and --case the column "
          "that they share");
    }
  }

  Cases tables_;
  Cases logs_;
};

}  // namespace langspan::io::detail
