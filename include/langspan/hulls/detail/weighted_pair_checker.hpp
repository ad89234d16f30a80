#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/hulls/detail/plane_columns.hpp>
#include <langspan/hulls/detail/small_equations.hpp>
#include <langspan/maps/gap_weighted.hpp>

namespace langspan::detail {

/// Gap weights on a long string are long numbers. But an equation between them is a polynomial in λ
/// with small coefficients, one for each distance between two positions, and λ = top / bottom is a
/// root just if the polynomial divides by bottom · λ − top in whole numbers (Gauss's lemma).
class WeightedPairChecker {
 public:
  /// Empty unless the map is one gap-weighted map of pairs with 0 < λ ≤ 1. The equations, with the
  /// absence of all other features, must be the plane.
  static std::optional<WeightedPairChecker> of(const PlaneColumns& plane,
                                               std::span<const algebra::IntegerVector> equations) {
    const AnyFeatureMap::Part& part = *plane.map.parts()[0];
    const auto* plus = AnyFeatureMap::target<GapWeightedPlus>(part);
    const auto* pairs = plus != nullptr ? &plus->words() : AnyFeatureMap::target<GapWeighted>(part);
    if (plane.map.parts().size() > 1 || pairs == nullptr || pairs->k() != 2 ||
        pairs->top().sign() <= 0 || pairs->top() > pairs->bottom() ||
        bit_length(pairs->bottom()) > 20 || plane.alphabet.size() > 64) {
      return std::nullopt;
    }
    WeightedPairChecker checker(plane, *pairs, plus != nullptr);
    for (const algebra::IntegerVector& equation : equations) {
      if (!checker.add(plane.index, equation)) {
        return std::nullopt;
      }
    }
    return checker;
  }

  /// 1, 0, or `undecided` if long numbers should be faster.
  [[nodiscard]] std::uint8_t decide(WordView word) const {
    const std::size_t n = word.size();
    if (n > longest ||
        with_pairs_ * (n / 40 + symbols_ / 2) > (n / 60 + 60) * std::min(n, symbols_)) {
      return undecided;
    }
    std::vector<Occurrences> present(symbols_);
    for (std::size_t i = 0; i < n; ++i) {
      Occurrences& own = present[word[i]];
      own = {own.count + 1, std::min(own.first, i), i};
    }
    for (Symbol a = 0; a < symbols_; ++a) {
      for (Symbol b = 0; present[a].count > 0 && b < symbols_; ++b) {
        if (!allowed_singles_[a] ||
            (present[a].first < present[b].last && !allowed_pairs_[a * symbols_ + b])) {
          return 0;
        }
      }
    }
    const auto holds = [&](const Polynomial& equation) {
      return vanishes(equation, word, present);
    };
    return std::ranges::all_of(equations_, holds) ? 1 : 0;
  }

 private:
  // With these, the coefficient of one power of λ fits in 32 bits.
  static constexpr std::size_t longest = 1U << 15U;
  static constexpr std::size_t coefficient_bits = 15;
  static constexpr std::size_t block = 64;

  struct Occurrences {
    std::int64_t count = 0;
    std::size_t first = SIZE_MAX;
    std::size_t last = 0;
  };

  struct Polynomial {
    std::int64_t constant = 0;
    std::vector<std::int32_t> singles{};  // by symbol
    std::vector<std::int32_t> pairs{};    // by first symbol, then by second; empty if all are 0
  };

  WeightedPairChecker(const PlaneColumns& plane, const GapWeighted& map, bool with_singles)
      : symbols_(plane.alphabet.size()),
        top_(map.top().convert_to<std::int64_t>()),
        bottom_(map.bottom().convert_to<std::int64_t>()),
        allowed_singles_(symbols_, !with_singles),
        allowed_pairs_(symbols_ * symbols_) {
    for (std::size_t column = 0; column < plane.index.size(); ++column) {
      if (const WordView word = plane.index[column].symbols(); word.size() == 2) {
        allowed_pairs_[word[0] * symbols_ + word[1]] = true;
      } else if (word.size() == 1) {
        allowed_singles_[word[0]] = true;
      }
    }
  }

