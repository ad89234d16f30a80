#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/chunks.hpp>
#include <langspan/io/detail/event_logs.hpp>
#include <langspan/io/detail/input_plan.hpp>
#include <langspan/io/detail/share.hpp>
#include <langspan/io/detail/text/split_line.hpp>
#include <langspan/io/logs/raw_log.hpp>

namespace langspan::io::detail {

/// What `Files` share: the plan, the event logs once loaded, and this process's part of it all.
class FileSet {
 public:
  FileSet(const std::vector<std::string>& paths, const InputOptions& options,
          const std::optional<InputSettings>& remembered)
      : plan_(paths, options, remembered), progress_(options.progress) {
    for (std::size_t i = 0; i < files().size(); ++i) {
      const Format format = plan_.formats[i];
      labelled_.push_back(format == Format::abbadingo ||
                          (format == Format::fasta && has_fasta_labels(files()[i])));
      if (format == Format::fasta && labelled_.back() && plan_.learning &&
          options.labels == Labels::positive) {
        notes_.push_back(files()[i].name() + ": the headings are labels, and 1 marks the examples");
      }
    }
    if (plan_.learning && !plan_.raw_logs && !options.tokens && !options.format &&
        !files().empty() && plan_.formats.front() == Format::text &&
        starts_as_raw_log(files().front())) {
      notes_.push_back(files().front().name() +
                       ": each line is taken for one string; if this is a log, say what makes a "
                       "case with --case-pattern or --window");
    }
    load(options);
  }

  [[nodiscard]] const std::vector<InputFile>& files() const { return plan_.files; }
  [[nodiscard]] const InputSettings& settings() const { return plan_.settings; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  [[nodiscard]] bool has_event_logs() const { return plan_.has_cases() || plan_.raw_logs; }
  /// Null unless the files are raw logs, for which `blocks` does not serve.
  [[nodiscard]] const Source* raw_log() const { return raw_log_.get(); }

  [[nodiscard]] const InputFile* first_unlabelled() const {
    const auto found = std::ranges::find(labelled_, false);
    return found == labelled_.end() ? nullptr
                                    : &files()[static_cast<std::size_t>(found - labelled_.begin())];
  }

  /// This process's strings. They are all the examples, or all the strings, unless `labels` is set.
  [[nodiscard]] BlockReader blocks(std::optional<Labels> labels) const {
    if (plan_.has(Format::file) && !extents_.empty()) {
      return share_out(std::make_shared<WholeFileBlocks>(
          std::span(files()).subspan(extents_.front().file, extents_.size()), settings().tokens));
    }
    return [this, labels, next = extents_.begin(), read = BlockReader(),
            lines = std::size_t{0}](Block& block) mutable {
      while (!read || !read(block)) {
        if (next == extents_.end()) {
          return false;
        }
        read = open_checked(*next++, labels);
      }
      progress_.step("lines read", lines += block.lines);
      return true;
    };
  }

  /// As `blocks`, but if the labels leave no string, that is an error.
  [[nodiscard]] BlockReader nonempty_blocks(std::optional<Labels> labels) const {
    if (shared_ || files().empty() || first_unlabelled() != nullptr || !needs_strings(labels)) {
      return blocks(labels);
    }
    return expecting_a_string(blocks(labels), files().front().name() + ": no string is labelled " +
                                                  (labels == Labels::negative ? "0" : "1"));
  }

  /// No share sees all of a file that is split, so the first looks whether it is empty.
  void require_strings_in_split_files(std::optional<Labels> labels) const {
    for (const Extent& extent : extents_) {
      if (extent.begin == 0 && !extent.is_whole()) {
        const BlockReader read = open_checked({.file = extent.file}, labels);
        for (Block block; read(block) && !holds_a_string(block);) {
        }
      }
    }
  }

 private:
  void load(const InputOptions& options) {
    if (plan_.raw_logs) {
      raw_log_ = read_raw_logs(files(), plan_.settings, options);
      return;
    }
    if (plan_.has_cases()) {
      event_logs_ = EventLogs(plan_, options);
      notes_.insert(notes_.end(), event_logs_.notes.begin(), event_logs_.notes.end());
    }
    extents_ = extents_of(files(), plan_.formats, options.share);
    shared_ = options.share.count > 1;
  }

  template <class Reader>
    requires requires(Reader reader, Block block) { reader.next(block); }
  static BlockReader share_out(const std::shared_ptr<Reader>& reader) {
    return [reader](Block& block) { return reader->next(block); };
  }

  static BlockReader expecting_a_string(const BlockReader& read, const std::string& complaint) {
    return [read, complaint, found = false](Block& block) mutable {
      const bool more = read(block);
      found = found || (more && holds_a_string(block));
      if (!more && !found) {
        throw InputError(complaint);
      }
      return more;
    };
  }

  /// To `check`, no string is a quiet hour. To a learner or `eval` it is a mistake.
  [[nodiscard]] bool needs_strings(std::optional<Labels> labels) const {
    return plan_.learning || labels.value_or(Labels::any) != Labels::any;
  }

  [[nodiscard]] BlockReader open(const Extent& extent, std::optional<Labels> labels) const {
    const InputFile& file = files()[extent.file];
    const Format format = plan_.formats[extent.file];
    if (format == Format::table || format == Format::xes) {
      const auto earlier = std::ranges::count(std::span(plan_.formats).first(extent.file), format);
      return event_logs_.blocks(format, static_cast<std::size_t>(earlier));
    }
    if (format == Format::fasta) {
      return share_out(std::make_shared<FastaBlocks>(
          file, labelled_[extent.file] ? labels.value_or(Labels::any) : Labels::any));
    }
    if (format == Format::abbadingo) {
      return share_out(std::make_shared<AbbadingoBlocks>(
          file, labels.value_or(plan_.learning ? Labels::positive : Labels::any),
          !settings().whole_words));
    }
    const bool prompt = !plan_.learning && file.is_pipe() && !file.is_kept();
    return [this, lines = LineBlocks(extent.open(file), file.name(), prompt, extent.first_line)](
               Block& block) mutable {
      block.splitting = plan_.text_splitting;
      block.keep_empty = settings().keep_empty;
      return lines.next(block);
    };
  }

  [[nodiscard]] BlockReader open_checked(const Extent& extent, std::optional<Labels> labels) const {
    const Format format = plan_.formats[extent.file];
    // A log's reader has looked for events, and a labelled file may hold only the other label.
    const bool log = format == Format::table || format == Format::xes;
    const bool exempt = !extent.is_whole() || (log && plan_.learning) ||
                        (labelled_[extent.file] && !files()[extent.file].is_empty());
    return exempt || !needs_strings(labels)
               ? open(extent, labels)
               : expecting_a_string(open(extent, labels),
                                    files()[extent.file].name() + ": the file is empty");
  }

  InputPlan plan_;
  Progress progress_;
  std::vector<bool> labelled_;
  std::vector<std::string> notes_;
  std::shared_ptr<const Source> raw_log_;
  EventLogs event_logs_;
  std::vector<Extent> extents_;
  bool shared_ = false;
};

}  // namespace langspan::io::detail
