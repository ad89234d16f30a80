#pragma once

// XES event logs (IEEE 1849), on all threads. The file is cut after "</trace>", and each piece is
// parsed as if it came right after the log's declarations. Where that guess is wrong, as inside a
// comment, or anything fails, the parser of the whole file takes the piece in its turn.

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/formats/case_grouping.hpp>
#include <langspan/io/detail/formats/xes_events.hpp>
#include <langspan/io/detail/formats/xml.hpp>

namespace langspan::io {

inline constexpr Limit xml_nesting_limit{
    .what = "levels of nesting in an XES file", .most = 1000, .advice = "the file is damaged"};

namespace detail {

class XesParser final : public XmlParser {
 public:
  /// The traces that have ended.
  EventBatch batch;
  TimeCells times;
  std::size_t events_outside_traces = 0;

  XesParser(const std::string& file, const Columns& wanted, const InputSettings& settings,
            EventKinds& kinds)
      : XmlParser(file), times(settings.time_format), wanted_(wanted), kinds_(&kinds) {}

  /// The number of bytes before the first trace, once it has started.
  [[nodiscard]] std::optional<std::size_t> declarations_size() const { return declarations_size_; }

  /// Returns whether the bytes end exactly with a trace.
  bool parse(std::string_view bytes) {
    batch.clear();
    ends_with_trace_ = false;
    feed(bytes);
    return ends_with_trace_;
  }

 private:
  enum class Element : std::uint8_t { log, global, trace, event, other };

  void start(std::string_view tag, Attributes attributes) override {
    tag.remove_prefix(tag.find(':') + 1);  // a namespace prefix
    if (open_.empty() && tag != "log") {
      throw InputError("this is not an XES log; its outer element is " + quote(tag));
    }
    xml_nesting_limit.require(open_.size() + 1);
    if (open_.empty()) {
      open_.push_back(Element::log);
    } else {
      open_.push_back(open_.back() == Element::log ? start_in_log(tag, attributes)
                                                   : start_below(tag, attributes));
    }
  }

  Element start_in_log(std::string_view tag, Attributes attributes) {
    const bool about_events = attributes["scope"] != "trace";
    if (tag == "trace") {
      if (!event_) {
        event_ = std::make_unique<XesEvent>(declared_, wanted_);
        declarations_size_ = tag_start();
      }
      trace_.clear();
      id_.clear();
      trace_line_ = line();
      return Element::trace;
    }
    if (tag == "global" && about_events) {
      if (event_) {
        throw InputError("global attributes must stand before the first trace");
      }
      return Element::global;
    }
    if (tag == "classifier" && about_events) {
      declared_.classifiers.emplace_back(attributes["name"], attributes["keys"]);
    }
    events_outside_traces += tag == "event" ? 1 : 0;
    return Element::other;
  }

  Element start_below(std::string_view tag, Attributes attributes) {
    const Element parent = open_.back();
    if (tag == "event") {
      if (parent != Element::trace) {
        throw InputError("this event is inside something other than a trace");
      }
      event_->start();
      return Element::event;
    }
    const std::string_view key = attributes["key"];
    if (parent == Element::event) {
      event_->set(key, [&] { return attributes["value"]; });
    } else if (parent == Element::global) {
      declared_.defaults[std::string(key)] = clean_(attributes["value"]);
    } else if (parent == Element::trace && is_case_key(key)) {
      id_ = clean_(attributes["value"]);
    }
    return Element::other;
  }

  [[nodiscard]] bool is_case_key(std::string_view key) const {
    const std::string_view wanted = wanted_.case_id.empty() ? standard_case : wanted_.case_id;
    return wanted == key || (wanted.starts_with("case:") && wanted.substr(5) == key);
  }

  void end() override {
    const Element element = open_.back();
    open_.pop_back();
    if (element == Element::event) {
      case_limit.require(trace_.events.size() + 1);
      trace_.events.push_back(event_->kind(*kinds_));
      if (!wanted_.time.empty()) {
        times.read(event_->times(), line(), trace_);
      }
    } else if (element == Element::trace) {
      end_trace();
    }
  }

  void end_trace() {
    if (id_.empty() && !wanted_.case_id.empty()) {
      throw InputError("this trace has no " + as_cell(wanted_.case_id) +
                       "; --case names an attribute of the traces");
    }
    batch.runs.push_back({batch.keep(id_), trace_line_, trace_.events.size()});
    batch.events.insert(batch.events.end(), trace_.events.begin(), trace_.events.end());
    for (const EventBatch::Time& time : trace_.times) {
      batch.times.push_back({time.readings, batch.keep(trace_[time.text]), time.line});
    }
    ends_with_trace_ = tag_is_last();
  }

