#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/quote.hpp>
#include <langspan/selection/detail/record.hpp>

namespace langspan::choice {

/// Joins "a", "a or b", "a, b or c"; a very long list is cut short.
inline std::string listing(std::vector<std::string> items, const std::string& conjunction) {
  constexpr std::size_t longest = 30;
  if (items.size() > longest) {
    const std::size_t left_out = items.size() - (longest - 1);
    items.resize(longest - 1);
    items.push_back(count_of(left_out, "other"));
  }
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) {
      text += i + 1 < items.size() ? ", " : ' ' + conjunction + ' ';
    }
    text += items[i];
  }
  return text;
}

/// The user's names for the symbols of a view.
struct Names {
  const Alphabet& alphabet;
  std::size_t parts = 1;

  [[nodiscard]] std::size_t size() const { return alphabet.size() * parts; }

  /// The name without its part.
  [[nodiscard]] std::string plain(Symbol symbol) const {
    return display_name(alphabet.name(static_cast<Symbol>(symbol / parts)));
  }

  std::string operator()(Symbol symbol) const {
    return parts == 1 ? plain(symbol) : plain(symbol) + '@' + std::to_string(symbol % parts + 1);
  }

  [[nodiscard]] std::vector<std::string> each(WordView symbols) const {
    std::vector<std::string> names;
    for (const Symbol symbol : symbols) {
      names.push_back((*this)(symbol));
    }
    return names;
  }
};

/// A way to look at a string, which gives another string. A view that cuts the string into parts
/// turns symbol s of part p into `s * parts + p`, so every rule works on every view.
struct View {
  enum class Kind : std::uint8_t {
    whole,
    segments,  ///< cut at the markers `symbols`, which are erased
    equal,     ///< cut into parts of equal length, such as halves
    tier       ///< all but `symbols` are erased
  };
  static constexpr std::size_t most_parts = 5;

  Kind kind = Kind::whole;
  std::size_t parts = 1;
  Word symbols{};

  bool operator==(const View&) const = default;

  /// Calls `visit(symbol of the view, position in the word)`.
  template <std::invocable<Symbol, std::size_t> Visit>
  void each(WordView word, Visit visit) const {
    std::uint64_t low_symbols = 0;
    for (const Symbol symbol : symbols) {
      low_symbols |= symbol < 64 ? std::uint64_t{1} << symbol : 0;
    }
    std::size_t part = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
      const bool listed = word[i] < 64 ? (low_symbols >> word[i] & 1U) != 0 : has(symbols, word[i]);
      if (kind == Kind::segments && listed) {
        part = std::min(part + 1, parts - 1);
        continue;
      }
      while (kind == Kind::equal && i * parts >= (part + 1) * word.size()) {
        ++part;
      }
      if (kind != Kind::tier || listed) {
        visit(static_cast<Symbol>(word[i] * parts + part), i);
      }
    }
  }

  /// The result may lie in `buffer`.
  [[nodiscard]] WordView of(WordView word, Word& buffer) const {
    if (kind == Kind::whole) {
      return word;
    }
    buffer.resize(std::max(buffer.size(), word.size()));
    std::size_t size = 0;
    each(word, [&](Symbol symbol, std::size_t) { buffer[size++] = symbol; });
    return {buffer.data(), size};
  }

  /// Where symbol `index` of the view stands in the word.
  [[nodiscard]] std::size_t position_in(WordView word, std::size_t index) const {
    std::size_t position = 0;
    std::size_t seen = 0;
    each(word, [&](Symbol, std::size_t at) { position = seen++ == index ? at : position; });
    return position;
  }

  /// Opens a sentence about this view.
  [[nodiscard]] std::string lead_in(const Alphabet& alphabet) const {
    const std::vector<std::string> names = Names{.alphabet = alphabet}.each(symbols);
    switch (kind) {
      case Kind::segments:
        return "cut into parts at " + listing(names, "and") + ": ";
      case Kind::equal:
        return "cut into " + std::to_string(parts) + " equal parts: ";
      case Kind::tier:
        return "on the tier of " + listing(names, "and") + ": ";
      default:
        return "";
    }
  }

  [[nodiscard]] Record record() const {
    return Record{.kind = "view"}.number(kind).number(parts).list(symbols);
  }

  static View read(RecordReader& in) {
    View view{.kind = static_cast<Kind>(in.below(4)),
              .parts = static_cast<std::size_t>(in.number(1, most_parts)),
              .symbols = in.set()};
    in.require((view.parts > 1) == (view.kind == Kind::segments || view.kind == Kind::equal));
    return view;
  }
};

/// One part of a word that a view has cut into `parts`.
inline WordView part_of(WordView word, std::size_t parts, std::size_t part) {
  const auto start_of = [&](std::size_t wanted) {
    return std::ranges::partition_point(
        word, [&](Symbol symbol) { return symbol % static_cast<Symbol>(parts) < wanted; });
  };
  return {start_of(part), start_of(part + 1)};
}

}  // namespace langspan::choice
