#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/distributional/tuples.hpp>

namespace langspan {

inline constexpr Limit tuple_string_limit{
    .what = "symbols in an example that is cut into tuples",
    .most = Tuples::longest_string,
    .advice = "leave out the long examples, or use a context-free method"};
inline constexpr Limit tuple_limit{
    .what = "tuples in the examples",
    .most = 30'000'000,
    .advice = "they grow as length^(2p): use shorter or fewer examples, or a smaller p"};
inline constexpr Limit split_limit{
    .what = "ways to split the examples' tuples, estimated",
    .most = 2'000'000'000,
    .advice = "they grow as length^(pq+p): use shorter or fewer examples, or a smaller p or q"};

/// Refuses strings that would take too long to cut, before any work is done.
inline void require_feasible(const Corpus& strings, const Tuples& tuples) {
  double pieces = 0;
  double splits = 0;
  for (const WordView word : strings) {
    tuple_string_limit.require(word.size());
    pieces += static_cast<double>(Tuples::count(word.size(), tuples.p));
    splits += tuples.estimate_splits(word.size());
  }
  tuple_limit.require(static_cast<std::uint64_t>(std::min(pieces, 1e19)));
  split_limit.require(static_cast<std::uint64_t>(std::min(splits, 1e19)));
}

/// The distinct pieces of some strings, numbered. It refers to the strings.
class PieceTable {
 public:
  PieceTable(const Corpus& strings, Tuples tuples, const Progress& progress = {})
      : strings_(&strings), tuples_(tuples) {
    require_feasible(strings, tuples);
    for (std::size_t string = 0; string < strings.size(); ++string) {
      progress.step("cutting the examples", string, strings.size());
      const WordView word = strings[string];
      std::vector<std::uint32_t>& spans = span_ids_.emplace_back();
      for (std::size_t begin = 0; begin <= word.size(); ++begin) {
        for (std::size_t end = 0; end <= word.size(); ++end) {
          spans.push_back(end < begin ? 0 : substrings_.intern(word.subspan(begin, end - begin)));
        }
      }
      std::vector<std::uint32_t>& ids = piece_ids_.emplace_back();
      std::vector<std::uint32_t> key;
      tuples.for_each_piece(word.size(), [&](Positions piece) {
        spell(string, run_bounds(piece), false, key);
        ids.push_back(pieces_.intern(key));
      });
    }
  }

  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  [[nodiscard]] const Corpus& strings() const { return *strings_; }
  [[nodiscard]] const Tuples& tuples() const { return tuples_; }

  /// The numbers of a string's pieces, in the order of `Tuples::rank`.
  [[nodiscard]] std::span<const std::uint32_t> pieces_of(std::size_t string) const {
    return piece_ids_[string];
  }

  /// A piece's components, as numbers for `substring`.
  [[nodiscard]] std::span<const std::uint32_t> components(std::uint32_t piece) const {
    return pieces_[piece];
  }
  [[nodiscard]] WordView substring(std::uint32_t number) const { return substrings_[number]; }

  /// Sets `parts` to the substrings before, between and after a piece's components.
  void context(std::size_t string, Positions piece, std::vector<std::uint32_t>& parts) const {
    spell(string, run_bounds(piece), true, parts);
  }

 private:
  void spell(std::size_t string, Positions bounds, bool outside,
             std::vector<std::uint32_t>& parts) const {
    const std::size_t length = (*strings_)[string].size();
    parts.clear();
    std::size_t begin = 0;
    for (bool wanted = outside; bounds != 0; bounds &= bounds - 1, wanted = !wanted) {
      const auto end = static_cast<std::size_t>(std::countr_zero(bounds));
      if (wanted) {
        parts.push_back(span_ids_[string][begin * (length + 1) + end]);
      }
      begin = end;
    }
    if (outside) {
      parts.push_back(span_ids_[string][begin * (length + 1) + length]);
    }
  }

  const Corpus* strings_;
  Tuples tuples_;
  Interner<Symbol> substrings_;
  Interner<std::uint32_t> pieces_;
  std::vector<std::vector<std::uint32_t>> span_ids_;
  std::vector<std::vector<std::uint32_t>> piece_ids_;
};

}  // namespace langspan
