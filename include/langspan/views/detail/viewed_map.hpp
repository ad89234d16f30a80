#pragma once

// Feature maps that wrap one part of another.

#include <charconv>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/maps/feature_map.hpp>
#include <langspan/views/classes.hpp>

namespace langspan::detail {

struct MapWrapper {
  /// The kernel name up to its parenthesis; empty if there is none.
  std::string spelling{};
  std::shared_ptr<const AnyFeatureMap::Part> inner{};

  [[nodiscard]] std::string kernel_name() const {
    const std::string name = inner->kernel_name();
    return spelling.empty() || name.empty() ? "" : spelling + '(' + name + ')';
  }

  /// A wrapper does not tell a loader which features there are, so they are checked here.
  [[nodiscard]] std::string inner_label(std::span<const std::string> names,
                                        std::uint32_t tag) const {
    const std::vector<std::size_t> lengths = inner->word_lengths();
    if (!lengths.empty() && (tag >= lengths.size() || lengths[tag] != names.size())) {
      throw InputError("the model has a feature that its kernel lacks");
    }
    return inner->label(names, tag);
  }
};

/// The sum of the wrapper around each part of the map.
template <std::derived_from<MapWrapper> Wrapper>
AnyFeatureMap wrap_each_part(Wrapper wrapper, const AnyFeatureMap& map) {
  wrapper.inner = map.parts()[0];
  AnyFeatureMap sum(wrapper);
  for (const auto& part : std::span(map.parts()).subspan(1)) {
    wrapper.inner = part;
    sum += wrapper;
  }
  return sum;
}

struct ViewedMap : MapWrapper {
  ViewPtr view{};
  /// The symbols that the view speaks of, if it has numbers of its own for them. A map outlives any
  /// one alphabet, so each text is put in these numbers, with one more for all other symbols.
  std::optional<Alphabet> symbols{};
  /// The one part of each piece to keep.
  std::optional<std::size_t> part{};
  /// Whether to cut each part down to the length of the shortest.
  bool even_parts = false;
  /// Follows each label.
  std::string suffix{};

  void features(const Text& text, FeatureVector& out) const {
    const Pieces pieces = pieces_of(text);
    const WordView word = text;
    Word kept;
    for (std::size_t piece = 0; piece < pieces.strings.size(); ++piece) {
      kept.clear();
      for (std::size_t i = 0; i < pieces.strings[piece].size(); ++i) {
        if (!part || pieces.strings[piece][i] % view->parts() == *part) {
          kept.push_back(word[pieces.position(piece, i)]);
        }
      }
      kept.resize(even_parts ? word.size() / view->parts() : kept.size());
      out.over(1);
      inner->features({kept, text.alphabet()}, out);
    }
  }

  [[nodiscard]] std::string label(std::span<const std::string> names, std::uint32_t tag) const {
    return inner_label(names, tag) + suffix;
  }

  [[nodiscard]] MapTraits traits() const {
    MapTraits own = inner->traits();
    own.monotone = own.monotone && view->keeps_prefixes();
    return own;
  }

 private:
  [[nodiscard]] Pieces pieces_of(const Text& text) const {
    Pieces pieces;
    if (!symbols) {
      view->cut(text, pieces);
      return pieces;
    }
    const auto other = static_cast<Symbol>(symbols->size() - 1);
    Word word(text.size());
    for (std::size_t at = 0; at < word.size(); ++at) {
      word[at] = std::min(symbols->find(text.name(at)), other);
    }
    view->cut({word, *symbols}, pieces);
    return pieces;
  }
};

/// Adds a symbol, with as many primes after its name as it takes to make it new.
inline Symbol intern_anew(Alphabet& alphabet, std::string name) {
  while (alphabet.find(name) != no_symbol) {
    name += '\'';
  }
  return alphabet.intern(name);
}

/// The inner map sees class i as symbol i, and in the features it is class mark i. A member could
/// not stand for it there, since the examples need not hold any particular member.
struct ClassedMap : MapWrapper {
  Alphabet classes{Tokens::words};
  Alphabet members{Tokens::words};
  /// The class of each member.
  Word class_of{};

  void features(const Text& text, FeatureVector& out) const {
    const WordView original = text;
    Alphabet names = classes;
    Interner<Symbol> unlisted;
    Word word(text.size());
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (const Symbol member = members.find(text.name(at)); member != no_symbol) {
        word[at] = class_of[member];
        continue;
      }
      word[at] = count() + unlisted.intern(original.subspan(at, 1));
      if (word[at] == names.size()) {
        intern_anew(names, std::string(text.name(at)));
      }
    }

    FeatureVector vector;
    inner->features({word, names}, vector);
    out.over(vector.denominator());
    for (std::size_t i = 0; i < vector.size(); ++i) {
      const Feature feature = vector.feature(i);
      word.clear();
      for (const Symbol symbol : feature.symbols()) {
        word.push_back(outer_symbol(symbol, unlisted));
      }
      out.add(word, vector.numerator(i), feature.tag());
    }
  }

  /// Class mark i is displayed as "<i>".
  [[nodiscard]] std::string label(std::span<const std::string> names, std::uint32_t tag) const {
    std::vector<std::string> shown(names.begin(), names.end());
    for (std::string& name : shown) {
      if (name.starts_with('<')) {
        Symbol mark = 0;
        std::from_chars(name.data() + 1, name.data() + name.size(), mark);
        name = mark < count() ? ClassView::display_class(std::string(classes.name(mark)))
                              : '<' + std::to_string(mark - count()) + '>';
      }
    }
    return inner_label(shown, tag);
  }

  [[nodiscard]] MapTraits traits() const {
    return {.classifies_symbols = true, .monotone = inner->traits().monotone};
  }

 private:
  [[nodiscard]] Symbol count() const { return static_cast<Symbol>(classes.size()); }

  /// The inner map's own class marks come after these.
  [[nodiscard]] Symbol outer_symbol(Symbol symbol, const Interner<Symbol>& unlisted) const {
    if (!is_mark(symbol)) {
      return symbol < count() ? first_class_mark + symbol : unlisted[symbol - count()][0];
    }
    return symbol < first_base_mark ? symbol + count() : symbol;
  }
};

}  // namespace langspan::detail
