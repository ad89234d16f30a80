#pragma once

// Readable names for event ids. They change what is written, and never a verdict.

#include <map>
#include <memory>
#include <set>
#include <string>

#include <langspan/core/source.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

/// `Names`, made one to one on an alphabet: ids that share a name become "name (id)".
class Renaming {
 public:
  Renaming(const Names& names, const Alphabet& alphabet) {
    std::map<std::string_view, std::size_t> uses;
    std::set<std::string, std::less<>> taken;
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      if (!names.contains(alphabet.name(symbol))) {
        ++uses[alphabet.name(symbol)];
        taken.emplace(alphabet.name(symbol));
      }
    }
    for (const auto& [id, name] : names) {
      ++uses[name];
    }
    for (const auto& [id, name] : names) {
      std::string unique = name;
      if (uses[name] > 1) {
        unique.append(" (").append(id).append(")");
      }
      while (!taken.insert(unique).second) {
        unique += '\'';
      }
      names_[id] = unique;
      ids_[unique] = id;
    }
  }

  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] Alphabet readable(const Alphabet& ids) const {
    Alphabet names = apply(names_, ids);
    names.stand_for(ids);
    return names;
  }
  [[nodiscard]] Alphabet original(const Alphabet& names) const { return apply(ids_, names); }

 private:
  /// Keeps every symbol's number, also that of an unseen id that equals a readable name.
  static Alphabet apply(const Names& table, const Alphabet& from) {
    Alphabet to(from.tokens());
    for (Symbol symbol = 0; symbol < from.size(); ++symbol) {
      const auto found = table.find(from.name(symbol));
      std::string name(found == table.end() ? from.name(symbol) : found->second);
      while (to.intern(name) != symbol) {
        name += '\'';
      }
    }
    return to;
  }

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

  void scan_as(const Alphabet& known, const Work& work) const override {
    ids_->scan_as(renaming_.original(known), [&](const Chunk& chunk, const WaitForTurn& turn) {
      if (chunk.alphabet.size() == known.size()) {
        work({.alphabet = known, .strings = chunk.strings, .origin = chunk.origin}, turn);
      } else {
        rename(chunk, work, turn);
      }
    });
  }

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
