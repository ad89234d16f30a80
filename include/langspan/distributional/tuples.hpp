#pragma once

// What a piece is, for an MCFG: a tuple of substrings, given by the positions that it covers.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>

namespace langspan {

/// Positions in a string of at most 63 symbols. Each run of them is one component of a tuple, so
/// no component is empty and no two touch.
using Positions = std::uint64_t;

constexpr Positions first_positions(std::size_t count) { return (Positions{1} << count) - 1; }
constexpr Positions lowest(Positions set) { return set & (~set + 1); }
constexpr Positions first_run(Positions set) { return set & ~(set + lowest(set)); }
/// Where each run begins, and where it has just ended.
constexpr Positions run_bounds(Positions set) { return set ^ (set << 1U); }
constexpr std::size_t run_count(Positions set) {
  std::size_t count = 0;
  for (Positions starts = set & ~(set << 1U); starts != 0; starts &= starts - 1) {
    ++count;
  }
  return count;
}

namespace detail {

/// Pascal's triangle; no entry up to row 64 overflows.
struct Binomials {
  std::array<std::array<std::uint64_t, 66>, 65> of{};

  Binomials();
};

inline const Binomials& binomials() {
  static const Binomials table;
  return table;
}

}  // namespace detail

/// Tuples of up to p substrings, made from up to q smaller ones.
struct Tuples {
  static constexpr std::size_t longest_string = 63;

  std::size_t p = 2;
  std::size_t q = 2;

  /// The number of pieces of a string with at most that many components.
  [[nodiscard]] static std::uint64_t count(std::size_t length, std::size_t components) {
    std::uint64_t sum = 0;
    for (std::size_t m = 1; m <= components && 2 * m <= length + 1; ++m) {
      sum += detail::binomials().of[length + 1][2 * m];
    }
    return sum;
  }

  /// Visits the pieces of a string: those with fewer components first, and in the order of `rank`.
  template <std::invocable<Positions> Visit>
  void for_each_piece(std::size_t length, Visit visit) const {
    for (std::size_t m = 1; m <= p && 2 * m <= length + 1; ++m) {
      Positions bounds = ~Positions{0} >> (64 - 2 * m);
      for (auto left = detail::binomials().of[length + 1][2 * m]; left > 0; --left) {
        Positions piece = bounds;
        for (unsigned shift = 1; shift < 64; shift *= 2) {
          piece ^= piece << shift;
        }
        visit(piece);
        const Positions carried = bounds + lowest(bounds);  // Gosper's next subset of one size
        bounds = carried | (((bounds ^ carried) >> 2U) >> std::countr_zero(bounds));
      }
    }
  }

  /// The piece's place in that order.
  [[nodiscard]] static std::size_t rank(Positions piece, std::size_t length) {
    const auto& choose = detail::binomials().of;
    std::size_t sum = 0;
    std::size_t k = 0;
    for (Positions bounds = run_bounds(piece); bounds != 0; k += 2) {
      sum += k == 0 ? 0 : choose[length + 1][k];
      sum += choose[std::countr_zero(bounds)][k + 1];
      bounds &= bounds - 1;
      sum += choose[std::countr_zero(bounds)][k + 2];
      bounds &= bounds - 1;
    }
    return sum;
  }

  /// The positions whose removal leaves a piece, or nothing.
  [[nodiscard]] Positions removable(Positions piece) const {
    return run_count(piece) < p ? piece : piece & ~((piece << 1U) & (piece >> 1U));
  }

  /// Visits every partition of the piece into 2 to q pieces, ordered by where they begin.
  template <std::invocable<std::span<const Positions>> Visit>
  void for_each_split(Positions piece, Visit visit) const {
    Split split;
    extend(split, piece, 0, std::min(p, longest_string) * std::min(q, longest_string), visit);
  }

  /// An upper estimate of the splits of all pieces of a string. A split with s runs in all, into
  /// which m components are cut, has s + m bounds.
  [[nodiscard]] double estimate_splits(std::size_t length) const;

 private:
  struct Split {
    std::array<Positions, longest_string> parts{};
    std::array<std::uint8_t, longest_string> runs{};
  };

  /// Gives the next stretch of `rest` to each part that can take another run.
  template <std::invocable<std::span<const Positions>> Visit>
  void extend(Split& split, Positions rest, std::size_t used, std::size_t runs_left,
              Visit& visit) const {
    if (rest == 0) {
      if (used > 1) {
        visit(std::span<const Positions>(split.parts.data(), used));
      }
      return;
    }
    const Positions run = first_run(rest);
    const bool may_cut = runs_left > run_count(rest);
    for (std::size_t part = 0; part < std::min(used + 1, q); ++part) {
      if (split.runs[part] == p || (split.parts[part] & (lowest(rest) >> 1U)) != 0) {
        continue;
      }
      ++split.runs[part];
      for (Positions stretch = run; stretch != 0; stretch = may_cut ? run & (stretch >> 1U) : 0) {
        split.parts[part] ^= stretch;
        extend(split, rest ^ stretch, std::max(used, part + 1), runs_left - 1, visit);
        split.parts[part] ^= stretch;
      }
      --split.runs[part];
    }
  }
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/tuples_impl.hpp>
#endif