  Columns wanted_;
  EventKinds* kinds_;
  XesDeclarations declared_;
  std::optional<std::size_t> declarations_size_;
  std::vector<Element> open_;
  std::unique_ptr<XesEvent> event_;
  EventBatch trace_;
  std::string id_;
  std::size_t trace_line_ = 0;
  bool ends_with_trace_ = false;
  NameCleaner clean_;
};

/// Collects the traces of one log after another.
class XesReader {
 public:
  /// It refers to `kinds`, `settings` and `progress`.
  XesReader(EventKinds& kinds, const InputSettings& settings, Columns wanted,
            const Progress& progress, const GroupingRules& rules)
      : kinds_(&kinds),
        settings_(&settings),
        wanted_(std::move(wanted)),
        grouping_(kinds, settings, progress, rules) {}

  /// Returns the number of events that stand outside any trace.
  std::size_t read(const InputFile& file, bool needs_traces) {
    file_ = file.name();
    whole_ = new_parser();
    whole_->times.groups = groups_;
    declarations_.clear();
    may_guess_ = between_traces_ = false;
    const bool empty = file.is_empty();
    if (!empty) {
      Cutter cutter{.read = file.open()};
      run_pipeline<Item>([&](Item& item) { return cutter.next(item); },
                         [&](Item& item, const WaitForTurn& turn) { process(item, turn); });
      whole_->parse({});
      grouping_.add(whole_->batch, file_);  // expat may have put off the last bytes
    }
    if (!grouping_.end_file() && needs_traces) {
      throw InputError(file_ + (empty ? ": the file is empty" : ": the log has no traces"));
    }
    return whole_->events_outside_traces;
  }

  Cases finish() && { return std::move(grouping_).finish(); }

 private:
  struct Item {
    std::string bytes;
    /// Whether it starts and ends with a cut.
    bool promising = false;
    std::unique_ptr<XesParser> parser;
  };

  struct Cutter {
    ByteReader read;
    std::string rest{};
    std::size_t uncut = 0;
    bool after_cut = false;

    bool next(Item& item) {
      constexpr std::string_view mark = "</trace>";
      // expat starts again on a tag that is cut off, so a long one gets longer and longer reads.
      item.bytes = rest;
      item.bytes.resize(rest.size() + 2 * block_bytes + std::min(uncut, line_limit.most / 8));
      item.bytes.resize(rest.size() + read_fully(read, std::span(item.bytes).subspan(rest.size())));
      const std::size_t found = item.bytes.rfind(mark);
      const bool cut = found != std::string::npos;
      rest = cut ? item.bytes.substr(found + mark.size()) : "";
      item.bytes.resize(item.bytes.size() - rest.size());
      uncut = cut ? 0 : uncut + item.bytes.size();
      item.promising = std::exchange(after_cut, cut) && cut;
      return !item.bytes.empty();
    }
  };

  [[nodiscard]] std::unique_ptr<XesParser> new_parser() const {
    return std::make_unique<XesParser>(file_, wanted_, *settings_, *kinds_);
  }

  /// Returns the parser's line at the start of the piece, if the piece is whole traces.
  std::optional<std::size_t> parse_on_a_guess(Item& item) const {
    try {
      if (!item.parser) {
        item.parser = new_parser();
        item.parser->times.groups = groups_;
        item.parser->parse(declarations_);
      }
      item.parser->events_outside_traces = 0;
      const std::size_t first_line = item.parser->line();
      if (item.parser->parse(item.bytes)) {
        return first_line;
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): if true, it recurs in its turn
    }
    item.parser = nullptr;
    return std::nullopt;
  }

  void process(Item& item, const WaitForTurn& wait_for_turn) {
    const auto first_line = item.promising && may_guess_ ? parse_on_a_guess(item) : std::nullopt;
    wait_for_turn();
    if (first_line && between_traces_) {
      grouping_.add(item.parser->batch, file_, whole_->line() - *first_line);
      whole_->skip_lines(item.parser->line() - *first_line);
      whole_->events_outside_traces += item.parser->events_outside_traces;
      return;
    }
    if (!whole_->declarations_size() && declarations_.size() < line_limit.most) {
      declarations_ += item.bytes;
    }
    between_traces_ = whole_->parse(item.bytes);
    grouping_.add(whole_->batch, file_);
    const std::size_t size = whole_->declarations_size().value_or(std::string::npos);
    if (!may_guess_ && size <= declarations_.size() && !whole_->batch.events.empty()) {
      declarations_.resize(declarations_.rfind('>', size) + 1);
      groups_ = whole_->times.groups;
      may_guess_ = true;
    }
  }

  EventKinds* kinds_;
  const InputSettings* settings_;
  Columns wanted_;
  CaseGrouping grouping_;
  std::string file_;
  std::unique_ptr<XesParser> whole_;
  bool between_traces_ = false;
  /// Once it is set, the two below stay as they are until the next file.
  std::atomic<bool> may_guess_{false};
  std::string declarations_;
  std::vector<std::size_t> groups_;
};

}  // namespace detail
}  // namespace langspan::io
