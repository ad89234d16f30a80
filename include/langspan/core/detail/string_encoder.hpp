#pragma once

#include <array>
#include <cstdint>

#include <langspan/core/detail/scan.hpp>
#include <langspan/core/strings.hpp>

namespace langspan::detail {

/// Gives what `for_each_name` and `Encoded::symbol_of` would, for the strings of one batch, but
/// seldom has to spell a name.
class StringEncoder {
 public:
  StringEncoder(const Alphabet& known, Encoded& out) : known_(&known), out_(&out) {}

  /// There must be room for a symbol for each element. Returns the end of those written.
  template <StringLike String>
    requires std::ranges::contiguous_range<String>
  Symbol* write(const String& string, Symbol* next) {
    using Element = std::ranges::range_value_t<String>;
    const auto take = [&](std::string_view name) { *next++ = out_->symbol_of(name, *known_); };
    if constexpr (std::convertible_to<const String&, std::string_view>) {
      if (const std::string_view text(string); write_known_ascii(text, next)) {
        return next + text.size();
      }
      for_each_name(string, take);
    } else if constexpr ((std::integral<Element> || std::is_enum_v<Element>) &&
                         sizeof(Element) <= 8 && !Utf8String<String> && !std::is_array_v<String>) {
      for (const Element value : string) {
        const auto key = static_cast<std::uint64_t>(value);
        Recent& recent = recent_[key * 0x9e3779b97f4a7c15U >> 54U];
        if (recent.symbol != no_symbol && recent.key == key) [[likely]] {
          *next++ = recent.symbol;
        } else {
          visit_name(value, take);
          recent = {.key = key, .symbol = next[-1]};
        }
      }
    } else {
      for_each_name(string, take);
    }
    return next;
  }

 private:
  struct Recent {
    std::uint64_t key = 0;
    Symbol symbol = no_symbol;
  };

  bool write_known_ascii(std::string_view text, Symbol* next) const {
    const std::array<Symbol, 256>& symbols = known_->by_byte();
    Symbol all = 0;
    unsigned bytes = 0;
    for (const char character : text) {
      const auto byte = static_cast<unsigned char>(character);
      bytes |= byte;
      all |= symbols[byte];
      *next++ = symbols[byte];
    }
    return all != no_symbol && bytes < 128;
  }

  const Alphabet* known_;
  Encoded* out_;
  std::array<Recent, 1024> recent_{};
};

}  // namespace langspan::detail
