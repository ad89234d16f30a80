#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include <langspan/hulls/detail/plane_columns.hpp>
#include <langspan/hulls/detail/small_equations.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/subsequence.hpp>

namespace langspan::detail {

/// The map `subsequence:2`, perhaps beside `parikh`.
struct PairCounts {
  bool with_singles = false;

  /// Empty for any other map.
  static std::optional<PairCounts> of(const AnyFeatureMap& map) {
    std::size_t singles = 0;
    std::size_t pairs = 0;
    for (const auto& part : map.parts()) {
      const auto* subsequence = AnyFeatureMap::target<Subsequence>(*part);
      singles += AnyFeatureMap::target<Parikh>(*part) != nullptr ? 1 : 0;
      pairs += subsequence != nullptr && subsequence->k() == 2 ? 1 : 0;
    }
    const bool fits = pairs == 1 && singles <= 1 && 1 + singles == map.parts().size();
    return fits ? std::optional(PairCounts{singles == 1}) : std::nullopt;
  }

  /// The sum of a string's counts, and the constant.
  static double mass(std::size_t length) {
    return 1 + static_cast<double>(length) * static_cast<double>(length + 1) / 2;
  }
};

/// Over many symbols, a short string has few of the possible pairs, and a dense row is
/// mostly zeros. This counts each pair straight into its string's 16-bit lane of its column.
class PairChecker {
 public:
  /// Empty unless the map is `PairCounts`, and this should pay for
  /// strings with about `row_terms` features.
  static std::optional<PairChecker> of(const PlaneColumns& plane,
                                       std::span<const algebra::IntegerVector> equations,
                                       bool complete, std::size_t row_terms) {
    const std::optional<PairCounts> counts = PairCounts::of(plane.map);
    if (!counts || plane.alphabet.size() > 2000) {
      return std::nullopt;
    }
    std::vector<std::uint32_t> places(plane.index.size());
    std::iota(places.begin(), places.end(), first_column);
    SmallEquations small(equations, places, {absent}, complete);
    // A batch goes through every column and term, each at a small part of a listed feature's cost.
    if (plane.index.size() + small.terms() > 500 * row_terms) {
      return std::nullopt;
    }
    return PairChecker(plane, std::move(small), counts->with_singles);
  }

  /// One past the longest string whose sums cannot wrap around.
  [[nodiscard]] std::size_t longest() const { return longest_; }

  /// Decides the words shorter than `end`, which is at most `longest()`.
  void decide_each(const Corpus& words, std::size_t end, std::span<std::uint8_t> verdicts) const {
    Aligned<Count> values(places_ * lanes);
    std::array<std::size_t, lanes> taken{};
    std::array<Count, lanes> broken{};
    for (std::size_t next = 0; next < words.size();) {
      std::size_t count = 0;
      for (; count < lanes && next < words.size(); ++next) {
        if (words[next].size() < end) {
          count_pairs(words[next], &values[count]);
          taken[count++] = next;
        }
      }
      with_vectors([&](auto) __attribute__((always_inline)) {
        equations_.evaluate<Count, lanes * sizeof(Count)>(values.data(), broken.data());
      });
      std::ranges::fill(values, Count{0});
      for (std::size_t lane = 0; lane < count; ++lane) {
        verdicts[taken[lane]] = equations_.verdict(broken[lane]);
      }
    }
  }

 private:
  using Count = std::uint16_t;
  static constexpr std::uint32_t lanes = 16;
  // The places before the columns: for features that the plane never has, and for what is no
  // feature.
  static constexpr std::uint32_t absent = 0;
  static constexpr std::uint32_t ignored = 1;
  static constexpr std::uint32_t first_column = 2;

  PairChecker(const PlaneColumns& plane, SmallEquations equations, bool with_singles)
      : equations_(std::move(equations)),
        symbols_(plane.alphabet.size()),
        places_(first_column + plane.index.size()),
        singles_(symbols_, lanes * (with_singles ? absent : ignored)),
        pairs_(symbols_ * symbols_, lanes * absent) {
    for (std::uint32_t column = 0; column < plane.index.size(); ++column) {
      const WordView word = plane.index[column].symbols();
      const std::uint32_t offset = lanes * (first_column + column);
      if (word.size() == 2) {
        pairs_[word[1] * symbols_ + word[0]] = offset;
      } else {
        (word.empty() ? constant_ : singles_[word[0]]) = offset;
      }
    }
    longest_ = equations_.longest_within(0x1p16, PairCounts::mass);
  }

  void count_pairs(WordView word, Count* lane) const {
    lane[constant_] = 1;
    for (std::size_t second = 0; second < word.size(); ++second) {
      ++lane[singles_[word[second]]];
      const std::uint32_t* const row = &pairs_[word[second] * symbols_];
      for (const Symbol first : word.first(second)) {
        ++lane[row[first]];
      }
    }
  }

  SmallEquations equations_;
  std::size_t symbols_;
  std::size_t places_;
  std::size_t longest_ = 0;
  // Where in the array of counts each feature's first lane is.
  std::uint32_t constant_ = lanes * ignored;
  std::vector<std::uint32_t> singles_;
  std::vector<std::uint32_t> pairs_;  // by second symbol, then by first
};

}  // namespace langspan::detail
