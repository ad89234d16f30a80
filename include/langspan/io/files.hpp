#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <langspan/core/source.hpp>
#include <langspan/io/file_set.hpp>
#include <langspan/io/formats/abbadingo.hpp>
#include <langspan/io/formats/fasta.hpp>
#include <langspan/io/share.hpp>
#include <langspan/io/text/scan.hpp>

namespace langspan::io {

/// The strings in some files, for any learner or `check`. "-" is standard input. Text, FASTA and
/// Abbadingo files are streamed; tables and XES logs are loaded at once. A file without any string
/// is an error. Copies share the files.
class Files final : public Source {
 public:
  /// Reads examples.
  explicit Files(const std::vector<std::string>& paths, const InputOptions& options = {})
      : Files(std::make_shared<detail::FileSet>(paths, options, std::nullopt), options, false) {}

  /// Reads strings as a model's examples were read, except where `options` says otherwise.
  Files(const std::vector<std::string>& paths, const InputSettings& remembered,
        const InputOptions& options)
      : Files(std::make_shared<detail::FileSet>(paths, options, remembered), options, true) {}

  [[nodiscard]] const InputSettings& settings() const { return set_->settings; }
  [[nodiscard]] bool has_event_logs() const { return set_->has_event_logs(); }

  /// The strings with that label. Every file must have labels.
  [[nodiscard]] Files labelled(Labels labels) const {
    for (std::size_t i = 0; i < set_->files.size(); ++i) {
      if (set_->formats[i] != Format::abbadingo) {
        throw InputError(set_->files[i].name() +
                         ": only Abbadingo files have labels; use --positive and --negative");
      }
    }
    expect_rescan();
    Files part = *this;
    part.labels_ = labels;
    return part;
  }

  /// Only a `Share` can be. It reads the first lines, so it is not for pipes.
  [[nodiscard]] bool empty() const {
    const detail::BlockReader read = blocks();
    for (detail::Block block; read(block);) {
      if (holds_a_string(block)) {
        return false;
      }
    }
    return true;
  }

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return langspan::detail::scan_batches(detail::as_batches(blocks()), settings().tokens, work);
  }
  void scan_as(const Alphabet& known, const Work& work) const override {
    langspan::detail::scan_batches_as(detail::as_batches(blocks()), known, work);
  }
  void expect_rescan() const override {
    for (const detail::InputFile& file : set_->files) {
      file.keep(true);
    }
  }

 private:
  Files(std::shared_ptr<const detail::FileSet> set, const InputOptions& options, bool for_model)
      : set_(std::move(set)),
        extents_(detail::extents_of(set_->files, set_->formats, options.share)),
        labels_(options.labels.value_or(for_model ? Labels::any : Labels::positive)),
        progress_(options.progress),
        for_model_(for_model) {
    for (const detail::Extent& extent : extents_) {
      if (extent.begin == 0 && !extent.is_whole()) {  // no share sees all of this file
        const detail::BlockReader read = open_checked({.file = extent.file});
        for (detail::Block block; read(block) && !holds_a_string(block);) {
        }
      }
    }
  }

  [[nodiscard]] detail::BlockReader open(const detail::Extent& extent) const {
    const detail::InputFile& file = set_->files[extent.file];
    const Format format = set_->formats[extent.file];
    const auto share_out = [](const auto& reader) {
      return [reader](detail::Block& block) { return reader->next(block); };
    };
    if (format == Format::table || format == Format::xes) {
      const auto earlier = std::ranges::count(std::span(set_->formats).first(extent.file), format);
      return (format == Format::table ? set_->tables : set_->logs)
          .blocks(static_cast<std::size_t>(earlier));
    }
    if (format == Format::fasta) {
      return share_out(std::make_shared<detail::FastaBlocks>(file));
    }
    if (format == Format::abbadingo) {
      return share_out(std::make_shared<detail::AbbadingoBlocks>(file, labels_));
    }
    const bool prompt = for_model_ && file.is_pipe() && !file.is_kept();
    return [this, lines = detail::LineBlocks(extent.open(file), file.name(), prompt,
                                             extent.first_line)](detail::Block& block) mutable {
      block.splitting = set_->text_splitting;
      block.keep_empty = settings().keep_empty;
      return lines.next(block);
    };
  }

  [[nodiscard]] detail::BlockReader open_checked(const detail::Extent& extent) const {
    const Format format = set_->formats[extent.file];
    // A table may only continue the cases of another.
    const bool exempt = !extent.is_whole() || format == Format::table;
    std::string complaint = "the file is empty";
    if (format == Format::abbadingo && labels_ != Labels::any) {
      complaint =
          labels_ == Labels::positive ? "no string is labelled 1" : "no string is labelled 0";
    }
    complaint.insert(0, set_->files[extent.file].name() + ": ");
    return [read = open(extent), found = exempt, complaint](detail::Block& block) mutable {
      const bool more = read(block);
      found = found || (more && holds_a_string(block));
      if (!more && !found) {
        throw InputError(complaint);
      }
      return more;
    };
  }

  [[nodiscard]] detail::BlockReader blocks() const {
    return [this, next = extents_.begin(), read = detail::BlockReader(),
            lines = std::size_t{0}](detail::Block& block) mutable {
      while (!read || !read(block)) {
        if (next == extents_.end()) {
          return false;
        }
        read = open_checked(*next++);
      }
      progress_.step("lines read", lines += block.lines);
      return true;
    };
  }

  std::shared_ptr<const detail::FileSet> set_;
  std::vector<detail::Extent> extents_;
  Labels labels_;
  Progress progress_;
  bool for_model_;
};

}  // namespace langspan::io
