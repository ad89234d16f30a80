#pragma once

// Finds the patterns that are far more or less common in one set of short words than in another.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/detail/simd.hpp>
#include <langspan/selection/detail/training.hpp>

namespace langspan::selection {

/// Words of under 64 symbols, as a bit for each place of each symbol, so that a pattern grows by a
/// symbol in one step a word.
class PlaceBits {
 public:
  /// For each word, the places where a pattern ends.
  using Ends = std::vector<std::uint64_t>;

  PlaceBits(const std::vector<WordView>& words, const Training& training)
      : places_(training.symbols) {
    for (const Symbol symbol : training.used) {
      places_[symbol].resize(words.size());
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::size_t at = 0; at < words[i].size(); ++at) {
        places_[words[i][at]][i] |= std::uint64_t{1} << at;
      }
    }
  }

  /// `key` is a feature of `Patterns`.
  [[nodiscard]] Ends ends_of(const Word& key) const {
    Ends ends = places_[key[key_header]];
    for (std::size_t i = 1; key_header + i < key.size(); ++i) {
      const Ends& places = places_[key[key_header + i]];
      for (std::size_t word = 0; word < ends.size(); ++word) {
        ends[word] = after(ends[word], (key[1] >> i & 1U) != 0) & places[word];
      }
    }
    return ends;
  }

  /// How many words have the pattern so many times, once it is extended. `from` may be empty, to
  /// start one.
  [[nodiscard]] std::array<std::uint32_t, 65> histogram(const Ends& from, Symbol symbol,
                                                        bool gap) const {
    // Two tables, since equal counts in a row would wait for each other.
    std::array<std::array<std::uint32_t, 65>, 2> counts{};
    const Ends& places = places_[symbol];
    with_vectors([&](auto) {
      for (std::size_t word = 0; word < places.size(); ++word) {
        const std::uint64_t ends =
            from.empty() ? places[word] : after(from[word], gap) & places[word];
        ++counts[word % 2][static_cast<std::size_t>(std::popcount(ends))];
      }
    });
    std::ranges::transform(counts[0], counts[1], counts[0].begin(), std::plus<>());
    return counts[0];
  }

 private:
  static std::uint64_t after(std::uint64_t ends, bool gap) {
    return (gap ? ends | (0 - ends) : ends) << 1U;
  }

  std::vector<Ends> places_;
};

struct RemarkablePattern {
  /// A feature of `Patterns` that is 0 or 1.
  Word key;
  /// In standard deviations.
  double deviation = 0;
  bool commoner_in_first = false;
};

/// A beam search, a symbol at a time. Patterns with gaps and without have a beam each.
class PatternSearch {
 public:
  static constexpr std::size_t longest = 7;

  PatternSearch(const std::vector<WordView>& first, const std::vector<WordView>& second,
                const Training& training)
      : used_(&training.used),
        sets_{PlaceBits(first, training), PlaceBits(second, training)},
        sizes_{static_cast<double>(first.size()), static_cast<double>(second.size())} {}

  /// The strongest few of each length and kind, since many long patterns echo one short one.
  std::vector<RemarkablePattern> run(std::size_t each) && {
    constexpr std::size_t work_per_level = 96;
    const std::size_t width = std::clamp<std::size_t>(work_per_level / used_->size(), 4, 16);
    std::vector<RemarkablePattern> all;
    std::vector<RemarkablePattern> beam{{feature_key({})}};
    for (std::size_t length = 0; length < longest && !beam.empty(); ++length) {
      longer_ = {};
      found_ = {};
      for (const RemarkablePattern& pattern : beam) {
        extend(pattern.key, length);
      }
      beam.clear();
      for (const std::size_t kind : {0, 1}) {
        append_strongest(longer_[kind], length == 0 ? used_->size() : width, beam);
        append_strongest(found_[kind], each, all);
      }
      // Past the shortest patterns, there is nothing to follow unless something stands out.
      std::erase_if(beam, [&](const RemarkablePattern& p) {
        return length > 2 && p.deviation < remarkable - 1;
      });
    }
    return all;
  }

 private:
  static constexpr std::uint32_t highest_count = 7;
  static constexpr double remarkable = 4;

  static void append_strongest(const std::vector<RemarkablePattern>& patterns, std::size_t count,
                               std::vector<RemarkablePattern>& out) {
    const auto order =
        order_by(patterns.size(), [&](std::size_t k) { return -patterns[k].deviation; });
    for (std::size_t k = 0; k < std::min(count, order.size()); ++k) {
      out.push_back(patterns[order[k]]);
    }
  }

  void extend(const Word& key, std::size_t length) {
    std::array<PlaceBits::Ends, 2> from;
    if (length > 0) {
      from = {sets_[0].ends_of(key), sets_[1].ends_of(key)};
    }
    for (const Symbol symbol : *used_) {
      for (std::uint32_t gap = 0; gap < (length == 0 ? 1U : 2U); ++gap) {
        Word next = key;
        next[1] |= gap << length;
        next.push_back(symbol);
        examine(std::move(next), sets_[0].histogram(from[0], symbol, gap == 1),
                sets_[1].histogram(from[1], symbol, gap == 1));
      }
    }
  }

  /// Compares the shares of the words that have the pattern at least so many times.
  void examine(Word key, std::span<const std::uint32_t> first,
               std::span<const std::uint32_t> second) {
    const std::size_t kind = key[1] == 0 ? 0 : 1;
    double strongest = 0;
    std::array<double, 2> holders{};
    for (std::uint32_t count = 64; count > 0; --count) {
      holders = {holders[0] + first[count], holders[1] + second[count]};
      if (holders[0] + holders[1] == 0) {
        continue;
      }
      const double share = (holders[0] + holders[1] + 1) / (sizes_[0] + sizes_[1] + 2);
      const double difference = holders[0] / sizes_[0] - holders[1] / sizes_[1];
      const double deviation =
          std::abs(difference) / std::sqrt(share * (1 - share) * (1 / sizes_[0] + 1 / sizes_[1]));
      strongest = std::max(strongest, deviation);
      // With gaps, the places where a pattern ends are not its occurrences.
      if (deviation > remarkable && count <= (kind == 0 ? highest_count : 1)) {
        found_[kind].push_back({key, deviation, difference > 0});
        found_[kind].back().key[0] = count;
      }
    }
    longer_[kind].push_back({std::move(key), strongest});
  }

  const Word* used_;
  std::array<PlaceBits, 2> sets_;
  std::array<double, 2> sizes_;
  /// Of the current length, without gaps and with.
  std::array<std::vector<RemarkablePattern>, 2> longer_;
  std::array<std::vector<RemarkablePattern>, 2> found_;
};

}  // namespace langspan::selection
