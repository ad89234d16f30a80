#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/source.hpp>
#include <langspan/io/logs/cut_short.hpp>
#include <langspan/io/logs/detail/log_reader.hpp>
#include <langspan/io/logs/raw_log.hpp>

namespace langspan::io {
namespace detail {

/// The event of each of the reader's masked lines, among `events`. It adds to the templates.
inline Word learn_events(const LogReader& reader, std::vector<std::string>& templates,
                         Alphabet& events) {
  templates = TemplateLearner::learn(reader.masked, reader.counts, templates);
  const TemplateIndex index(templates);
  const std::vector<std::string> names = template_names(templates);
  Word found(reader.masked.size());
  for (std::size_t id = 0; id < found.size(); ++id) {
    const Shape shape = reader.shape(id);
    const Symbol place = index.find(shape);
    found[id] = events.intern(place == no_symbol ? shape.text() : names[place]);
  }
  return found;
}

struct CaseBatch {
  const Alphabet* events = nullptr;
  Corpus cases;
  Origins names;
  langspan::detail::Encoded encoded;

  langspan::detail::Encoded& encode(const Alphabet& known) {
    encoded = {};
    langspan::detail::translate(cases, *events, 0, cases.size(), known, encoded);
    return encoded;
  }
  [[nodiscard]] Origins origins() const { return names; }
};

/// Gathers the lines of each case, in file order.
class LogCases final : public Source {
 public:
  LogCases(const std::vector<InputFile>& files, LogSettings& log, const InputSettings& settings,
           const InputOptions& options) {
    const bool learning = std::exchange(log.growing, false) || log.templates.empty();
    log.stamped = log.templates.empty() ? is_stamped(files) : log.stamped;
    const TemplateIndex index(log.templates);
    const std::vector<std::string> names = template_names(log.templates);
    LogReader reader;
    Word known;
    std::vector<Row> rows;
    reader.read(
        files, log, settings, options.progress,
        [&](const auto& line, const Block& block, std::size_t i) {
          if (!line.key) {
            return;
          }
          Symbol event = line.masked;
          if (!learning) {
            while (known.size() <= line.masked) {
              const Symbol place = index.find(reader.shape(known.size()));
              known.push_back(place == no_symbol ? place : events_.intern(names[place]));
            }
            event = known[line.masked] != no_symbol ? known[line.masked]
                                                    : unknown(line.text, known[line.masked]);
          }
          rows.push_back({.case_id = case_of(*line.key, log.window > 0, block, i), .event = event});
        });
    if (learning && rows.empty()) {
      throw InputError(files.front().name() +
                       (log.case_pattern.empty()
                            ? ": the log is empty"
                            : ": no line matches --case-pattern " + quote(log.case_pattern)));
    }
    gather(rows);
    if (learning) {
      traces_.renumber(learn_events(reader, log.templates, events_));
    }
    choose(rows, log.window > 0, options);
  }

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return langspan::detail::scan_batches(batches(), Tokens::words, work);
  }
  void scan_as(const Alphabet& known, const Work& work) const override {
    langspan::detail::scan_batches_as(batches(), known, work);
  }

 private:
  struct Row {
    std::uint32_t case_id;
    Symbol event;
  };

  /// Once there are very many, the next unknown line stands for all that look like it.
  Symbol unknown(std::string_view line, Symbol& alike) {
    constexpr std::size_t most_quoted = 100'000;
    const Symbol event = events_.intern(unknown_line(line));
    alike = events_.size() > most_quoted ? event : no_symbol;
    return event;
  }

  std::uint32_t case_of(const CaseFinder::Key& key, bool windows, const Block& block,
                        std::size_t line) {
    if (!windows) {
      return keys_.intern(key.id);
    }
    const std::uint32_t id = keys_.intern(std::to_string(key.window).append(" ").append(key.id));
    if (id == windows_.size()) {
      windows_.push_back(
          {key.window, (key.id.empty() ? "" : as_cell(key.id) + '@') + block.origin(line)});
    }
    return id;
  }

  [[nodiscard]] std::string name(std::uint32_t id) const {
    return windows_.empty() ? as_cell({keys_[id].data(), keys_[id].size()}) : windows_[id].second;
  }

