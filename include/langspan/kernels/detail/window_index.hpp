#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/detail/windows.hpp>

namespace langspan::detail {

/// Counts the pairs of windows that agree at a set of places, without looking at the others. The
/// rows' windows are sorted into buckets by their symbols there, and each window of a column adds
/// its bucket to that column's counts.
class WindowIndex {
 public:
  static constexpr double most_codes = 0x1p24;
  static constexpr std::size_t most_rows = 4096;

  /// For sets of up to `most_places` places. Refers to the strings.
  WindowIndex(const Texts& rows, const Texts& columns, std::size_t length, std::size_t symbols,
              std::size_t most_places)
      : rows_(rows),
        columns_(columns),
        length_(length),
        radix_(static_cast<std::uint32_t>(symbols)),
        buckets_(static_cast<std::size_t>(std::pow(symbols, most_places)) + 1),
        pairs_(rows.size() * columns.size()) {}

  void count_pairs(std::span<const std::size_t> places) {
    sort_rows(places);
    Buffer<std::uint32_t> codes;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      codes.clear();
      append_window_codes(columns_[column], length_, places, radix_, codes);
      add_buckets(codes, &pairs_[column * rows_.size()]);
    }
    for (const std::uint32_t code : row_codes_) {
      buckets_[code] = 0;
    }
  }

  /// Adds to the tile `weight` for each pair counted since the last call.
  void add_to(const GramTile& tile, double weight) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      for (std::size_t j = 0; j < columns_.size(); ++j) {
        tile.row(i)[j] +=
            weight * static_cast<double>(std::exchange(pairs_[j * rows_.size() + i], 0));
      }
    }
  }

 private:
  /// A row, plus `most_rows` times the number of its windows that it stands for.
  using Entry = std::uint32_t;
  static constexpr std::size_t copied = 16;
  static constexpr std::uint32_t unplaced = 1U << 31U;

  void sort_rows(std::span<const std::size_t> places) {
    row_codes_.clear();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      append_window_codes(rows_[row], length_, places, radix_, row_codes_);
    }
    for (const std::uint32_t code : row_codes_) {
      buckets_[code] = (buckets_[code] | unplaced) + 1;
    }
    entries_.assign(2 * row_codes_.size() + 1 + copied, 0);
    std::uint32_t used = 1;
    for (const std::uint32_t code : row_codes_) {
      const std::uint32_t held = buckets_[code];
      const std::uint32_t first =
          0U - held / unplaced;  // a mask, since a branch would be a toss-up
      buckets_[code] = (used & first) | (held & ~first);
      used += (held - unplaced + 1) & first;
    }
    const std::uint32_t* code = row_codes_.data();
    for (Entry row = 0; row < rows_.size(); ++row) {
      for (std::size_t left = window_count(rows_[row].size(), length_); left > 0; --left) {
        Entry* const bucket = &entries_[buckets_[*code++]];
        const Entry last = bucket[*bucket];
        const bool repeats = last % most_rows == row && last < unplaced && *bucket > 0;
        *bucket += repeats ? 0 : 1;
        bucket[*bucket] = (repeats ? last : row) + Entry{most_rows};
      }
    }
  }

  /// Most buckets are short, and no processor could predict their lengths. So each is copied as one
  /// block of fixed size, the next overwrites the excess, and one long loop adds them all.
  void add_buckets(std::span<std::uint32_t> codes, std::uint64_t* counts) const {
    constexpr std::size_t room = 2048;
    std::array<Entry, room + copied> gathered;
    const auto add = [counts](std::span<const Entry> entries) {
#pragma GCC unroll 4
      for (const Entry entry : entries) {
        counts[entry % most_rows] += entry / most_rows;
      }
    };
    for (std::uint32_t& code : codes) {
      code = buckets_[code];
      __builtin_prefetch(&entries_[code]);
    }
    std::size_t size = 0;
    for (const std::uint32_t start : codes) {
      const Entry* const bucket = &entries_[start];
      if (*bucket > copied) {
        add({bucket + 1, *bucket});
        continue;
      }
      std::memcpy(&gathered[size], bucket + 1, copied * sizeof(Entry));
      size += *bucket;
      if (size > room) {
        add({gathered.data(), std::exchange(size, 0)});
      }
    }
    add({gathered.data(), size});
  }

  Texts rows_;
  Texts columns_;
  std::size_t length_;
  std::uint32_t radix_;
  std::vector<std::uint32_t> buckets_;  // by code: where its bucket starts; the one at 0 is empty
  std::vector<Entry> entries_;          // each bucket's length, then its entries
  Buffer<std::uint32_t> row_codes_;
  std::vector<std::uint64_t> pairs_;  // by column, then by row
};

}  // namespace langspan::detail
