#pragma once

// Event tables, on all threads: one row an event, cases interleaved. Each block is parsed on the
// guess that it starts with a row, under the latest header. If that proves wrong, it is parsed
// again in its turn.

#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/formats/case_grouping.hpp>
#include <langspan/io/detail/formats/event_rows.hpp>

namespace langspan::io::detail {

/// For one thread.
class TableParser {
 public:
  TableRows rows;
  TimeCells times;
  EventBatch batch;
  /// What ended the block early.
  std::exception_ptr failure;

  TableParser(const WantedColumns& wanted, const InputSettings& settings, EventKinds& kinds)
      : rows(wanted), times(settings.time_format), kinds_(&kinds) {}

  /// Where the last row starts.
  [[nodiscard]] std::size_t row_line() const { return row_line_; }

  void parse(Block& block) {
    batch.clear();
    failure = nullptr;
    try {
      parse_lines(block);
    } catch (const HeaderSearch::NoHeader& error) {
      failure = std::make_exception_ptr(InputError(std::string(block.file) + ": " + error.what()));
    } catch (const Error&) {
      failure = with_place(place(block.file, row_line_));
    }
  }

 private:
  void parse_lines(Block& block) {
    char listed = 0;
    const std::uint32_t* stop = nullptr;
    for (std::size_t start = 0, number = block.first_line; start < block.text.size(); ++number) {
      if (const char delimiter = rows.header ? rows.header->delimiter : ','; delimiter != listed) {
        list_stops(block.text, listed = delimiter, stops_);
        stop = &*std::ranges::lower_bound(stops_, start);
      }
      const char* const text = block.text.data();
      const bool is_split = split_plain_line(text, start, stop, rows.cells);
      while (text[*stop] != '\n') {
        ++stop;
      }
      std::string_view line(text + start, *stop - start);
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      start = *stop++ + std::size_t{1};
      row_line_ = rows.is_open() ? row_line_ : number;
      if (rows.feed(line, is_split)) {
        add_row(line);
      }
    }
  }

  void add_row(std::string_view line) {
    const auto kind = events_.find(rows, line);
    if (!kind) {
      return;
    }
    while (numbers_.size() <= *kind) {
      const EventCells::Kind& fresh = events_.kinds()[numbers_.size()];
      numbers_.push_back(kinds_->number(fresh.activity, fresh.transition));
    }
    const std::span<const std::size_t> columns = rows.layout().columns;
    if (columns.size() == 3) {
      times.read({&rows.cells[columns[2]], 1}, row_line_, batch);
    } else if (columns.size() > 3) {
      time_cells_.clear();
      for (const std::size_t column : columns.subspan(2)) {
        time_cells_.push_back(rows.cells[column]);
      }
      times.read(time_cells_, row_line_, batch);
    }
    if (!batch.ends_with_case(rows.cells[columns[0]])) {
      batch.start_run(events_.cell(rows, columns[0]));
    }
    ++batch.runs.back().events;
    batch.events.push_back(numbers_[*kind]);
  }

  EventKinds* kinds_;
  EventCells events_;
  Word numbers_;
  Buffer<std::uint32_t> stops_;
  std::vector<std::string_view> time_cells_;
  std::size_t row_line_ = 0;
};

/// Collects the rows of one table after another.
class TableReader {
 public:
  /// It refers to its arguments.
  TableReader(EventKinds& kinds, const InputSettings& settings, const InputOptions& options,
              bool learning, const GroupingRules& rules)
      : kinds_(&kinds),
        settings_(&settings),
        wanted_(settings, learning, options.file_order),
        learning_(learning),
        grouping_(kinds, settings, options.progress, rules) {}

  /// As the first header has them, once it is read.
  [[nodiscard]] const Columns& columns() const { return wanted_.names; }

  void read(const InputFile& file) {
    latest_ = new_parser();
    latest_->times.groups = groups_;
    header_.reset();
    LineBlocks blocks(file.open(), file.name());
    run_pipeline<Item>([&](Item& item) { return blocks.next(item.block); },
                       [&](Item& item, const WaitForTurn& turn) { process(item, turn); });
    const TableRows& rows = latest_->rows;
    if (rows.is_open()) {
      throw InputError(place(file.name(), latest_->row_line()) + ": a quoted cell is not closed");
    }
    if (!rows.header && (learning_ || rows.search().saw_text())) {
      throw InputError(
          file.name() + ": " +
          (rows.search().saw_text() ? rows.search().complaint(wanted_) : "the file is empty"));
    }
    if (!grouping_.end_file(rows.header && rows.header->delimiter == ';') && learning_) {
      throw InputError(file.name() + ": the table has no events");
    }
    if (rows.header) {  // all tables must have the same time columns
      wanted_.names = rows.header->names;
      wanted_.standard_times = false;
    }
  }

  Cases finish() && { return std::move(grouping_).finish(); }

 private:
  struct Item {
    Block block;
    std::unique_ptr<TableParser> parser;
  };

  [[nodiscard]] std::unique_ptr<TableParser> new_parser() const {
    return std::make_unique<TableParser>(wanted_, *settings_, *kinds_);
  }

  void process(Item& item, const WaitForTurn& wait_for_turn) {
    item.parser = item.parser ? std::move(item.parser) : new_parser();
    std::optional<TableHeader> guess;
    {
      const std::scoped_lock lock(mutex_);
      guess = header_;
      item.parser->times.groups = groups_;
    }
    if (guess) {
      item.parser->rows.header = guess;
      item.parser->rows.abandon_row();
      item.parser->parse(item.block);
    }
    wait_for_turn();
    const bool guessed_right = guess && guess == latest_->rows.header && !latest_->rows.is_open();
    if (!guessed_right) {
      latest_->parse(item.block);
    }
    const TableParser& parser = guessed_right ? *item.parser : *latest_;
    if (parser.failure) {
      std::rethrow_exception(parser.failure);
    }
    grouping_.add(parser.batch, item.block.file);
    // A parser changes hands only if it must: its memory lies among that of its own thread.
    if (guessed_right && parser.rows.is_open()) {
      std::swap(latest_, item.parser);
    } else if (guessed_right) {
      latest_->rows.header = parser.rows.header;
    }
    if (!parser.batch.events.empty()) {
      const std::scoped_lock lock(mutex_);
      header_ = latest_->rows.header;
      groups_ = parser.times.groups;
    }
  }

  EventKinds* kinds_;
  const InputSettings* settings_;
  WantedColumns wanted_;
  bool learning_;
  CaseGrouping grouping_;
  /// Stands where the last block that had its turn ended.
  std::unique_ptr<TableParser> latest_;
  /// Guards the two below, which blocks take before their turn.
  std::mutex mutex_;
  std::optional<TableHeader> header_;
  std::vector<std::size_t> groups_;
};

}  // namespace langspan::io::detail
