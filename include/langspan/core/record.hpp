#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/error.hpp>

namespace langspan {

/// A view, a map or a rule as plain data with named fields, in the shape of JSON. Symbols are told
/// from other numbers, so that a record can move to another alphabet without being understood.
/// Reading checks types and ranges, and throws an `InputError`.
struct Record {
  enum class Type : std::uint8_t { fields, list, number, flag, text, symbol };

  Type type = Type::fields;
  std::int64_t value = 0;
  std::string string{};
  /// The name of each item, if they are fields.
  std::vector<std::string> keys{};
  std::vector<Record> items{};

  bool operator==(const Record&) const = default;

  static Record of_kind(std::string_view kind) { return Record{}.with("kind", of_text(kind)); }
  static Record of_text(std::string_view text) {
    return {.type = Type::text, .string = std::string(text)};
  }
  static Record of_flag(bool flag) { return {.type = Type::flag, .value = flag ? 1 : 0}; }
  template <std::integral Number>
  static Record of_number(Number number) {
    return {.type = Type::number, .value = static_cast<std::int64_t>(number)};
  }
  static Record of_list(std::vector<Record> list = {}) {
    return {.type = Type::list, .items = std::move(list)};
  }
  static Record of_symbol(Symbol symbol) { return {.type = Type::symbol, .value = symbol}; }
  static Record of_word(WordView word) {
    Record list = of_list();
    for (const Symbol symbol : word) {
      list.items.push_back(of_symbol(symbol));
    }
    return list;
  }

  void set(std::string_view key, Record field) {
    keys.emplace_back(key);
    items.push_back(std::move(field));
  }
  [[nodiscard]] Record with(std::string_view key, Record field) && {
    set(key, std::move(field));
    return std::move(*this);
  }

  static void require(bool condition, std::string_view fault) {
    if (!condition) {
      throw InputError("a saved rule " + std::string(fault));
    }
  }

  [[nodiscard]] bool has(std::string_view key) const {
    return std::ranges::find(keys, key) != keys.end();
  }
  [[nodiscard]] const Record& operator[](std::string_view key) const {
    const auto found = std::ranges::find(keys, key);
    if (found == keys.end()) {
      throw InputError("a saved rule lacks \"" + std::string(key) + '"');
    }
    return items[static_cast<std::size_t>(found - keys.begin())];
  }

  [[nodiscard]] const std::string& text() const {
    require(type == Type::text, "has something else where text must be");
    return string;
  }
  [[nodiscard]] bool flag() const {
    require(type == Type::flag, "has something else where true or false must be");
    return value != 0;
  }
  [[nodiscard]] const std::vector<Record>& list() const {
    require(type == Type::list, "has something else where a list must be");
    return items;
  }
  [[nodiscard]] std::int64_t number(std::int64_t least, std::int64_t most) const {
    require(type == Type::number || type == Type::symbol, "has something else for a number");
    require(least <= value && value <= most, "has a number out of range");
    return value;
  }
  [[nodiscard]] std::uint32_t below(std::size_t bound) const {
    return static_cast<std::uint32_t>(number(0, static_cast<std::int64_t>(bound) - 1));
  }
  [[nodiscard]] Word word(std::size_t alphabet_size) const {
    Word symbols;
    for (const Record& item : list()) {
      symbols.push_back(item.below(alphabet_size));
    }
    return symbols;
  }
  /// Sorted, and without repeats.
  [[nodiscard]] Word symbol_set(std::size_t alphabet_size) const {
    Word symbols = word(alphabet_size);
    std::ranges::sort(symbols);
    symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
    return symbols;
  }

  /// Replaces each symbol by what `change` makes of it.
  template <std::invocable<Symbol> Change>
  void change_symbols(const Change& change) {
    if (type == Type::symbol) {
      *this = change(static_cast<Symbol>(value));
      return;
    }
    for (Record& item : items) {
      item.change_symbols(change);
    }
  }
};

/// Whether a sorted list holds the symbol.
inline bool has_symbol(WordView set, Symbol symbol) {
  return std::ranges::binary_search(set, symbol);
}

}  // namespace langspan
