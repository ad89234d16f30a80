#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <langspan/kernels/detail/pair_lanes.hpp>
#include <langspan/maps/detail/windows.hpp>

namespace langspan::detail {

/// Compares every window of a row with every window of 32 columns at once, a column in each byte of
/// a vector. Along a diagonal, the number of matches changes by the place that enters the window
/// and the one that leaves, and a byte shuffle turns that number into a weight.
class WindowLanes {
 public:
  static constexpr std::size_t lanes = 32;

  /// `weights[n]` is for two windows that match in n places.
  explicit WindowLanes(std::span<const double> weights)
      : length_(weights.size() - 1), base_(weights[0]) {
    least_ = static_cast<std::size_t>(std::ranges::count(weights, base_));
    usable_ =
        std::ranges::is_sorted(weights) && weights.size() - least_ <= 16 && weights.back() < 0x1p53;
    for (double unit = 1; usable_ && unit <= weights.back() - base_; unit *= 256) {
      Bytes& digits = digits_.emplace_back();
      for (std::size_t n = least_; n <= length_; ++n) {
        const auto digit =
            static_cast<std::uint8_t>(static_cast<std::uint64_t>((weights[n] - base_) / unit));
        digits[n - least_] = digits[16 + n - least_] = digit;
      }
    }
  }

  /// Rough nanoseconds for rows of that total length against these columns.
  [[nodiscard]] double cost(double row_symbols, std::size_t columns, double mean_length,
                            std::size_t longest, std::size_t symbols) const {
    if (!usable_ || symbols * longest > 2'000'000) {
      return HUGE_VAL;
    }
    const double groups = std::ceil(static_cast<double>(columns) / lanes);
    const double step = (vector_bytes() >= lanes ? 0.7 : 20) * static_cast<double>(digits_.size());
    return groups * mean_length * (row_symbols * step + 2 * static_cast<double>(symbols + lanes));
  }

  void fill(const Texts& columns, const GramTile& tile, std::size_t symbols) {
    const std::vector<std::size_t> order = by_length(columns.slice(0, tile.width));
    for (std::size_t first = 0; first < order.size(); first += lanes) {
      const auto group = std::span(order).subspan(first, std::min(lanes, order.size() - first));
      tabulate(columns, group, symbols);
      for (std::size_t i = 0; i < tile.rows.size(); ++i) {
        const WordView row = tile.rows[i];
        std::array<double, lanes> totals{};
        for (std::size_t d = digits_.size(); d-- > 0;) {
          std::ranges::transform(totals, totals.begin(), [](double total) { return 256 * total; });
          with_vectors([&](auto bytes) __attribute__((always_inline)) {
            this->compare<(bytes >= lanes)>(row, digits_[d], totals);
          });
        }
        for (std::size_t lane = 0; lane < group.size(); ++lane) {
          const std::size_t pairs = window_count(row.size(), length_) *
                                    window_count(columns[group[lane]].size(), length_);
          tile.row(i)[group[lane]] = totals[lane] + base_ * static_cast<double>(pairs);
        }
      }
    }
  }

 private:
  struct alignas(lanes) Bytes : std::array<std::uint8_t, lanes> {};
  using Narrow = Vector<std::uint8_t, lanes>;
  using Wide = Vector<std::uint16_t, lanes>;
  using Wider = Vector<std::uint32_t, lanes>;

  /// For each symbol, and then for none: a zero, and by position a 1 in the lanes that have it.
  /// Just past a column's end stands −64, so that no window which crosses the end has a weight.
  void tabulate(const Texts& columns, std::span<const std::size_t> group, std::size_t symbols) {
    longest_ = columns[group.back()].size();
    symbols_ = symbols;
    table_.assign((symbols + 1) * (longest_ + 1), Bytes{});
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
      const WordView column = columns[group[lane]];
      for (std::size_t j = 0; j < column.size(); ++j) {
        table_[column[j] * (longest_ + 1) + 1 + j][lane] = 1;
      }
      for (std::size_t symbol = 0; column.size() < longest_ && symbol < symbols; ++symbol) {
        table_[symbol * (longest_ + 1) + 1 + column.size()][lane] = 256 - 64;
      }
    }
  }

#if defined(__x86_64__)
  [[gnu::target("avx2")]] static void shuffle(const Narrow& table, Narrow& places) {
    using Chars = Vector<char, lanes>;
    places = reinterpret_cast<Narrow>(
        __builtin_ia32_pshufb256(reinterpret_cast<Chars>(table), reinterpret_cast<Chars>(places)));
  }
#endif

