#pragma once

// Over a small alphabet, strictly local and strictly piecewise languages are checked in tables.

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include <langspan/maps/string_extension.hpp>

namespace langspan::detail {

/// A byte for each factor, whose symbols are its address's digits. The digit 0 is "nothing yet".
class FactorTable {
 public:
  static bool fits(std::size_t k, std::size_t symbols) { return k * digit_bits(symbols) <= 24; }

  FactorTable(std::size_t k, std::size_t symbols)
      : k_(k), bits_(digit_bits(symbols)), allowed_(std::size_t{1} << (k * bits_)) {}

  void allow(WordView factor) {
    std::uint32_t address = 0;
    for (const Symbol symbol : factor) {
      address = address << bits_ | digit(symbol);
    }
    if (factor.size() <= k_ && std::ranges::count(factor, wildcard) == 0) {
      allowed_[address] = 1;
    }
  }

  bool operator()(WordView word) const {
    const auto mask = static_cast<std::uint32_t>(allowed_.size() - 1);
    std::uint32_t address = digit(start_mark);
    unsigned good = k_ > 1 ? 1U : allowed_[address];
    for (std::size_t i = 0; i < word.size(); ++i) {
      address = address << bits_ | digit(word[i]);
      good &= i + 2 < k_ ? 1U : allowed_[address & mask];
    }
    return (good & allowed_[(address << bits_ | digit(end_mark)) & mask]) != 0;
  }

 private:
  static std::size_t digit_bits(std::size_t symbols) { return std::bit_width(symbols + 3); }
  static std::uint32_t digit(Symbol symbol) { return symbol + 4; }  // the two marks wrap to 1 and 2

  std::size_t k_;
  std::size_t bits_;
  std::vector<std::uint8_t> allowed_;
};

/// A bit for each subsequence, in one level for each length. A symbol b copies each level into row
/// b of the next.
class SubsequenceTable {
 public:
  static bool fits(std::size_t k, std::size_t symbols) {
    return std::pow(static_cast<double>(symbols), static_cast<double>(k) - 1) *
               static_cast<double>(symbols + 63) <=
           0x1p20;
  }

  SubsequenceTable(std::size_t k, std::size_t symbols) : starts_{0, (symbols + 63) / 64} {
    while (starts_.size() <= k) {
      starts_.push_back(starts_.back() + symbols * level_size(starts_.size() - 2));
    }
    allowed_.resize(starts_.back());
  }

  void allow(WordView symbols) {
    if (symbols.empty() || symbols.size() >= starts_.size() ||
        std::ranges::any_of(symbols, is_mark)) {
      return;
    }
    std::size_t at = starts_[symbols.size() - 1] + symbols[0] / 64;
    for (std::size_t i = 1; i < symbols.size(); ++i) {
      at += symbols[i] * level_size(i - 1);
    }
    allowed_[at] |= std::uint64_t{1} << (symbols[0] % 64);
  }

  bool operator()(WordView word) const {
    if (starts_.size() == 3 && starts_[1] == 1) {
      return pairs_allowed(word);
    }
    thread_local std::vector<std::uint64_t> seen;
    seen.assign(allowed_.size(), 0);
    for (const Symbol symbol : word) {
      for (std::size_t level = starts_.size() - 2; level-- > 0;) {
        const std::size_t size = level_size(level);
        for (std::size_t i = 0; i < size; ++i) {
          seen[starts_[level + 1] + symbol * size + i] |= seen[starts_[level] + i];
        }
      }
      seen[symbol / 64] |= std::uint64_t{1} << (symbol % 64);
    }
    return std::ranges::equal(seen, allowed_, [](auto s, auto a) { return (s & ~a) == 0; });
  }

 private:
  [[nodiscard]] std::size_t level_size(std::size_t level) const {
    return starts_[level + 1] - starts_[level];
  }

  /// The usual case, k = 2 with up to 64 symbols, needs only registers.
  [[nodiscard]] bool pairs_allowed(WordView word) const {
    std::uint64_t seen = 0;
    std::uint64_t forbidden = 0;
    for (const Symbol symbol : word) {
      forbidden |= seen & ~allowed_[1 + symbol];
      seen |= std::uint64_t{1} << symbol;
    }
    return (forbidden | (seen & ~allowed_[0])) == 0;
  }

  std::vector<std::size_t> starts_;
  std::vector<std::uint64_t> allowed_;
};

using WordTest = std::function<bool(WordView)>;

/// One test for each part of the map, or none at all if some part has no table.
inline std::vector<WordTest> support_tables(const AnyFeatureMap& map, std::size_t symbols,
                                            const Interner<std::uint32_t>& features) {
  std::vector<WordTest> tests;
  const auto fill = [&](auto table) {
    for (std::size_t id = 0; id < features.size(); ++id) {
      if (const Feature feature(features[id]); feature.part() == tests.size()) {
        table.allow(feature.symbols());
      }
    }
    tests.emplace_back(std::move(table));
  };
  for (const auto& part : map.parts()) {
    const auto* local = AnyFeatureMap::target<StrictlyLocal>(*part);
    const auto* piecewise = AnyFeatureMap::target<StrictlyPiecewise>(*part);
    if (local != nullptr && FactorTable::fits(local->k(), symbols)) {
      fill(FactorTable(local->k(), symbols));
    } else if (piecewise != nullptr && SubsequenceTable::fits(piecewise->k(), symbols)) {
      fill(SubsequenceTable(piecewise->k(), symbols));
    } else {
      return {};
    }
  }
  return tests;
}

}  // namespace langspan::detail
