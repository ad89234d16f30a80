#pragma once

#include <string>
#include <vector>

#include <langspan/core/source.hpp>
#include <langspan/io/guess_tokens.hpp>
#include <langspan/io/options.hpp>
#include <langspan/io/scan.hpp>

namespace langspan::io {

/// The strings in some files, for any learner or `check`. "-" is standard input.
class Files final : public Source {
 public:
  /// Reads examples.
  explicit Files(const std::vector<std::string>& paths, InputOptions options = {})
      : files_(paths.begin(), paths.end()), options_(std::move(options)) {
    settings_.tokens = options_.tokens ? *options_.tokens : detail::guess_tokens(files_);
    guessed_ = !options_.tokens;
    settings_.trim = guessed_ && settings_.tokens == Tokens::chars;
    settings_.keep_empty = options_.keep_empty;
  }

  /// Reads strings as a model's examples were read, except where `options` says otherwise.
  Files(const std::vector<std::string>& paths, InputSettings remembered, InputOptions options)
      : files_(paths.begin(), paths.end()),
        options_(std::move(options)),
        settings_(std::move(remembered)) {
    if (options_.tokens) {
      settings_.tokens = *options_.tokens;
      settings_.trim = false;
    }
    settings_.keep_empty |= options_.keep_empty;
  }

  [[nodiscard]] const InputSettings& settings() const { return settings_; }

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return detail::scan_blocks(blocks(), settings_.tokens, work);
  }
  void scan_as(const Alphabet& known, const Work& work) const override {
    detail::scan_blocks_as(blocks(), known, work);
  }
  void expect_rescan() const override {
    for (const detail::InputFile& file : files_) {
      file.keep(true);
    }
  }

 private:
  [[nodiscard]] detail::Splitting splitting() const {
    if (settings_.tokens == Tokens::words) {
      return detail::Splitting::words;
    }
    if (guessed_) {
      return detail::Splitting::guessed_chars;
    }
    return settings_.trim ? detail::Splitting::trimmed_chars : detail::Splitting::chars;
  }

  [[nodiscard]] detail::BlockReader open(const detail::InputFile& file) const {
    return
        [this, lines = detail::LineBlocks(file.open(), file.name())](detail::Block& block) mutable {
          block.splitting = splitting();
          block.keep_empty = settings_.keep_empty;
          return lines.next(block);
        };
  }

  [[nodiscard]] detail::BlockReader blocks() const {
    return [this, next = files_.begin(), read = detail::BlockReader(),
            lines = std::size_t{0}](detail::Block& block) mutable {
      while (!read || !read(block)) {
        if (next == files_.end()) {
          return false;
        }
        read = open(*next++);
      }
      options_.progress.step("lines read", lines += block.lines);
      return true;
    };
  }

  std::vector<detail::InputFile> files_;
  InputOptions options_;
  InputSettings settings_;
  bool guessed_ = false;
};

}  // namespace langspan::io
