#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/hash.hpp>
#include <langspan/core/limits.hpp>
#include <langspan/core/token_value.hpp>

namespace langspan {

/// A symbol's number in an `Alphabet`. Algorithms see only these.
using Symbol = std::uint32_t;
using Word = std::vector<Symbol>;
using WordView = std::span<const Symbol>;

inline constexpr Symbol no_symbol = Interner<char>::absent;

inline constexpr Limit alphabet_limit{
    .what = "distinct symbols",
    .most = 2'000'000,
    .advice = "remove ids, times and other values that make every symbol different"};

/// How symbols make up a line: characters join with nothing, words with one space.
enum class Tokens : std::uint8_t { chars, words };

/// The users' symbol names, numbered in order of arrival.
class Alphabet {
 public:
  explicit Alphabet(Tokens tokens = Tokens::chars);

  [[nodiscard]] Tokens tokens() const { return tokens_; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }

  /// Valid until the next `intern`.
  [[nodiscard]] std::string_view name(Symbol symbol) const {
    return {names_[symbol].data(), names_[symbol].size()};
  }

  /// Says that these names are readable stand-ins for those of `ids`, symbol by symbol.
  void stand_for(Alphabet ids);

  /// The name that the data has, which is the one that feature maps go by.
  [[nodiscard]] std::string_view data_name(Symbol symbol) const {
    return ids_ && symbol < ids_->size() ? ids_->name(symbol) : name(symbol);
  }

  /// The symbol of that name, or `no_symbol`.
  [[nodiscard]] Symbol find(std::string_view name) const {
    return name.size() == 1 ? by_byte_[static_cast<unsigned char>(name[0])] : names_.find(name);
  }

  /// `find` for all one-byte names, for readers' inner loops.
  [[nodiscard]] const std::array<Symbol, 256>& by_byte() const { return by_byte_; }

  Symbol intern(std::string_view name) {
    const Symbol known = find(name);
    return known != no_symbol ? known : add(name);
  }

  /// Adds the other alphabet's names, and returns the number here of each of its symbols.
  Word absorb(const Alphabet& other);

  /// The string as a line of input.
  [[nodiscard]] std::string spell(WordView word) const;

 private:
  Symbol add(std::string_view name);

  Tokens tokens_;
  Interner<char> names_;
  std::array<Symbol, 256> by_byte_{};
  std::shared_ptr<const Alphabet> ids_;
};

/// A word together with its alphabet, for feature maps and kernels that look at names.
/// Those that do not may take a plain `WordView`.
class Text : public WordView {
 public:
  /// A `Symbol`, except that a cast to an enumeration gives the user's value and not its number.
  struct Element {
    Symbol symbol;
    const Alphabet* alphabet;

    operator Symbol() const { return symbol; }

    template <class Enum>
      requires std::is_enum_v<Enum>
    explicit operator Enum() const {
      return token_value<Enum>(alphabet->data_name(symbol));
    }
  };

  Text(WordView word, const Alphabet& alphabet) : WordView(word), alphabet_(&alphabet) {}

  [[nodiscard]] const Alphabet& alphabet() const { return *alphabet_; }
  [[nodiscard]] std::string_view name(std::size_t position) const {
    return alphabet_->data_name((*this)[position]);
  }

  Element operator[](std::size_t position) const {
    return {WordView::operator[](position), alphabet_};
  }

  /// The token as the user gave it: an integer, a character, an enumerator or whatever `<<` prints.
  template <std::copy_constructible Token>
  [[nodiscard]] Token value(std::size_t position) const {
    return token_value<Token>(name(position));
  }

 private:
  const Alphabet* alphabet_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/alphabet_impl.hpp>
#endif