  /// False if the equation is too large, or one too many.
  bool add(const FeatureIndex& index, const algebra::IntegerVector& equation) {
    Polynomial& added = equations_.emplace_back();
    added.singles.resize(symbols_);
    for (const auto& [column, value] : equation) {
      if (bit_length(value) > coefficient_bits) {
        return false;
      }
      const auto coefficient = value.convert_to<std::int32_t>();
      if (const WordView word = index[column].symbols(); word.size() == 2) {
        added.pairs.resize(symbols_ * symbols_);
        added.pairs[word[0] * symbols_ + word[1]] = coefficient;
      } else if (word.size() == 1) {
        added.singles[word[0]] = coefficient;
      } else {
        added.constant = coefficient;
      }
    }
    with_pairs_ += added.pairs.empty() ? 0 : 1;
    return with_pairs_ <= 200;
  }

  [[nodiscard]] bool vanishes(const Polynomial& equation, WordView word,
                              std::span<const Occurrences> present) const {
    std::int64_t quotient = 0;
    const auto divides = [&](std::int64_t coefficient) {
      const std::int64_t rest = coefficient + top_ * quotient;
      quotient = rest == 0 ? 0 : rest / bottom_;
      return quotient * bottom_ == rest;
    };
    if (!equation.pairs.empty() && word.size() > 1) {
      const Aligned<std::int32_t> sums = by_distance(equation, word, present);
      if (!std::ranges::all_of(sums.rbegin(), sums.rend(), divides)) {
        return false;
      }
    }
    std::int64_t linear = 0;
    for (Symbol symbol = 0; symbol < symbols_; ++symbol) {
      linear += equation.singles[symbol] * present[symbol].count;
    }
    return divides(linear) && equation.constant + top_ * quotient == 0;
  }

  /// Element d sums the coefficients of the pairs with d symbols between, which weigh λ^(d + 2).
  [[nodiscard]] Aligned<std::int32_t> by_distance(const Polynomial& equation, WordView word,
                                                  std::span<const Occurrences> present) const {
    const std::size_t n = word.size();
    const std::size_t stride = n + block;
    std::vector<std::int32_t> after(symbols_ * stride);  // by first symbol, then by second position
    for (Symbol a = 0; a < symbols_; ++a) {
      for (std::size_t j = std::min(present[a].first, n); j < n; ++j) {
        after[a * stride + j] = equation.pairs[a * symbols_ + word[j]];
      }
    }

    Aligned<std::int32_t> sums((n + block - 2) / block * block);
    with_vectors([&](auto bytes) __attribute__((always_inline)) {
      using Lanes = Vector<std::int32_t, bytes>;
      constexpr std::size_t vectors = block * sizeof(std::int32_t) / bytes;
      for (std::size_t first = 0; first < sums.size(); first += block) {
        Lanes totals[vectors] = {};  // NOLINT(modernize-avoid-c-arrays): see `Vector`
        for (std::size_t i = 0; i + 1 + first < n; ++i) {
          const auto* from =
              reinterpret_cast<const Lanes*>(&after[word[i] * stride + i + 1 + first]);
#pragma GCC unroll 16
          for (std::size_t v = 0; v < vectors; ++v) {
            totals[v] += from[v];
          }
        }
#pragma GCC unroll 16
        for (std::size_t v = 0; v < vectors; ++v) {
          reinterpret_cast<Lanes*>(&sums[first])[v] = totals[v];
        }
      }
    });
    return sums;
  }

  std::size_t symbols_;
  std::int64_t top_;
  std::int64_t bottom_;
  std::vector<bool> allowed_singles_;
  std::vector<bool> allowed_pairs_;
  std::vector<Polynomial> equations_;
  std::size_t with_pairs_ = 0;
};

}  // namespace langspan::detail
