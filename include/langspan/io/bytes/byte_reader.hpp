#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>

#include <langspan/core/limits.hpp>

namespace langspan::io::detail {

/// Fills the start of the span, and returns how many bytes; 0 only at the end.
using ByteReader = std::function<std::size_t(std::span<char>)>;

/// Returns fewer bytes than asked for only at the end.
inline std::size_t read_fully(const ByteReader& read, std::span<char> bytes) {
  std::size_t size = 0;
  for (std::size_t count = 1; count > 0 && size < bytes.size(); size += count) {
    count = read(bytes.subspan(size));
  }
  return size;
}

/// Up to `count` of the first bytes, which `read` will still deliver.
inline std::string peek(ByteReader& read, std::size_t count) {
  std::string head(count, '\0');
  head.resize(read_fully(read, head));
  read = [rest = std::move(read), head, at = std::size_t{0},
          ended = head.size() < count](std::span<char> bytes) mutable -> std::size_t {
    if (at == head.size()) {
      return ended ? 0 : rest(bytes);
    }
    const std::size_t copied = head.copy(bytes.data(), bytes.size(), at);
    at += copied;
    return copied;
  };
  return head;
}

/// `Limit::require`, with the place in front of the message.
inline void require_at(const std::string& place, const Limit& limit, std::uint64_t value) {
  try {
    limit.require(value);
  } catch (const LimitError& error) {
    throw LimitError(place + ": " + error.what());
  }
}

}  // namespace langspan::io::detail
