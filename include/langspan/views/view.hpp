#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/corpus.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/core/record.hpp>

namespace langspan {

/// The strings that a view makes of one string.
struct Pieces {
  Corpus strings;
  /// For each symbol of all the strings, its place in the original.
  Buffer<std::uint32_t> positions;

  void add(Symbol symbol, std::size_t position) {
    strings.add_symbol(symbol);
    positions.push_back(static_cast<std::uint32_t>(position));
  }
  void end_piece() { strings.end_word(); }
  void clear() {
    strings.clear();
    positions.clear();
  }

  [[nodiscard]] std::size_t position(std::size_t piece, std::size_t index) const {
    return positions[static_cast<std::size_t>(strings[piece].data() - strings.symbols().data()) +
                     index];
  }
};

/// Turns a string into zero or more strings. A view that tells parts apart turns symbol s of part p
/// into `s * parts() + p`, so that every map and hull works on every view.
class View {
 public:
  View() = default;
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  virtual ~View() = default;

  /// Appends the pieces. It is called from several threads at once.
  virtual void cut(const Text& text, Pieces& out) const = 0;

  /// Opens a sentence about the pieces.
  [[nodiscard]] virtual std::string lead_in(const Alphabet& alphabet) const = 0;
  [[nodiscard]] virtual Record record() const = 0;

  [[nodiscard]] virtual std::size_t parts() const { return 1; }

  /// How to write a symbol of the pieces.
  [[nodiscard]] LANGSPAN_INLINE virtual std::string name_of(Symbol symbol,
                                                            const Alphabet& alphabet) const;

  /// Whether each piece of a prefix is a prefix of a piece of the whole.
  [[nodiscard]] virtual bool keeps_prefixes() const { return false; }

  /// Whether it makes one piece, which `step` gives a symbol at a time.
  [[nodiscard]] virtual bool has_steps() const { return false; }

  /// What the next symbol becomes, or `no_symbol`. The state starts at 0.
  virtual Symbol step(std::uint64_t& /*state*/, Symbol symbol) const { return symbol; }
};

/// Null stands for the whole string.
using ViewPtr = std::shared_ptr<const View>;

inline std::size_t parts_of(const ViewPtr& view) { return view ? view->parts() : 1; }

/// Joins "a", "a or b", "a, b or c". A list of more than `longest` is cut short.
std::string listing(std::vector<std::string> items, const std::string& conjunction,
                    std::size_t longest = 30);

std::string list_symbols(WordView symbols, const Alphabet& alphabet,
                         const std::string& conjunction);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/views/detail/view_impl.hpp>
#endif