  /// Replaces each place by the table's entry there, or by 0 if it is negative.
  template <bool Shuffles>
  [[gnu::always_inline]] static void look_up(const Narrow& table, Narrow& places) {
#if defined(__x86_64__)
    if constexpr (Shuffles) {
      shuffle(table, places);
      return;
    }
#endif
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      places[lane] = places[lane] < 16 ? table[places[lane]] : 0;
    }
  }

  /// Adds one base-256 digit of the weights to each lane's total.
  template <bool Shuffles>
  [[gnu::always_inline]] void compare(WordView row, const Bytes& digits,
                                      std::array<double, lanes>& totals) {
    constexpr std::size_t run = 256;  // so many bytes add up within 16 bits
    const std::size_t width = longest_;
    const std::size_t length = length_;
    Bytes none{};
    none.fill(static_cast<std::uint8_t>(256 - least_));
    diagonals_.assign(row.size() + width, none);
    const Narrow weights = *reinterpret_cast<const Narrow*>(&digits);
    const auto* table = reinterpret_cast<const Narrow*>(table_.data());

    Wider sums[4] = {};  // NOLINT(modernize-avoid-c-arrays): see `Vector`
    std::size_t runs = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      Narrow* const matches = reinterpret_cast<Narrow*>(diagonals_.data()) + (row.size() - 1 - i);
      const Narrow* const entering = table + row[i] * (width + 1) + 1;
      const Narrow* const leaving = table + (i < length ? symbols_ : row[i - length]) * (width + 1);
      std::size_t j = 0;
      for (const std::size_t unfinished = i + 1 < length ? width : std::min(width, length - 1);
           j < unfinished; ++j) {
        matches[j] += entering[j];
      }
      while (j < width) {
        Wide both{};
        Wide odd{};
#pragma GCC unroll 4
        for (const std::size_t end = std::min(width, j + run); j < end; ++j) {
          Narrow found = matches[j] + entering[j] - leaving[j + 1 - length];
          matches[j] = found;
          look_up<Shuffles>(weights, found);
          both += reinterpret_cast<Wide>(found);
          odd += reinterpret_cast<Wide>(found) >> 8;
        }
        const Wide even = both - (odd << 8);
        sums[0] += reinterpret_cast<Wider>(even) & 0xffffU;
        sums[1] += reinterpret_cast<Wider>(odd) & 0xffffU;
        sums[2] += reinterpret_cast<Wider>(even) >> 16;
        sums[3] += reinterpret_cast<Wider>(odd) >> 16;
        if (++runs % 0x10000 == 0) {
          drain(sums, totals);
        }
      }
    }
    drain(sums, totals);
  }

  [[gnu::always_inline]] static void drain(Wider* sums, std::array<double, lanes>& totals) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < 4; ++part) {
      const Wider sum = sums[part];
      sums[part] = Wider{};
      for (std::size_t i = 0; i < lanes / 4; ++i) {
        totals[4 * i + part] += sum[i];
      }
    }
  }

  std::size_t length_;
  double base_;            // the weight of windows with fewer than `least_` matches
  std::size_t least_ = 0;  // every count is kept less this
  bool usable_ = false;
  std::vector<Bytes> digits_;  // of the weights above the base, lowest first, in both halves
  std::size_t longest_ = 0;
  std::size_t symbols_ = 0;
  std::vector<Bytes> table_;
  std::vector<Bytes> diagonals_;
};

}  // namespace langspan::detail
