#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/error.hpp>

namespace langspan::choice {

/// A rule or a view as plain data. Symbols stand apart from other numbers, so that a record can
/// be moved to another alphabet without knowing what it means.
struct Record {
  std::string kind;
  std::vector<std::int64_t> numbers{};
  Word symbols{};

  bool operator==(const Record&) const = default;

  template <class Number>
    requires std::integral<Number> || std::is_enum_v<Number>
  Record& number(Number value) {
    numbers.push_back(static_cast<std::int64_t>(value));
    return *this;
  }

  Record& list(WordView word) {
    symbols.insert(symbols.end(), word.begin(), word.end());
    return number(word.size());
  }
};

/// Takes a record apart in the order in which it was written, and trusts nothing in it.
class RecordReader {
 public:
  /// The record speaks of a view that cuts strings into `parts`.
  RecordReader(const Record& record, std::size_t plain_symbols, std::size_t parts = 1)
      : record_(&record), alphabet_size_(plain_symbols * parts), parts_(parts) {}

  [[nodiscard]] std::size_t parts() const { return parts_; }
  [[nodiscard]] std::size_t alphabet_size() const { return alphabet_size_; }

  void require(bool condition) const {
    if (!condition) {
      throw InputError("a saved constraint of kind '" + record_->kind + "' is damaged");
    }
  }

  std::int64_t number(std::int64_t least, std::int64_t most) {
    require(next_number_ < record_->numbers.size());
    const std::int64_t value = record_->numbers[next_number_++];
    require(least <= value && value <= most);
    return value;
  }

  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>(number(0, static_cast<std::int64_t>(bound) - 1));
  }

  bool flag() { return below(2) == 1; }

  Word list() {
    Word word(below(record_->symbols.size() - next_symbol_ + 1));
    for (Symbol& symbol : word) {
      symbol = record_->symbols[next_symbol_++];
      require(symbol < alphabet_size_);
    }
    return word;
  }

  /// A list that must be strictly increasing.
  Word set() {
    Word word = list();
    require(std::ranges::adjacent_find(word, std::greater_equal<>()) == word.end());
    return word;
  }

  void finish() const {
    require(next_number_ == record_->numbers.size() && next_symbol_ == record_->symbols.size());
  }

 private:
  const Record* record_;
  std::size_t alphabet_size_;
  std::size_t parts_;
  std::size_t next_number_ = 0;
  std::size_t next_symbol_ = 0;
};

/// Whether a sorted list holds the symbol.
inline bool has(const Word& set, Symbol symbol) { return std::ranges::binary_search(set, symbol); }

}  // namespace langspan::choice
