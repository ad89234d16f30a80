#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/limits.hpp>
#include <langspan/core/numbers.hpp>

namespace langspan {

// Symbols that features may hold besides the alphabet's.
inline constexpr Symbol start_mark = no_symbol - 1;
inline constexpr Symbol end_mark = no_symbol - 2;
inline constexpr Symbol wildcard = no_symbol - 3;

/// The bases A, C, G and T in turn, for maps of DNA, whose features hold bases that a text lacks.
inline constexpr Symbol first_base_mark = wildcard - 4;
/// 65,536 marks that a map which classifies symbols may give meanings of its own.
inline constexpr Symbol first_class_mark = first_base_mark - 65'536;

/// How the marks from `first_base_mark` on are written.
inline constexpr std::string_view mark_letters = "ACGT?$^";

constexpr bool is_mark(Symbol symbol) { return symbol >= first_class_mark; }

inline constexpr Limit string_features_limit{
    .what = "size of one string's feature vector (symbols in its features, plus 2 for each)",
    .most = 100'000'000,
    .advice = "use a smaller k or shorter strings"};

/// A coordinate of feature space. It is a view of its key: part, tag, then symbols.
class Feature {
 public:
  using Key = std::span<const std::uint32_t>;

  explicit Feature(Key key) : key_(key) {}

  [[nodiscard]] Key key() const { return key_; }
  /// Which map of a sum it belongs to.
  [[nodiscard]] std::uint32_t part() const { return key_[0]; }
  /// A number that the map may use to tell features of the same symbols apart, such as a gap.
  [[nodiscard]] std::uint32_t tag() const { return key_[1]; }
  [[nodiscard]] WordView symbols() const { return key_.subspan(2); }

 private:
  Key key_;
};

/// What a feature map writes: integers over one common denominator. A feature may be added
/// several times, and then its values add up.
class FeatureVector {
 public:
  void add(WordView symbols, Integer value = 1, std::uint32_t tag = 0) {
    string_features_limit.require(keys_.size() + symbols.size() + 2);
    keys_.push_back(part_);
    keys_.push_back(tag);
    for (const Symbol symbol : symbols) {
      keys_.push_back(symbol);
    }
    ends_.push_back(static_cast<std::uint32_t>(keys_.size()));
    values_.push_back(std::move(value));
    if (rescaled_) {
      rescale_last();
    }
  }

  void add(std::initializer_list<Symbol> symbols, Integer value = 1, std::uint32_t tag = 0) {
    add(WordView(symbols.begin(), symbols.size()), std::move(value), tag);
  }

  /// The values that this map adds from now on are to be divided by this positive number.
  void over(const Integer& denominator);

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] Feature feature(std::size_t i) const {
    return Feature({keys_.data() + ends_[i], ends_[i + 1] - ends_[i]});
  }
  [[nodiscard]] const Integer& numerator(std::size_t i) const { return values_[i]; }
  [[nodiscard]] const Integer& denominator() const { return denominator_; }

  void clear() {
    keys_.clear();
    ends_.resize(1);
    values_.clear();
    denominator_ = 1;
    begin_part(0);
  }

  /// Called by a sum before each of its maps.
  void begin_part(std::uint32_t part) {
    part_ = part;
    over(1);
  }

 private:
  void rescale_last();

  Buffer<std::uint32_t> keys_;
  Buffer<std::uint32_t> ends_{0};
  std::vector<Integer> values_;
  Integer denominator_ = 1;
  Integer multiplier_ = 1;
  bool rescaled_ = false;
  std::uint32_t part_ = 0;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/feature_vector_impl.hpp>
#endif
