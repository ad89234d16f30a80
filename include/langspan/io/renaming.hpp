#pragma once

// Readable names for event ids. They change what is written, and never a verdict.

#include <map>
#include <memory>
#include <set>
#include <string>

#include <langspan/core/config.hpp>
#include <langspan/core/source.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

/// `Names`, made one to one on an alphabet: ids that share a name become "name (id)".
class Renaming {
 public:
  Renaming(const Names& names, const Alphabet& alphabet);

  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] Alphabet readable(const Alphabet& ids) const;
  [[nodiscard]] Alphabet original(const Alphabet& names) const { return apply(ids_, names); }

 private:
  /// Keeps every symbol's number, also that of an unseen id that equals a readable name.
  static Alphabet apply(const Names& table, const Alphabet& from);

  Names names_;
  Names ids_;
};

/// Strings of ids, for a model that was `renamed`.
class NamedSource final : public Source {
 public:
  NamedSource(std::shared_ptr<const Source> ids, Renaming renaming)
      : ids_(std::move(ids)), renaming_(std::move(renaming)) {}

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return renaming_.readable(ids_->scan(
        [&](const Chunk& chunk, const WaitForTurn& turn) { rename(chunk, work, turn); }));
  }

  LANGSPAN_INLINE void scan_as(const Alphabet& known, const Work& work) const override;

  void expect_rescan() const override { ids_->expect_rescan(); }

 private:
  void rename(const Chunk& chunk, const Work& work, const WaitForTurn& turn) const {
    const Alphabet readable = renaming_.readable(chunk.alphabet);
    work({.alphabet = readable, .strings = chunk.strings, .origin = chunk.origin}, turn);
  }

  std::shared_ptr<const Source> ids_;
  Renaming renaming_;
};

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/renaming_impl.hpp>
#endif
