#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/source.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {
namespace detail {
class FileSet;
}  // namespace detail

/// The strings in some files or folders, for any learner or `check`. "-" is standard input. Tables
/// and XES logs are read at once, and other files streamed. Copies share the files.
class Files final : public Source {
 public:
  /// Reads examples. A file without any string is an error.
  explicit Files(const std::vector<std::string>& paths, const InputOptions& options = {});

  /// Reads strings as a model's examples were read, except where `options` says otherwise.
  Files(const std::vector<std::string>& paths, const InputSettings& remembered,
        const InputOptions& options);

  [[nodiscard]] const InputSettings& settings() const;
  [[nodiscard]] bool has_event_logs() const;
  /// With each folder replaced by its files.
  [[nodiscard]] std::vector<std::string> paths() const;
  /// What a user should know about how the files were read, such as what was left out.
  [[nodiscard]] const std::vector<std::string>& notes() const;

  /// Whether every file has labels: Abbadingo, or FASTA whose headings are ">1" and ">0".
  [[nodiscard]] bool has_labels() const;
  /// The strings with that label. Every file must have labels.
  [[nodiscard]] Files labelled(Labels labels) const;

  /// It reads the first lines, so a pipe needs `expect_rescan` first.
  [[nodiscard]] bool empty() const;

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  LANGSPAN_INLINE Alphabet scan(const Work& work) const override;
  LANGSPAN_INLINE void scan_as(const Alphabet& known, const Work& work) const override;
  LANGSPAN_INLINE void expect_rescan() const override;

 private:
  std::shared_ptr<const detail::FileSet> set_;
  std::optional<Labels> labels_;
};

/// Words or characters, as `Files` would decide for these lines.
Tokens guess_tokens(std::span<const std::string_view> lines);

/// Reads an id and its name from each line, with a tab, comma, semicolon, "=" or spaces between.
/// A title or header does no harm: it names an id that no string holds.
Names read_names(const std::string& path);

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/files_impl.hpp>
#endif
