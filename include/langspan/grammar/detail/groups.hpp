#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace langspan::detail {

/// Values grouped by a small integer key, in two flat arrays.
template <std::semiregular Value>
class Groups {
 public:
  Groups() = default;

  /// `list(add)` calls `add(key, value)` for every value. It runs twice.
  template <std::copy_constructible List>
  Groups(std::size_t keys, List list) : begins_(keys + 2) {
    list([&](std::size_t key, const Value&) { ++begins_[key + 2]; });
    for (std::size_t key = 2; key < begins_.size(); ++key) {
      begins_[key] += begins_[key - 1];
    }
    values_.resize(begins_.back());
    list([&](std::size_t key, const Value& value) { values_[begins_[key + 1]++] = value; });
  }

  [[nodiscard]] std::span<const Value> operator[](std::size_t key) const {
    return {values_.data() + begins_[key], values_.data() + begins_[key + 1]};
  }

 private:
  std::vector<std::uint32_t> begins_;
  std::vector<Value> values_;
};

/// The numbers below `count`, sorted by `less`, and equal ones in their own order.
std::vector<std::uint32_t> sorted_indices(
    std::size_t count, const std::function<bool(std::uint32_t, std::uint32_t)>& less);

}  // namespace langspan::detail

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/detail/groups_impl.hpp>
#endif
