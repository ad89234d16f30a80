#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/detail/windows.hpp>

namespace langspan::detail {

/// Finds the pairs of windows that agree at a set of places, without looking at the others. The
/// rows' windows are chained by their symbols there, and the columns' windows follow the chains.
class WindowIndex {
 public:
  static constexpr double most_codes = 0x1p24;

  /// For sets of up to `most_places` places.
  WindowIndex(std::size_t length, std::size_t symbols, std::size_t most_places)
      : length_(length),
        radix_(static_cast<std::uint32_t>(symbols)),
        heads_(static_cast<std::size_t>(std::pow(symbols, most_places)) + 1) {}

  /// Adds `weight` to the tile for each such pair.
  void add_pairs(std::span<const std::size_t> places, double weight, const Texts& columns,
                 const GramTile& tile) {
    chain_rows(places, tile.rows);
    std::size_t count = 0;
    for (std::uint32_t column = 0; column < tile.width; ++column) {
      codes_.clear();
      append_window_codes(columns[column], length_, places, radix_, codes_);
      visits_.resize(std::max(visits_.size(), count + codes_.size()));
      // Without branches, which no processor could predict here.
      for (const std::uint32_t code : codes_) {
        visits_[count] = {heads_[code], column};
        count += heads_[code] != 0 ? 1 : 0;
      }
      if (count >= 1024 || column + 1 == tile.width) {
        follow(std::exchange(count, 0), weight, tile);
      }
    }
    for (const std::uint32_t code : row_codes_) {
      heads_[code] = 0;
    }
  }

 private:
  /// The windows of one row that have one code. Link 0 ends a chain.
  struct Link {
    std::uint32_t row;
    std::uint32_t count;
    std::uint32_t next;
  };

  struct Visit {
    std::uint32_t link;
    std::uint32_t column;
  };

  void chain_rows(std::span<const std::size_t> places, const Texts& rows) {
    row_codes_.clear();
    links_.assign(1, {UINT32_MAX, 0, 0});
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      const std::size_t first = row_codes_.size();
      const std::size_t own_links = links_.size();
      append_window_codes(rows[row], length_, places, radix_, row_codes_);
      for (const std::uint32_t code : std::span(row_codes_).subspan(first)) {
        if (heads_[code] >= own_links) {
          ++links_[heads_[code]].count;
        } else {
          links_.push_back(
              {row, 1, std::exchange(heads_[code], static_cast<std::uint32_t>(links_.size()))});
        }
      }
    }
  }

  /// Takes all visits one link on, again and again, so that their loads overlap.
  void follow(std::size_t count, double weight, const GramTile& tile) {
    double* const values = tile.values;
    const std::size_t stride = tile.stride;
    while (count > 0) {
      std::size_t going = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t column = visits_[i].column;
        const Link link = links_[visits_[i].link];
        values[link.row * stride + column] += weight * link.count;
        visits_[going] = {link.next, column};
        going += link.next != 0 ? 1 : 0;
      }
      count = going;
    }
  }

  std::size_t length_;
  std::uint32_t radix_;
  std::vector<std::uint32_t> heads_;  // by code: its latest link
  std::vector<Link> links_;
  Buffer<std::uint32_t> row_codes_;
  Buffer<std::uint32_t> codes_;
  std::vector<Visit> visits_;
};

}  // namespace langspan::detail
