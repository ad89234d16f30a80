#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/record.hpp>

namespace langspan {

LANGSPAN_INLINE Record Record::of_kind(std::string_view kind) {
  return Record{}.with("kind", of_text(kind));
}

LANGSPAN_INLINE Record Record::of_text(std::string_view text) {
  return {.type = Type::text, .string = std::string(text)};
}

LANGSPAN_INLINE Record Record::of_flag(bool flag) {
  return {.type = Type::flag, .value = flag ? 1 : 0};
}

LANGSPAN_INLINE Record Record::of_list(std::vector<Record> list) {
  return {.type = Type::list, .items = std::move(list)};
}

LANGSPAN_INLINE Record Record::of_symbol(Symbol symbol) {
  return {.type = Type::symbol, .value = symbol};
}

LANGSPAN_INLINE Record Record::of_word(WordView word) {
  Record list = of_list();
  for (const Symbol symbol : word) {
    list.items.push_back(of_symbol(symbol));
  }
  return list;
}

LANGSPAN_INLINE void Record::set(std::string_view key, Record field) {
  keys.emplace_back(key);
  items.push_back(std::move(field));
}

LANGSPAN_INLINE Record Record::with(std::string_view key, Record field) && {
  set(key, std::move(field));
  return std::move(*this);
}

LANGSPAN_INLINE void Record::require(bool condition, std::string_view fault) {
  if (!condition) {
    throw InputError("a saved rule " + std::string(fault));
  }
}

LANGSPAN_INLINE bool Record::has(std::string_view key) const {
  return std::ranges::find(keys, key) != keys.end();
}

LANGSPAN_INLINE const Record& Record::operator[](std::string_view key) const {
  const auto found = std::ranges::find(keys, key);
  if (found == keys.end()) {
    throw InputError("a saved rule lacks \"" + std::string(key) + '"');
  }
  return items[static_cast<std::size_t>(found - keys.begin())];
}

LANGSPAN_INLINE const std::string& Record::text() const {
  require(type == Type::text, "has something else where text must be");
  return string;
}

LANGSPAN_INLINE bool Record::flag() const {
  require(type == Type::flag, "has something else where true or false must be");
  return value != 0;
}

LANGSPAN_INLINE const std::vector<Record>& Record::list() const {
  require(type == Type::list, "has something else where a list must be");
  return items;
}

LANGSPAN_INLINE std::int64_t Record::number(std::int64_t least, std::int64_t most) const {
  require(type == Type::number || type == Type::symbol, "has something else for a number");
  require(least <= value && value <= most, "has a number out of range");
  return value;
}

LANGSPAN_INLINE std::uint32_t Record::below(std::size_t bound) const {
  return static_cast<std::uint32_t>(number(0, static_cast<std::int64_t>(bound) - 1));
}

LANGSPAN_INLINE Word Record::word(std::size_t alphabet_size) const {
  Word symbols;
  for (const Record& item : list()) {
    symbols.push_back(item.below(alphabet_size));
  }
  return symbols;
}

LANGSPAN_INLINE Word Record::symbol_set(std::size_t alphabet_size) const {
  Word symbols = word(alphabet_size);
  std::ranges::sort(symbols);
  symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
  return symbols;
}

}  // namespace langspan
