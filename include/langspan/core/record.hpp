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

  static Record of_kind(std::string_view kind);
  static Record of_text(std::string_view text);
  static Record of_flag(bool flag);
  template <std::integral Number>
  static Record of_number(Number number) {
    return {.type = Type::number, .value = static_cast<std::int64_t>(number)};
  }
  static Record of_list(std::vector<Record> list = {});
  static Record of_symbol(Symbol symbol);
  static Record of_word(WordView word);

  void set(std::string_view key, Record field);
  [[nodiscard]] Record with(std::string_view key, Record field) &&;

  static void require(bool condition, std::string_view fault);

  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] const Record& operator[](std::string_view key) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] const std::vector<Record>& list() const;
  [[nodiscard]] std::int64_t number(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::uint32_t below(std::size_t bound) const;
  [[nodiscard]] Word word(std::size_t alphabet_size) const;
  /// Sorted, and without repeats.
  [[nodiscard]] Word symbol_set(std::size_t alphabet_size) const;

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

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/record_impl.hpp>
#endif
