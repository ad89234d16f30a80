#pragma once

// The boundary where the user's strings, of any type, become sequences of named symbols.

#include <concepts>
#include <ranges>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/utf8.hpp>

namespace langspan {

/// A literal, `string` or `string_view`: read as UTF-8 code points.
template <class T>
concept Utf8String = std::convertible_to<const T&, std::string_view> ||
                     std::convertible_to<const T&, std::u8string_view>;

template <class T>
concept Utf32String = std::convertible_to<const T&, std::u32string_view>;

template <class T>
concept Printable = requires(std::ostream& out, const T& value) { out << value; };

/// Anything with a name. Two symbols are the same if their names are.
template <class T>
concept SymbolLike = Character<T> || std::integral<T> || std::is_enum_v<T> || Printable<T>;

template <class T>
concept StringLike = Utf8String<T> || Utf32String<T> ||
                     (std::ranges::input_range<T> && SymbolLike<std::ranges::range_value_t<T>>);

template <class T>
concept StringRange = std::ranges::input_range<T> && StringLike<std::ranges::range_value_t<T>>;

template <class T>
concept NameVisitor = std::invocable<T&, std::string_view>;

template <StringLike String>
consteval Tokens tokens_of() {
  if constexpr (Utf8String<String> || Utf32String<String>) {
    return Tokens::chars;
  } else {
    return Character<std::ranges::range_value_t<String>> ? Tokens::chars : Tokens::words;
  }
}

namespace detail {

template <SymbolLike Value, NameVisitor Visit>
void visit_name(const Value& value, Visit& visit) {
  if constexpr (std::convertible_to<const Value&, std::string_view>) {
    visit(std::string_view(value));
  } else if constexpr (Character<Value>) {
    visit(to_utf8(static_cast<std::make_unsigned_t<Value>>(value)));
  } else if constexpr (std::integral<Value>) {
    visit(std::to_string(value));
  } else if constexpr (Printable<Value>) {
    std::ostringstream name;
    name.precision(17);  // distinct floating values keep distinct names
    name << value;
    if constexpr (std::copy_constructible<Value> && !std::floating_point<Value>) {
      PrintedValues<Value>::remember(name.view(), value);
    }
    visit(name.view());
  } else {
    visit(std::to_string(static_cast<std::underlying_type_t<Value>>(value)));
  }
}

std::string_view code_point_at(std::string_view text, std::size_t at);

template <NameVisitor Visit>
void visit_code_points(std::string_view text, Visit& visit) {
  for (std::size_t at = 0; at < text.size();) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      visit(std::string_view(&text[at++], 1));
      continue;
    }
    const std::string_view point = code_point_at(text, at);
    visit(point);
    at += point.size();
  }
}

}  // namespace detail

/// Calls `visit` with the name of each symbol in turn.
template <StringLike String, NameVisitor Visit>
void for_each_name(String&& string, Visit visit) {
  if constexpr (std::convertible_to<String, std::string_view>) {
    detail::visit_code_points(std::string_view(string), visit);
  } else if constexpr (Utf8String<String>) {
    const std::u8string_view text(string);
    detail::visit_code_points({reinterpret_cast<const char*>(text.data()), text.size()}, visit);
  } else if constexpr (Utf32String<String>) {
    for (const char32_t point : std::u32string_view(string)) {
      detail::visit_name(point, visit);
    }
  } else {
    for (auto&& value : string) {
      detail::visit_name<std::ranges::range_value_t<String>>(value, visit);
    }
  }
}

/// The string as symbols of the alphabet, which gains any that it lacks.
template <StringLike String>
Word encode(String&& string, Alphabet& alphabet) {
  Word word;
  for_each_name(string, [&](std::string_view name) { word.push_back(alphabet.intern(name)); });
  return word;
}

/// Splits at ASCII whitespace, to make a string of words: `model.accepts(words("open close"))`.
std::vector<std::string> words(std::string_view line);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/strings_impl.hpp>
#endif
