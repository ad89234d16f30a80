#pragma once

#include <boost/locale/utf.hpp>
#include <iterator>
#include <string>
#include <string_view>

#include <langspan/core/error.hpp>

namespace langspan {

/// Bytes in the code point that starts the non-empty text, or 0 if it is not UTF-8.
inline std::size_t code_point_length(std::string_view text) {
  namespace utf = boost::locale::utf;
  const auto* next = text.begin();
  const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
  return point == utf::illegal || point == utf::incomplete
             ? 0
             : static_cast<std::size_t>(next - text.begin());
}

inline std::string to_utf8(char32_t point) {
  namespace utf = boost::locale::utf;
  if (!utf::is_valid_codepoint(point)) {
    throw InputError(std::to_string(point) + " is not a Unicode code point");
  }
  std::string bytes;
  utf::utf_traits<char>::encode(point, std::back_inserter(bytes));
  return bytes;
}

}  // namespace langspan
