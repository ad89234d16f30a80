#pragma once

// A bounded sample that does not depend on the order of the strings, or on how they were split.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/corpus.hpp>

namespace langspan::selection {

/// Distinct strings, and how often each was drawn.
struct Draws {
  Corpus strings{};
  std::vector<std::uint64_t> counts{};
  std::uint64_t total = 0;

  [[nodiscard]] std::size_t size() const { return counts.size(); }

  void add(WordView word, std::uint64_t count) {
    if (count > 0) {
      strings.add(word);
      counts.push_back(count);
      total += count;
    }
  }

  void add(const Draws& more) {
    for (std::size_t i = 0; i < more.size(); ++i) {
      add(more.strings[i], more.counts[i]);
    }
  }
};

/// The distinct strings of lowest rank, and how often each came. The rank only chooses the sample:
/// strings are told apart by their symbols.
struct ExampleSample {
  static constexpr std::uint64_t no_cut = UINT64_MAX;

  /// Every symbol of the data, sorted by name.
  Alphabet alphabet;
  /// Sorted by rank.
  Draws draws{};
  /// Strings whose rank reaches this were left out.
  std::uint64_t cut = no_cut;
  /// All the strings, with duplicates and those left out.
  std::uint64_t total = 0;

  [[nodiscard]] bool complete() const { return cut == no_cut; }

  /// The share of the distinct strings that are here, if ranks are plain hashes.
  [[nodiscard]] double share() const {
    return complete() ? 1 : static_cast<double>(std::max<std::uint64_t>(cut, 1)) * 0x1p-63;
  }
};

/// Hashes strings by the names of their symbols, so that numbering does not matter.
class NameHasher {
 public:
  explicit NameHasher(const Alphabet& alphabet) {
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      hashes_.push_back(hash_sequence<char>(alphabet.data_name(symbol)));
    }
  }

  /// Below 2^63.
  std::uint64_t operator()(WordView word) const {
    std::uint64_t state = word.size();
    for (const Symbol symbol : word) {
      state = std::rotl(state, 23) * 0x9e3779b97f4a7c15U + hashes_[symbol];
    }
    return mix(state) >> 1U;
  }

 private:
  std::vector<std::uint64_t> hashes_;
};

/// Counts strings by their hashes, roughly, in fixed space: one row of a count-min sketch.
class FrequencySketch {
 public:
  static constexpr std::size_t buckets = std::size_t{1} << 16U;

  std::vector<std::uint64_t> counts = std::vector<std::uint64_t>(buckets);

  void add(std::uint64_t hash) { ++counts[hash % buckets]; }

  /// Notes the buckets that stand out. Returns whether there are any.
  bool find_frequent() {
    std::vector<std::uint64_t> sorted = counts;
    std::ranges::nth_element(sorted, sorted.begin() + buckets / 2);
    const std::uint64_t usual = sorted[buckets / 2];
    const std::uint64_t chance = usual + usual / 2 + 24;
    for (const std::uint64_t count : counts) {
      shifts_.push_back(count > chance ? std::bit_width(count - usual) - 1 : 0);
    }
    return std::ranges::max(shifts_) > 0;
  }

  /// The hash over the string's frequency, so that a sample takes strings as a draw would.
  [[nodiscard]] std::uint64_t rank(std::uint64_t hash) const {
    return shifts_.empty() ? hash : hash >> shifts_[hash % buckets];
  }

 private:
  std::vector<std::uint64_t> shifts_;
};

inline Alphabet sorted_alphabet(const Alphabet& alphabet) {
  std::vector<std::string_view> names;
  names.reserve(alphabet.size());
  for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
    names.push_back(alphabet.name(symbol));
  }
  std::ranges::sort(names);
  Alphabet sorted(alphabet.tokens());
  for (const std::string_view name : names) {
    sorted.intern(name);
  }
  return sorted;
}

class SampleBuilder {
 public:
  /// A sample holds at most this many strings and symbols. A few long strings get more room.
  static constexpr std::size_t most_strings = std::size_t{1} << 14U;
  static constexpr std::size_t most_symbols = std::size_t{1} << 18U;
  static constexpr std::size_t few_strings = 128;