  void gather(const std::vector<Row>& rows) {
    const auto [symbols, ends] = traces_.storage();
    ends.assign(keys_.size() + 1, 0);
    for (const Row& row : rows) {
      ++ends[row.case_id + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Buffer<std::size_t> next = ends;
    symbols.resize(rows.size());
    for (const Row& row : rows) {
      symbols[next[row.case_id]++] = row.event;
    }
  }

  /// The cases that are not dropped as open, and of those this process's share.
  void choose(const std::vector<Row>& rows, bool windows, const InputOptions& options) {
    chosen_.resize(keys_.size());
    std::iota(chosen_.begin(), chosen_.end(), 0);
    if (options.drop_open && !rows.empty()) {
      std::vector<CaseTimes> times;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::uint32_t id = rows[i].case_id;
        times.resize(std::max<std::size_t>(times.size(), id + 1), {.last = static_cast<double>(i)});
        times[id].add(static_cast<double>(i));
      }
      const double safe = last_safe_time(times);
      std::erase_if(chosen_, [&](std::uint32_t id) {
        return windows ? windows_[id].first == windows_[rows.back().case_id].first
                       : times[id].last > safe;
      });
    }
    const auto border = [&](std::size_t share) {
      return chosen_.begin() +
             static_cast<std::ptrdiff_t>(chosen_.size() * share / options.share.count);
    };
    chosen_ = {border(options.share.index), border(options.share.index + 1)};
  }

  [[nodiscard]] langspan::detail::BatchReader<CaseBatch> batches() const {
    return [this, next = std::size_t{0}, given = std::size_t{0}](CaseBatch& batch) mutable {
      const std::size_t room = langspan::detail::next_chunk_size(given, std::size_t{1} << 16U);
      batch.events = &events_;
      batch.names = [this, first = next](std::size_t i) { return name(chosen_[first + i]); };
      batch.cases.clear();
      while (next < chosen_.size() && batch.cases.symbols().size() < room) {
        batch.cases.add(traces_[chosen_[next++]]);
      }
      given += room;
      return !batch.cases.empty();
    };
  }

  Alphabet events_{Tokens::words};
  Interner<char> keys_;
  /// With windows, each case's window, and its name: the place of its first line.
  std::vector<std::pair<std::int64_t, std::string>> windows_;
  Corpus traces_;
  std::vector<std::uint32_t> chosen_;
};

LANGSPAN_INLINE std::shared_ptr<const Source> read_raw_logs(const std::vector<InputFile>& files,
                                                            InputSettings& settings,
                                                            const InputOptions& options) {
  if (!settings.log || files.empty()) {
    throw InputError("there is no raw log to read");
  }
  return std::make_shared<LogCases>(files, *settings.log, settings, options);
}

LANGSPAN_INLINE void merge_log_settings(LogSettings& whole, const LogSettings& more) {
  if (whole.case_pattern != more.case_pattern || whole.window != more.window ||
      whole.stamped != more.stamped) {
    throw InputError("the models' logs were not cut into cases in the same way");
  }
  const auto missing = [](const std::vector<std::string>& from,
                          const std::vector<std::string>& in) {
    const TemplateIndex index(in);
    std::vector<std::string> texts;
    for (const std::string& text : from) {
      if (std::ranges::find(in, text) != in.end()) {
        continue;
      }
      if (const Symbol rival = index.find(Shape::of_template(text)); rival != no_symbol) {
        throw InputError("the models have different templates for the same lines, " + quote(text) +
                         " and " + quote(in[rival]) + "; learn from all the logs at once");
      }
      texts.push_back(text);
    }
    return texts;
  };
  missing(whole.templates, more.templates);
  std::ranges::move(missing(more.templates, whole.templates), std::back_inserter(whole.templates));
}

}  // namespace detail

LANGSPAN_INLINE LineTemplates learn_templates(const std::vector<std::string>& paths,
                                              const Progress& progress) {
  const std::vector<detail::InputFile> files(paths.begin(), paths.end());
  LineTemplates found;
  detail::LogReader reader;
  std::size_t before_first = 0;  // lines at the top that have no event to continue
  reader.read(files, {.stamped = detail::is_stamped(files)}, {}, progress,
              [&](const auto& line, const detail::Block& /*block*/, std::size_t /*index*/) {
                if (line.key || !found.of_line.empty()) {
                  found.of_line.push_back(line.key ? line.masked : found.of_line.back());
                } else {
                  ++before_first;
                }
              });
  Alphabet events(Tokens::words);
  if (before_first > 0) {
    events.intern("");
  }
  std::vector<std::string> templates;
  const Word numbers = detail::learn_events(reader, templates, events);
  for (Symbol& line : found.of_line) {
    line = numbers[line];
  }
  found.of_line.insert(found.of_line.begin(), before_first, 0);
  for (Symbol event = 0; event < events.size(); ++event) {
    found.texts.emplace_back(events.name(event));
  }
  return found;
}

}  // namespace langspan::io
