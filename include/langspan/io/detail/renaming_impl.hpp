#pragma once

#include <langspan/core/config.hpp>
#include <langspan/io/renaming.hpp>

namespace langspan::io {

LANGSPAN_INLINE Renaming::Renaming(const Names& names, const Alphabet& alphabet) {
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

LANGSPAN_INLINE Alphabet Renaming::readable(const Alphabet& ids) const {
  Alphabet names = apply(names_, ids);
  names.stand_for(ids);
  return names;
}

LANGSPAN_INLINE Alphabet Renaming::apply(const Names& table, const Alphabet& from) {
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

LANGSPAN_INLINE void NamedSource::scan_as(const Alphabet& known, const Work& work) const {
  ids_->scan_as(renaming_.original(known), [&](const Chunk& chunk, const WaitForTurn& turn) {
    if (chunk.alphabet.size() == known.size()) {
      work({.alphabet = known, .strings = chunk.strings, .origin = chunk.origin}, turn);
    } else {
      rename(chunk, work, turn);
    }
  });
}

}  // namespace langspan::io
