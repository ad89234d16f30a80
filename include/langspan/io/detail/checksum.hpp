#pragma once

// The checksum of a model file. It covers the values and not their spelling, so whitespace, the
// order of keys, escapes, and 1.0 for 1 do not change it.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <zlib.h>

#include <langspan/io/field.hpp>

namespace langspan::io::detail {

/// CRC-32 of a letter for each value's type, eight bytes for its size or number, and its contents.
class Checksum {
 public:
  void add(const Json& value) {
    if (value.is_object()) {
      add_head('o', value.size());
      for (const auto& [key, item] : value.items()) {
        add_text(key);
        add(item);
      }
    } else if (value.is_array()) {
      add_head('a', value.size());
      for (const Json& item : value) {
        add(item);
      }
    } else if (value.is_string()) {
      add_text(value.get_ref<const std::string&>());
    } else if (value.is_number_float()) {
      add_real(value.get<double>());
    } else if (value.is_number()) {
      add_head(value < 0 ? '-' : '+', value.get<std::uint64_t>());
    } else {
      add_head(value.is_null() ? 'n' : 'b', value.is_boolean() && value.get<bool>() ? 1 : 0);
    }
  }

  void add_text(const std::string& text) {
    add_head('s', text.size());
    pending_ += text;
  }

  std::string finish() {
    flush();
    std::string digits;
    for (unsigned shift = 32; shift > 0; shift -= 4) {
      digits += std::string_view("0123456789abcdef")[(crc_ >> (shift - 4)) & 15U];
    }
    return "crc32:" + digits;
  }

 private:
  void add_real(double real) {
    if (!std::isfinite(real)) {
      add_head('n', 0);  // it is written as null
    } else if (real == std::trunc(real) && std::abs(real) < 0x1p63) {
      add_head(real < 0 ? '-' : '+', static_cast<std::uint64_t>(static_cast<std::int64_t>(real)));
    } else {
      add_head('r', std::bit_cast<std::uint64_t>(real));
    }
  }

  void add_head(char type, std::uint64_t number) {
    std::array<char, 9> bytes{type};
    for (std::size_t i = 0; i < 8; ++i) {
      bytes[i + 1] = static_cast<char>(number >> (8 * i));
    }
    pending_.append(bytes.data(), bytes.size());
    if (pending_.size() >= std::size_t{1} << 16U) {
      flush();
    }
  }

  void flush() {
    crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(pending_.data()), pending_.size());
    pending_.clear();
  }

  std::string pending_;
  uLong crc_ = 0;
};

inline std::string checksum_of(const Json& file) {
  Checksum sum;
  for (const auto& [key, value] : file.items()) {
    if (key != "checksum") {
      sum.add_text(key);
      sum.add(value);
    }
  }
  return sum.finish();
}

}  // namespace langspan::io::detail
