#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace langspan::detail {

/// Union-find. A set is known by its least element.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  [[nodiscard]] std::size_t size() const { return parents_.size(); }
  void add() { parents_.push_back(static_cast<std::uint32_t>(parents_.size())); }

  std::uint32_t find(std::uint32_t element) {
    while (parents_[element] != element) {
      parents_[element] = parents_[parents_[element]];
      element = parents_[element];
    }
    return element;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// For each element the number of its set. Sets are numbered by their least elements.
  std::vector<std::uint32_t> numbered() {
    std::vector<std::uint32_t> numbers(size());
    std::uint32_t count = 0;
    for (std::uint32_t element = 0; element < size(); ++element) {
      // A parent is never greater than its child, so it has its number already.
      numbers[element] = parents_[element] == element ? count++ : numbers[parents_[element]];
    }
    return numbers;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace langspan::detail
