#pragma once

#include <clocale>
#include <cstdint>
#include <cwctype>
#include <string_view>

#include <langspan/core/utf8.hpp>

namespace langspan {

enum class CharacterKind : std::uint8_t { digit, capital, small_letter, other };

/// The kind of a name that is one code point, by the C library's Unicode tables. Letters without
/// case count as small.
inline CharacterKind character_kind(std::string_view name) {
  if (name.empty() || code_point_length(name) != name.size()) {
    return CharacterKind::other;
  }
  const auto* next = name.begin();
  const std::wint_t point = boost::locale::utf::utf_traits<char>::decode(next, name.end());
  static const locale_t unicode = [] {
    const locale_t found = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return found != nullptr ? found : newlocale(LC_CTYPE_MASK, "C", nullptr);
  }();
  if (iswdigit_l(point, unicode) != 0) {
    return CharacterKind::digit;
  }
  if (iswupper_l(point, unicode) != 0) {
    return CharacterKind::capital;
  }
  return iswalpha_l(point, unicode) != 0 ? CharacterKind::small_letter : CharacterKind::other;
}

}  // namespace langspan
