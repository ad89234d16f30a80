#pragma once

#include <langspan/core/config.hpp>
#include <langspan/io/detail/file_set.hpp>
#include <langspan/io/detail/formats/names.hpp>
#include <langspan/io/detail/text/scan.hpp>
#include <langspan/io/files.hpp>

namespace langspan::io {

LANGSPAN_INLINE Files::Files(const std::vector<std::string>& paths, const InputOptions& options)
    : set_(std::make_shared<detail::FileSet>(paths, options, std::nullopt)),
      labels_(options.labels) {
  set_->require_strings_in_split_files(labels_);
}

LANGSPAN_INLINE Files::Files(const std::vector<std::string>& paths, const InputSettings& remembered,
                             const InputOptions& options)
    : set_(std::make_shared<detail::FileSet>(paths, options, remembered)), labels_(options.labels) {
  set_->require_strings_in_split_files(labels_);
}

LANGSPAN_INLINE const InputSettings& Files::settings() const { return set_->settings(); }
LANGSPAN_INLINE bool Files::has_event_logs() const { return set_->has_event_logs(); }
LANGSPAN_INLINE const std::vector<std::string>& Files::notes() const { return set_->notes(); }
LANGSPAN_INLINE bool Files::has_labels() const { return set_->first_unlabelled() == nullptr; }

LANGSPAN_INLINE std::vector<std::string> Files::paths() const {
  std::vector<std::string> all;
  for (const detail::InputFile& file : set_->files()) {
    all.push_back(file.path());
  }
  return all;
}

LANGSPAN_INLINE Files Files::labelled(Labels labels) const {
  if (const detail::InputFile* const file = set_->first_unlabelled()) {
    throw InputError(file->name() +
                     ": only Abbadingo files, and FASTA files whose headings are >1 and >0, have "
                     "labels; use --positive and --negative");
  }
  expect_rescan();
  Files part = *this;
  part.labels_ = labels;
  return part;
}

LANGSPAN_INLINE bool Files::empty() const {
  if (const Source* const log = set_->raw_log()) {
    std::atomic<bool> found{false};
    log->scan([&](const Chunk& /*chunk*/, const WaitForTurn& /*turn*/) { found = true; });
    return !found;
  }
  const detail::BlockReader read = set_->blocks(labels_);
  for (detail::Block block; read(block);) {
    if (holds_a_string(block)) {
      return false;
    }
  }
  return true;
}

LANGSPAN_INLINE Alphabet Files::scan(const Work& work) const {
  if (const Source* const log = set_->raw_log()) {
    return log->scan(work);
  }
  return langspan::detail::scan_batches(detail::as_batches(set_->nonempty_blocks(labels_)),
                                        settings().tokens, work);
}

LANGSPAN_INLINE void Files::scan_as(const Alphabet& known, const Work& work) const {
  if (const Source* const log = set_->raw_log()) {
    log->scan_as(known, work);
  } else {
    langspan::detail::scan_batches_as(detail::as_batches(set_->nonempty_blocks(labels_)), known,
                                      work);
  }
}

LANGSPAN_INLINE void Files::expect_rescan() const {
  for (const detail::InputFile& file : set_->files()) {
    file.keep(true);
  }
}

LANGSPAN_INLINE Tokens guess_tokens(std::span<const std::string_view> lines) {
  detail::TokenGuess guess;
  for (std::size_t i = 0; i < lines.size() && !guess.has_enough(); ++i) {
    guess.add(lines[i], [&] { return "string " + std::to_string(i + 1); });
  }
  return guess.result();
}

LANGSPAN_INLINE Names read_names(const std::string& path) {
  return detail::names_in(detail::InputFile(path));
}

}  // namespace langspan::io
