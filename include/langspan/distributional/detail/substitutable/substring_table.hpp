#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/core/corpus.hpp>

namespace langspan {

inline constexpr Limit sample_symbol_limit{.what = "symbols in the examples of a grammar",
                                           .most = 200'000'000,
                                           .advice = "learn from fewer examples"};
inline constexpr Limit shared_context_limit{
    .what = "symbols in the substrings that share a context",
    .most = 2'000'000'000,
    .advice = "they grow as length^3: use shorter or fewer examples, or words as symbols"};

inline constexpr Limit occurrence_limit{
    .what = "occurrences of substrings that share a context",
    .most = 200'000'000,
    .advice = "they grow as length^2: use shorter or fewer examples, or words as symbols"};

namespace detail {

/// Numbers distinct substrings of a corpus. It stores where each was first seen, and hashes any
/// substring in constant time. Equal hashes are confirmed by comparing the text. An `Interner`
/// would have to read and copy every substring, which is cubic in the length of the examples.
class SubstringTable {
 public:
  static constexpr std::uint32_t absent = HashIndex::absent;
  /// In `Corpus::symbols`.
  struct Place {
    std::uint32_t offset;
    std::uint32_t length;
  };
  struct Query {
    std::uint32_t offset;
    std::uint32_t length;
    std::uint32_t hash;
  };

  explicit SubstringTable(const Corpus& strings) : strings_(&strings), text_(strings.symbols()) {
    sample_symbol_limit.require(text_.size());
    prefixes_.reserve(text_.size() + 1);
    for (const Symbol symbol : text_) {
      prefixes_.push_back(prefixes_.back() * base + mix(symbol + 1));
    }
    for (const WordView word : strings) {
      while (powers_.size() <= word.size()) {
        powers_.push_back(powers_.back() * base);
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] const Place& place(std::uint32_t id) const { return places_[id]; }
  [[nodiscard]] WordView operator[](std::uint32_t id) const {
    return text_.subspan(places_[id].offset, places_[id].length);
  }
  [[nodiscard]] std::size_t offset_of(std::size_t string) const {
    return static_cast<std::size_t>((*strings_)[string].data() - text_.data());
  }

  [[nodiscard]] Query query(std::size_t offset, std::size_t length) const {
    const std::uint64_t sum = prefixes_[offset + length] - prefixes_[offset] * powers_[length];
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length),
            static_cast<std::uint32_t>(((sum + length) * 0x9e3779b97f4a7c15U) >> 32U)};
  }

  /// A look-up follows three pointers in a table far larger than the cache. This follows them for
  /// many queries side by side. GCC would drop a call to it, as having no effect.
  [[gnu::always_inline]] void prefetch(std::span<const Query> queries) const {
    const auto likely = [&](const Query& one) {
      const std::uint32_t id = index_.guess(one.hash);
      return id != absent ? &places_[id] : nullptr;
    };
    for (const Query& one : queries) {
      index_.prefetch(one.hash);
    }
    for (const Query& one : queries) {
      __builtin_prefetch(likely(one));
    }
    for (const Query& one : queries) {
      if (const Place* place = likely(one)) {
        __builtin_prefetch(&text_[place->offset]);
      }
    }
  }

  [[nodiscard]] std::uint32_t find(const Query& query) const {
    return index_.find(query.hash, [&](std::uint32_t id) { return holds(id, query); });
  }

  std::uint32_t intern(const Query& query) {
    const std::uint32_t id =
        index_.insert(query.hash, [&](std::uint32_t known) { return holds(known, query); });
    if (id == size()) {
      places_.push_back({query.offset, query.length});
    }
    return id;
  }

 private:
  static constexpr std::uint64_t base = 0xd1342543de82ef95U;

  [[nodiscard]] bool holds(std::uint32_t id, const Query& query) const {
    return places_[id].length == query.length &&
           (places_[id].offset == query.offset ||
            std::ranges::equal((*this)[id], text_.subspan(query.offset, query.length)));
  }

  const Corpus* strings_;
  WordView text_;
  std::vector<std::uint64_t> prefixes_{0};
  std::vector<std::uint64_t> powers_{1};
  std::vector<Place> places_;
  HashIndex index_;
};

}  // namespace detail

}  // namespace langspan
