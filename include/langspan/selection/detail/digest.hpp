#pragma once

// A bounded sample that does not depend on the order of the strings, or on how they were split.

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/source.hpp>

namespace langspan::choice {

/// The distinct strings with the smallest hashes, and how often each came. The hash only chooses
/// the sample: strings are told apart by their symbols.
struct Digest {
  static constexpr std::uint64_t no_cut = UINT64_MAX;

  /// Every symbol of the data, sorted by name.
  Alphabet alphabet;
  /// Sorted by hash.
  Corpus strings{};
  std::vector<std::uint64_t> draws{};
  /// Strings whose hash reaches this were left out.
  std::uint64_t cut = no_cut;
  /// All the strings, with duplicates and those left out.
  std::uint64_t total = 0;

  [[nodiscard]] bool complete() const { return cut == no_cut; }

  [[nodiscard]] std::uint64_t sampled() const {
    return std::accumulate(draws.begin(), draws.end(), std::uint64_t{0});
  }

  /// Exact if the digest is complete; otherwise estimated from the share of hashes kept.
  [[nodiscard]] std::uint64_t distinct() const {
    if (complete()) {
      return strings.size();
    }
    const double estimate = static_cast<double>(strings.size()) * 0x1p63 /
                            static_cast<double>(std::max<std::uint64_t>(cut, 1));
    return static_cast<std::uint64_t>(std::min(estimate, static_cast<double>(total)));
  }
};

/// Hashes strings by the names of their symbols, so that numbering does not matter.
class NameHasher {
 public:
  explicit NameHasher(const Alphabet& alphabet) {
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      hashes_.push_back(hash_sequence<char>(alphabet.name(symbol)));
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

/// The alphabet sorted by name.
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

class DigestBuilder {
 public:
  /// A sample holds at most this many strings and symbols. A few long strings get more room.
  static constexpr std::size_t most_strings = std::size_t{1} << 14U;
  static constexpr std::size_t most_symbols = std::size_t{1} << 18U;
  static constexpr std::size_t few_strings = 128;

  [[nodiscard]] std::uint64_t cut() const { return cut_; }
  void cut_at(std::uint64_t hash) { cut_ = std::min(cut_, hash); }

  void add(WordView word, std::uint64_t hash, std::uint64_t draws) {
    if (hash >= cut_) {
      return;
    }
    const std::uint32_t id = words_.intern(word);
    if (id < entries_.size()) {
      entries_[id].draws += draws;
      return;
    }
    entries_.push_back({.hash = hash, .draws = draws, .id = id});
    symbols_ += word.size();
    if (!fits(entries_.size() / 2, symbols_ / 2)) {
      trim();
    }
  }

  void add(const DigestBuilder& other) {
    cut_at(other.cut_);
    for (const Entry& entry : other.entries_) {
      add(other.words_[entry.id], entry.hash, entry.draws);
    }
  }

  /// `alphabet` is the one that the words were numbered in.
  Digest finish(const Alphabet& alphabet, std::uint64_t total) {
    trim();
    Digest digest{.alphabet = sorted_alphabet(alphabet), .cut = cut_, .total = total};
    const Word renumbered = digest.alphabet.absorb(alphabet);
    std::ranges::sort(entries_, [&](const Entry& a, const Entry& b) {
      const auto number = [&](Symbol symbol) { return renumbered[symbol]; };
      return a.hash != b.hash ? a.hash < b.hash
                              : std::ranges::lexicographical_compare(words_[a.id], words_[b.id], {},
                                                                     number, number);
    });
    for (const Entry& entry : entries_) {
      digest.strings.add(words_[entry.id]);
      digest.draws.push_back(entry.draws);
    }
    digest.strings.renumber(renumbered);
    return digest;
  }

 private:
  struct Entry {
    std::uint64_t hash;
    std::uint64_t draws;
    std::uint32_t id;
  };

  static bool fits(std::size_t strings, std::size_t symbols) {
    return strings <= 1 ||
           (strings <= most_strings && symbols <= most_symbols * (strings <= few_strings ? 8 : 1));
  }

  /// Keeps the longest run of smallest hashes that fits.
  void trim() {
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) { return a.hash < b.hash; });
    std::size_t symbols = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      symbols += words_[entries_[i].id].size();
      if (!fits(i + 1, symbols)) {
        cut_at(entries_[i].hash);
        break;
      }
    }
    std::erase_if(entries_, [&](const Entry& entry) { return entry.hash >= cut_; });
    Interner<Symbol> kept;
    symbols_ = 0;
    for (Entry& entry : entries_) {
      symbols_ += words_[entry.id].size();
      entry.id = kept.intern(words_[entry.id]);
    }
    words_ = std::move(kept);
  }

  Interner<Symbol> words_;
  std::vector<Entry> entries_;
  std::size_t symbols_ = 0;
  std::uint64_t cut_ = Digest::no_cut;
};

/// The digest that the parts' strings would have given together.
inline Digest merged(std::span<const Digest> parts) {
  // A part with no strings had nothing to guess its tokens from.
  const auto filled = std::ranges::find_if(parts, [](const Digest& d) { return d.total > 0; });
  Alphabet alphabet(filled == parts.end() ? Tokens::chars : filled->alphabet.tokens());
  DigestBuilder builder;
  std::uint64_t total = 0;
  for (const Digest& part : parts) {
    if (part.total > 0 && part.alphabet.tokens() != alphabet.tokens()) {
      throw InputError("cannot merge strings of characters with strings of words");
    }
    const NameHasher hash(part.alphabet);
    Corpus strings = part.strings;
    strings.renumber(alphabet.absorb(part.alphabet));
    builder.cut_at(part.cut);
    for (std::size_t i = 0; i < strings.size(); ++i) {
      builder.add(strings[i], hash(part.strings[i]), part.draws[i]);
    }
    total += part.total;
  }
  return builder.finish(alphabet, total);
}

/// Gathers a digest from the chunks of a scan, on all threads.
class DigestScan {
 public:
  DigestScan(const Progress& progress, std::string_view stage)
      : progress_(&progress), stage_(stage) {}

  /// Takes those strings of the chunk that are `wanted`.
  template <std::predicate<WordView> Wanted>
  void add(const Chunk& chunk, const WaitForTurn& wait_for_turn, Wanted wanted) {
    const NameHasher hash(chunk.alphabet);
    DigestBuilder own;
    own.cut_at(cut_.load(std::memory_order_relaxed));
    std::uint64_t taken = 0;
    for (const WordView word : chunk.strings) {
      if (wanted(word)) {
        own.add(word, hash(word), 1);
        ++taken;
      }
    }
    wait_for_turn();
    builder_.add(own);
    cut_.store(builder_.cut(), std::memory_order_relaxed);
    taken_ += taken;
    seen_ += chunk.strings.size();
    progress_->step(stage_, seen_);
  }

  Digest finish(const Alphabet& alphabet) { return builder_.finish(alphabet, taken_); }

 private:
  const Progress* progress_;
  std::string_view stage_;
  DigestBuilder builder_;
  std::atomic<std::uint64_t> cut_{Digest::no_cut};
  std::uint64_t taken_ = 0;
  std::uint64_t seen_ = 0;
};

}  // namespace langspan::choice
