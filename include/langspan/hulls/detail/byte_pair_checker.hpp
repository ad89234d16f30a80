#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/hulls/detail/pair_checker.hpp>

namespace langspan::detail {

/// Over up to 32 symbols, the counts of the symbols so far are one vector of bytes, and each symbol
/// adds it to its own row of pairs. The rows of 16 strings are then transposed, so that each string
/// has a 16-bit lane of every count.
class BytePairChecker {
 public:
  static constexpr std::size_t width = 32;

  /// Empty unless the map is `PairCounts`. The alphabet has at most `width` symbols.
  static std::optional<BytePairChecker> of(const PlaneColumns& plane,
                                           std::span<const algebra::IntegerVector> equations,
                                           bool complete) {
    const std::optional<PairCounts> counts = PairCounts::of(plane.map);
    if (!counts) {
      return std::nullopt;
    }
    const auto symbols = static_cast<Symbol>(plane.alphabet.size());
    std::vector<std::uint32_t> places;
    std::vector<bool> used(constant_place(symbols) + 1);
    for (std::size_t column = 0; column < plane.index.size(); ++column) {
      const WordView word = plane.index[column].symbols();
      places.push_back(word.empty() ? constant_place(symbols)
                                    : place(word.size() == 2 ? 1 + word[1] : 0, word[0]));
      used[places.back()] = true;
    }
    std::vector<std::uint32_t> absent;
    for (std::uint32_t row = counts->with_singles ? 0 : 1; row <= symbols; ++row) {
      for (Symbol first = 0; first < symbols; ++first) {
        if (!used[place(row, first)]) {
          absent.push_back(place(row, first));
        }
      }
    }
    return BytePairChecker(symbols, {equations, places, std::move(absent), complete});
  }

  /// Decides the words whose counts fit in bytes, if the processor has vectors of 32.
  void decide_each(const Corpus& words, std::span<std::uint8_t> verdicts) const {
    Aligned<std::uint8_t> rows(lanes * stride());
    Aligned<Count> values((constant_place(symbols_) + std::size_t{1}) * lanes, 1);
    with_vectors([&](auto bytes) __attribute__((always_inline)) {
      if constexpr (bytes >= width) {
        for (std::size_t next = 0; next < words.size();) {
          std::array<std::size_t, lanes> taken{};
          std::size_t count = 0;
          for (; count < lanes && next < words.size(); ++next) {
            taken[count] = next;
            count += count_pairs(words[next], &rows[count * stride()]) ? 1 : 0;
          }
          for (std::size_t at = 0; at < stride(); at += width) {
            transpose(&rows[at], &values[at * lanes]);
          }
          std::array<Count, lanes> broken{};
          equations_.evaluate<Count, lanes * sizeof(Count)>(values.data(), broken.data());
          for (std::size_t lane = 0; lane < count; ++lane) {
            verdicts[taken[lane]] = equations_.verdict(broken[lane]);
          }
        }
      }
    });
  }

 private:
  using Count = std::uint16_t;
  using Row = Vector<std::uint8_t, width>;
  static constexpr std::size_t lanes = 16;

  alignas(width) static constexpr auto units = [] {
    std::array<std::array<std::uint8_t, width>, width> matrix{};
    for (std::size_t i = 0; i < width; ++i) {
      matrix[i][i] = 1;
    }
    return matrix;
  }();

  BytePairChecker(Symbol symbols, SmallEquations equations)
      : symbols_(symbols),
        equations_(std::move(equations)),
        longest_(std::min<std::size_t>(equations_.longest_within(0x1p16, PairCounts::mass), 256)) {}

  /// Row 0 has the symbols' own counts. Transposing interleaves the two halves of a row.
  static std::uint32_t place(std::uint32_t row, Symbol first) {
    return static_cast<std::uint32_t>(row * width + first % lanes * 2 + first / lanes);
  }
  static std::uint32_t constant_place(Symbol symbols) { return place(symbols + 1, 0); }
  [[nodiscard]] std::size_t stride() const { return constant_place(symbols_); }

  /// False, with the rows still zero, if a count might not fit.
  [[gnu::always_inline]] bool count_pairs(WordView word, std::uint8_t* block) const {
    if (word.size() >= longest_) {
      return false;
    }
    Row* const rows = reinterpret_cast<Row*>(block);
    Row seen{};
    for (const Symbol symbol : word) {
      rows[1 + symbol] += seen;
      seen += *reinterpret_cast<const Row*>(&units[symbol]);
    }
    rows[0] = seen;

    // Two symbols that each occur at most 15 times make at most 225 pairs.
    const auto high = reinterpret_cast<Vector<std::uint64_t, width>>(seen & 0xf0);
    if ((high[0] | high[1] | high[2] | high[3]) != 0) {
      std::fill_n(block, stride(), 0);
      return false;
    }
    return true;
  }

  /// Interleaves the lower or the upper quarters within each half of two rows: one instruction.
  template <std::size_t Upper, std::size_t... I>
  [[gnu::always_inline]] static void zip(const Row& a, const Row& b, Row& out,
                                         std::index_sequence<I...> /*bytes*/) {
    out = __builtin_shufflevector(
        a, b, (I / lanes * lanes + Upper * lanes / 2 + I % lanes / 2 + I % 2 * width)...);
  }

  /// Moves one row of each string into `values`, and leaves zeros.
  [[gnu::always_inline]] void transpose(std::uint8_t* first, Count* values) const {
    constexpr std::size_t rounds = 4;
    const std::size_t step = stride();
    Row rows[rounds + 1][lanes];  // NOLINT(modernize-avoid-c-arrays): see `Vector`
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Row* const row = reinterpret_cast<Row*>(first + lane * step);
      rows[0][lane] = *row;
      *row = Row{};
    }
#pragma GCC unroll 4
    for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < lanes / 2; ++i) {
        zip<0>(rows[round][i], rows[round][i + lanes / 2], rows[round + 1][2 * i],
               std::make_index_sequence<width>{});
        zip<1>(rows[round][i], rows[round][i + lanes / 2], rows[round + 1][2 * i + 1],
               std::make_index_sequence<width>{});
      }
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < lanes; ++i) {
      using Counts = Vector<Count, width * sizeof(Count)>;
      reinterpret_cast<Counts*>(values)[i] = __builtin_convertvector(rows[rounds][i], Counts);
    }
  }

  Symbol symbols_;
  SmallEquations equations_;
  std::size_t longest_;
};

}  // namespace langspan::detail