  /// `room` multiplies those limits.
  explicit SampleBuilder(std::size_t room = 1) : room_(room) {}

  [[nodiscard]] std::uint64_t cut() const { return cut_; }
  void cut_at(std::uint64_t rank) { cut_ = std::min(cut_, rank); }

  void add(WordView word, std::uint64_t rank, std::uint64_t draws) {
    if (rank >= cut_) {
      return;
    }
    const std::uint32_t id = words_.intern(word);
    if (id < entries_.size()) {
      entries_[id].draws += draws;
      return;
    }
    entries_.push_back({.rank = rank, .draws = draws, .id = id});
    symbols_ += word.size();
    if (!fits(entries_.size() / 2, symbols_ / 2)) {
      trim();
    }
  }

  void add(const SampleBuilder& other) {
    cut_at(other.cut_);
    for (const Entry& entry : other.entries_) {
      add(other.words_[entry.id], entry.rank, entry.draws);
    }
  }

  /// `alphabet` is the one that the words were numbered in.
  ExampleSample finish(const Alphabet& alphabet, std::uint64_t total) {
    trim();
    ExampleSample sample{.alphabet = sorted_alphabet(alphabet), .cut = cut_, .total = total};
    const Word renumbered = sample.alphabet.absorb(alphabet);
    std::ranges::sort(entries_, [&](const Entry& a, const Entry& b) {
      const auto number = [&](Symbol symbol) { return renumbered[symbol]; };
      return a.rank != b.rank ? a.rank < b.rank
                              : std::ranges::lexicographical_compare(words_[a.id], words_[b.id], {},
                                                                     number, number);
    });
    for (const Entry& entry : entries_) {
      sample.draws.add(words_[entry.id], entry.draws);
    }
    sample.draws.strings.renumber(renumbered);
    return sample;
  }

 private:
  struct Entry {
    std::uint64_t rank;
    std::uint64_t draws;
    std::uint32_t id;
  };

  [[nodiscard]] bool fits(std::size_t strings, std::size_t symbols) const {
    return strings <= 1 || (strings <= room_ * most_strings &&
                            symbols <= room_ * most_symbols * (strings <= few_strings ? 8 : 1));
  }

  /// Keeps the longest run of lowest ranks that fits.
  void trim() {
    std::ranges::sort(entries_, {}, &Entry::rank);
    std::size_t symbols = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      symbols += words_[entries_[i].id].size();
      if (!fits(i + 1, symbols)) {
        cut_at(entries_[i].rank);
        break;
      }
    }
    std::erase_if(entries_, [&](const Entry& entry) { return entry.rank >= cut_; });
    Interner<Symbol> kept;
    symbols_ = 0;
    for (Entry& entry : entries_) {
      symbols_ += words_[entry.id].size();
      entry.id = kept.intern(words_[entry.id]);
    }
    words_ = std::move(kept);
  }

  std::size_t room_;
  Interner<Symbol> words_;
  std::vector<Entry> entries_;
  std::size_t symbols_ = 0;
  std::uint64_t cut_ = ExampleSample::no_cut;
};

/// The sample that the parts' strings would have given together.
inline ExampleSample merged(std::span<const ExampleSample> parts,
                            const FrequencySketch& sketch = {}, std::size_t room = 1) {
  // A part with no strings had nothing to guess its tokens from.
  const auto filled = std::ranges::find_if(parts, [](const auto& part) { return part.total > 0; });
  Alphabet alphabet((filled == parts.end() ? parts.front() : *filled).alphabet.tokens());
  SampleBuilder builder(room);
  std::uint64_t total = 0;
  for (const ExampleSample& part : parts) {
    if (part.total > 0 && part.alphabet.tokens() != alphabet.tokens()) {
      throw InputError("cannot merge strings of characters with strings of words");
    }
    const NameHasher hash(part.alphabet);
    Corpus strings = part.draws.strings;
    strings.renumber(alphabet.absorb(part.alphabet));
    builder.cut_at(part.cut);
    for (std::size_t i = 0; i < strings.size(); ++i) {
      builder.add(strings[i], sketch.rank(hash(part.draws.strings[i])), part.draws.counts[i]);
    }
    total += part.total;
  }
  return builder.finish(alphabet, total);
}

}  // namespace langspan::selection
