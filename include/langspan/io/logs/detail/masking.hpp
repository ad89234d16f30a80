#pragma once

// The work that every line of a raw log needs. The rest is done once for each distinct result.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include <langspan/core/detail/simd.hpp>
#include <langspan/io/detail/formats/clock.hpp>
#include <langspan/io/detail/text/byte_vectors.hpp>
#include <langspan/io/detail/text/unicode.hpp>

namespace langspan::io::detail {

/// Stands for a variable part in a masked line.
inline constexpr char variable_mark = '\x01';

constexpr bool is_ascii_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

constexpr bool is_high_byte(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// Only numbers, ids, paths and addresses hold such a byte.
constexpr bool marks_variable(char c) {
  return is_digit(c) || c == '/' || c == '\\' || c == '@' || c == '%';
}
constexpr bool is_word_byte(char c) {
  return is_ascii_letter(c) || marks_variable(c) ||
         std::string_view("_.-+~$").find(c) != std::string_view::npos;
}

inline bool is_clean_line(std::string_view line) {
  return is_plain_ascii(line) && line.find('\x1b') == std::string_view::npos;
}

/// Normalised, without a terminal's colour codes or zero bytes. If it is not UTF-8, its high bytes
/// are spelled as "%E9", so that one bad line does not stop a log from being read.
inline std::string cleaned_line(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line.substr(at).starts_with("\x1b[")) {
      at = std::min(line.find_first_not_of("0123456789;", at + 2), line.size());
    } else if (line[at] != '\0') {
      text += line[at];
    }
  }
  std::string scratch;
  try {
    return std::string(normalized(text, Spaces::unify, scratch));
  } catch (const EncodingError&) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string spelled;
    for (const char character : text) {
      const auto byte = static_cast<unsigned char>(character);
      spelled += byte < 0x80 ? std::string(1, character)
                             : std::string{'%', hex[byte / 16], hex[byte % 16]};
    }
    return spelled;
  }
}

/// Replaces each run of word bytes in which one `marks_variable` with `variable_mark`.
class Masker {
 public:
  /// The rest of a line is not looked at.
  static constexpr std::size_t most_bytes = 4096;

  Masker() {
    for (unsigned char byte = 0; byte < 128; ++byte) {
      if (is_word_byte(static_cast<char>(byte))) {
        classes_.set(byte, marks_variable(static_cast<char>(byte)) ? 1 : 0);
      }
    }
  }

  /// Valid until the next call.
  std::string_view operator()(std::string_view line) {
    const std::size_t size = line.copy(line_.data(), most_bytes);
    std::memset(&line_[size], ' ', 64);
    char* out = masked_.data();
    with_vectors([&]<std::size_t Bytes>(VectorBytes<Bytes>) {
      bool in_variable = false;
      for (std::size_t at = 0; at < size;) {
        at += mask_some<(Bytes > 16)>(&line_[at], std::min<std::size_t>(size - at, 64), in_variable,
                                      out);
      }
    });
    return {masked_.data(), out};
  }

 private:
  /// Masks up to 64 bytes, and returns how many. It stops before a word that may go on.
  template <bool Wide>
  [[gnu::always_inline]] std::size_t mask_some(const char* text, std::size_t size,
                                               bool& in_variable, char*& out) const {
    std::array<std::uint8_t, 64> codes;  // NOLINT: filled at once
    ByteVectors<Wide>::translate(text, classes_, codes.data());
    const std::uint64_t words = ByteVectors<Wide>::within(codes.data(), 0, 1);
    const std::uint64_t marks = ByteVectors<Wide>::within(codes.data(), 1, 1);
    const auto unfinished = static_cast<std::size_t>(std::countl_one(words));
    if (unfinished == 64) {  // so long a word is a variable, whatever it holds
      *out = variable_mark;
      out += std::exchange(in_variable, true) ? 0 : 1;
      return 64;
    }
    const std::size_t end = std::min(size, 64 - unfinished);
    std::size_t copied = std::exchange(in_variable, false) ? std::countr_one(words) : 0;
    const std::uint64_t whole =
        words & (~std::uint64_t{0} >> unfinished) & (~std::uint64_t{0} << copied);
    // Adding a word's marks to it carries into the byte after it.
    for (std::uint64_t ends = (whole + (marks & whole)) & ~whole; ends != 0; ends &= ends - 1) {
      const auto after = static_cast<std::size_t>(std::countr_zero(ends));
      const std::size_t start =
          after - static_cast<std::size_t>(std::countl_one(whole << (64 - after)));
      std::memcpy(out, text + copied, 64);  // a fixed size needs no call
      out += start - copied;
      *out++ = variable_mark;
      copied = after;
    }
    std::memcpy(out, text + copied, 64);
    out += end - copied;
    return end;
  }

  ByteCodes classes_;
  std::string line_ = std::string(most_bytes + 128, ' ');
  std::string masked_ = line_;
};

/// Whether the line seems to say when it was written: its first or second field is a long number
/// or a date, or it has a time of day near its start.
inline bool has_time_stamp(std::string_view line) {
  const std::string_view head = line.substr(0, 100);
  std::size_t at = 0;
  for (int field = 0; field < 2 && !head.starts_with('\t'); ++field) {
    while (at < head.size() && !is_ascii_letter(head[at]) && !is_digit(head[at])) {
      ++at;
    }
    int digits = 0;
    for (; at < head.size() && head[at] >= '-' && head[at] <= ':'; ++at) {
      if (is_digit(head[at]) && ++digits == 6) {
        return true;
      }
    }
    at = head.find(' ', at);
    if (at == std::string_view::npos || head[0] == ' ' || head[at - 1] == ':') {
      break;  // "Error: 1234567" is no stamp
    }
  }
  return !head.starts_with('\t') && has_time_of_day(head);
}

/// Whether the line belongs to the event before it, as those of a stack trace do.
inline bool is_continuation(std::string_view line, bool log_is_stamped) {
  if (line.empty() || is_digit(line[0])) {
    return line.empty();
  }
  return log_is_stamped ? !has_time_stamp(line) : line[0] == ' ' || line[0] == '\t';
}

}  // namespace langspan::io::detail
