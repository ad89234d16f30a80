#pragma once

#include <array>

#include <langspan/core/config.hpp>
#include <langspan/maps/gapped.hpp>
#include <langspan/maps/mismatch.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/strands.hpp>
#include <langspan/maps/subsequence.hpp>

namespace langspan {

namespace detail {

inline constexpr Symbol ambiguous_base = 4;

/// 0 to 3, or `ambiguous_base`.
inline Symbol base_named(std::string_view name) {
  static constexpr auto by_letter = [] {
    std::array<Symbol, 256> table{};
    table.fill(no_symbol);
    Symbol base = 0;
    for (const std::string_view letters :
         {"Aa", "Cc", "Gg", "TtUu", "NnRrYyKkMmSsWwBbDdHhVvXx-."}) {
      for (const char letter : letters) {
        table[static_cast<unsigned char>(letter)] = base;
      }
      ++base;
    }
    return table;
  }();
  const Symbol base = name.size() == 1 ? by_letter[static_cast<unsigned char>(name[0])] : no_symbol;
  if (base == no_symbol) {
    throw InputError(
        "the symbol " + quote(name) +
        " is neither a base nor an ambiguity code, and a map on strands takes only DNA or RNA");
  }
  return base;
}

inline AnyFeatureMap on_strands(const AnyFeatureMap& map, Strands::Count count) {
  AnyFeatureMap sum = Strands(map.parts()[0], count);
  for (const Strands::Part& part : std::span(map.parts()).subspan(1)) {
    sum += Strands(part, count);
  }
  return sum;
}

}  // namespace detail

LANGSPAN_INLINE const Alphabet& Strands::bases() {
  static const Alphabet alphabet = [] {
    Alphabet made;
    for (const std::string_view name : {"A", "C", "G", "T"}) {
      made.intern(name);
    }
    return made;
  }();
  return alphabet;
}

LANGSPAN_INLINE void Strands::append_pieces(const Text& text, Count count, Corpus& pieces) {
  Word piece;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const Symbol base = i < text.size() ? detail::base_named(text.name(i)) : detail::ambiguous_base;
    if (base != detail::ambiguous_base) {
      piece.push_back(base);
    } else if (!piece.empty()) {
      pieces.add(piece);
      if (count == Count::both) {
        std::ranges::reverse(piece);
        std::ranges::transform(piece, piece.begin(), [](Symbol own) { return 3 - own; });
        pieces.add(piece);
      }
      piece.clear();
    }
  }
}

LANGSPAN_INLINE void Strands::features(const Text& text, FeatureVector& out) const {
  Corpus pieces;
  append_pieces(text, count_, pieces);
  FeatureVector own;
  Word symbols;
  for (const WordView piece : pieces) {
    own.clear();
    inner_->features({piece, bases()}, own);
    out.over(own.denominator());
    for (std::size_t i = 0; i < own.size(); ++i) {
      symbols.clear();
      for (const Symbol symbol : own.feature(i).symbols()) {
        symbols.push_back(is_mark(symbol) ? symbol : first_base_mark + symbol);
      }
      out.add(symbols, own.numerator(i), own.feature(i).tag());
    }
  }
}

LANGSPAN_INLINE bool Strands::inner_is_reversible() const {
  if (const auto* spectrum = AnyFeatureMap::target<Spectrum>(*inner_)) {
    return spectrum->boundaries() == Boundaries::unmarked;
  }
  const std::type_info& type = inner_->type();
  return type == typeid(Gapped) || type == typeid(Mismatch) || type == typeid(Parikh) ||
         type == typeid(Subsequence);
}

LANGSPAN_INLINE AnyFeatureMap both_strands(const AnyFeatureMap& map) {
  return detail::on_strands(map, Strands::Count::both);
}

LANGSPAN_INLINE AnyFeatureMap one_strand(const AnyFeatureMap& map) {
  return detail::on_strands(map, Strands::Count::one);
}

}  // namespace langspan
