#pragma once

// Bytes to text: one spelling for each character, and a named cause for anything but UTF-8.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <utf8proc.h>

#include <langspan/core/limits.hpp>

namespace langspan::io::detail {

/// Putting them in order takes time that grows with the square.
inline constexpr Limit combining_limit{
    .what = "combining marks in a row", .most = 100, .advice = "no script needs so many"};

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

constexpr bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

/// Removes the first word from the text and returns it; empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
  text.remove_prefix(word.size());
  return word;
}

/// Says why the text is not UTF-8. The caller adds the place.
class EncodingError : public InputError {
 public:
  explicit EncodingError(std::string_view text) : InputError(complaint(text)) {}

 private:
  static std::string complaint(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> signatures{
        {{"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
         {"\xd0\xcf\x11\xe0", "a spreadsheet; save it as CSV"},
         {"PAR1", "Parquet; save it as CSV"},
         {"\x1f\x8b", "gzipped twice; pipe it through zcat"},
         {"BZh", "packed by bzip2; pipe it through bzcat"},
         {"\xfd\x37zXZ", "packed by xz; pipe it through xzcat"},
         {"\x28\xb5\x2f\xfd", "packed by zstd; pipe it through zstdcat"}}};
    for (const auto& [start, advice] : signatures) {
      if (text.starts_with(start)) {
        return "this is not text, but " + std::string(advice);
      }
    }
    return "the encoding is not UTF-8 (" + suspect(text) +
           "); save the file as UTF-8, or convert it with iconv";
  }

  static std::string suspect(std::string_view text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
      return "it is UTF-16 or UTF-32";
    }
    return text.find('\0') != std::string_view::npos
               ? "it has zero bytes, as UTF-16 and binary files do"
               : "it may be Latin-1 or Windows-1252";
  }
};

/// Whether a no-break space and its like become ordinary spaces.
enum class Spaces : std::uint8_t { keep, unify };

inline bool is_mark(utf8proc_int32_t point) {
  const auto category = utf8proc_category(point);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

inline void require_few_marks(std::string_view text) {
  std::size_t marks = 0;
  while (text.size() + 2 * marks > 2 * combining_limit.most) {  // a mark has two bytes or more
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                         static_cast<utf8proc_ssize_t>(text.size()), &point);
    if (size <= 0) {
      return;
    }
    if (point != 0xfeff) {  // which is dropped
      marks = is_mark(point) ? marks + 1 : 0;
    }
    combining_limit.require(marks);
    text.remove_prefix(static_cast<std::size_t>(size));
  }
}

inline std::string map_part(std::string_view text, int options, Spaces spaces) {
  const auto unify = [](utf8proc_int32_t point, void* /*unused*/) {
    return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS ? utf8proc_int32_t{' '} : point;
  };
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
      static_cast<utf8proc_ssize_t>(text.size()), &mapped,
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the options are bits
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options),
      spaces == Spaces::unify ? +unify : nullptr, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) {
    throw std::bad_alloc();
  }
  if (size < 0 || text.find('\0') != std::string_view::npos) {
    throw EncodingError(text);
  }
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

inline std::string map_text(std::string_view text, int options, Spaces spaces) {
  require_few_marks(text);
  // utf8proc 2.8 deletes this vowel after a Hangul syllable. It combines with nothing.
  constexpr std::string_view vowel = "\u11a7";
  std::string mapped;
  for (std::size_t at = text.find(vowel); at != std::string_view::npos; at = text.find(vowel)) {
    mapped.append(map_part(text.substr(0, at), options, spaces)).append(vowel);
    text.remove_prefix(at + vowel.size());
  }
  return mapped.append(map_part(text, options, spaces));
}

inline bool is_plain_ascii(std::string_view text) {
  // No early exit, so that the loop vectorises. Only 1 to 127 leave the top bit clear.
  unsigned char bits = 0;
  for (const char byte : text) {
    bits |= static_cast<unsigned char>(byte | (byte - 1));
  }
  return bits < 0x80;
}

/// The text with composed accents (NFC) and no byte order marks. It may lie in `scratch`.
inline std::string_view normalized(std::string_view text, Spaces spaces, std::string& scratch) {
  if (is_plain_ascii(text)) {
    return text;
  }
  scratch = map_text(text, 0, spaces);
  if (scratch.find(byte_order_mark) != std::string::npos) {
    std::string unmarked;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view part = text.substr(at, text.find(byte_order_mark, at) - at);
      unmarked += part;
      at += part.size() + byte_order_mark.size();
    }
    scratch = map_text(unmarked, 0, spaces);
  }
  return scratch;
}

/// Whether a character that survives `normalized` does so whatever stands before it.
inline bool never_combines(char32_t point) {
  const bool mark = is_mark(static_cast<utf8proc_int32_t>(point));
  const bool hangul_part = point >= 0x1100 && point < 0x1200;
  return !mark && !hangul_part && point < 0x10000;
}

/// Trimmed, with one space for each run of whitespace. It may lie in `scratch`.
inline std::string_view squeezed(std::string_view text, std::string& scratch) {
  if (std::ranges::none_of(text, is_space)) {
    return text;
  }
  scratch = take_word(text);
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    scratch += ' ';
    scratch += word;
  }
  return scratch;
}

inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lower;
}

/// For comparing names without regard to letter case.
inline std::string case_folded(std::string_view text) {
  return map_text(text, UTF8PROC_CASEFOLD, Spaces::unify);
}

}  // namespace langspan::io::detail
