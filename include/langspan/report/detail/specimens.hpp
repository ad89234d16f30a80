#pragma once

#include <map>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/hash.hpp>

namespace langspan::report {

/// A string by the names of its symbols.
using Names = std::vector<std::string>;

inline Names names_of(const Text& text) {
  Names names;
  names.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    names.emplace_back(text.name(i));
  }
  return names;
}

/// It does not depend on how the symbols are numbered.
inline std::uint64_t hash_of(const Text& text) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    hash = mix(hash + hash_sequence<char>(text.name(i)));
  }
  return hash;
}

/// The distinct strings with the least hashes: an even sample, the same with any threads.
class Specimens {
 public:
  static constexpr std::size_t most = 400;
  static constexpr std::size_t longest = 1000;

  void add(const Text& text) {
    if (text.size() > longest) {
      return;
    }
    const std::uint64_t hash = hash_of(text);
    if (!by_hash_.contains(hash) && (by_hash_.size() < most || hash < by_hash_.rbegin()->first)) {
      by_hash_.emplace(hash, names_of(text));
      trim();
    }
  }

  void absorb(Specimens& other) {
    by_hash_.merge(other.by_hash_);
    trim();
  }

  [[nodiscard]] std::vector<Names> strings() const {
    std::vector<Names> all;
    all.reserve(by_hash_.size());
    for (const auto& entry : by_hash_) {
      all.push_back(entry.second);
    }
    return all;
  }

 private:
  void trim() {
    while (by_hash_.size() > most) {
      by_hash_.erase(std::prev(by_hash_.end()));
    }
  }

  std::map<std::uint64_t, Names> by_hash_;
};

}  // namespace langspan::report
