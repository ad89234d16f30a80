#pragma once

#include <exception>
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

/// Reads the first bytes ahead of time, and then delivers them with the rest.
class PeekingReader {
 public:
  PeekingReader(ByteReader read, std::size_t count) : rest_(std::move(read)), head_(count, '\0') {
    head_.resize(read_fully(rest_, head_));
  }

  [[nodiscard]] const std::string& head() const { return head_; }

  std::size_t operator()(std::span<char> bytes) {
    const std::size_t copied = head_.copy(bytes.data(), bytes.size(), delivered_);
    delivered_ += copied;
    return copied > 0 ? copied : rest_(bytes);
  }

 private:
  ByteReader rest_;
  std::string head_;
  std::size_t delivered_ = 0;
};

/// The exception that is being handled, with the place in front of its message if it is about the
/// input.
inline std::exception_ptr with_place(const std::string& place) {
  try {
    throw;
  } catch (const LimitError& error) {
    return std::make_exception_ptr(LimitError(place + ": " + error.what()));
  } catch (const InputError& error) {
    return std::make_exception_ptr(InputError(place + ": " + error.what()));
  } catch (...) {
    return std::current_exception();
  }
}

/// `Limit::require`, with the place in front of the message.
inline void require_at(const std::string& place, const Limit& limit, std::uint64_t value) {
  try {
    limit.require(value);
  } catch (const LimitError&) {
    std::rethrow_exception(with_place(place));
  }
}

}  // namespace langspan::io::detail
