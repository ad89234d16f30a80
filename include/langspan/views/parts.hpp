#pragma once

// Views that give one piece, in which each symbol tells its part.

#include <algorithm>
#include <string>
#include <utility>

#include <langspan/views/view.hpp>

namespace langspan {

/// Cuts at the markers, which are erased. The last part takes all that is left.
class SegmentView final : public View {
 public:
  /// `markers` is sorted.
  SegmentView(Word markers, std::size_t parts) : markers_(std::move(markers)), parts_(parts) {}

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    std::uint64_t part = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (const Symbol symbol = step(part, word[at]); symbol != no_symbol) {
        out.add(symbol, at);
      }
    }
    out.end_piece();
  }

  [[nodiscard]] bool has_steps() const override { return true; }
  Symbol step(std::uint64_t& part, Symbol symbol) const override {
    // There are few markers, and a search would mispredict.
    if (std::ranges::count(markers_, symbol) == 0) {
      return static_cast<Symbol>(symbol * parts_ + part);
    }
    part = std::min<std::uint64_t>(part + 1, parts_ - 1);
    return no_symbol;
  }

  [[nodiscard]] std::size_t parts() const override { return parts_; }
  [[nodiscard]] bool keeps_prefixes() const override { return true; }

  [[nodiscard]] std::string lead_in(const Alphabet& alphabet) const override {
    return "cut into parts at " + list_symbols(markers_, alphabet, "and") + ": ";
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("segments")
        .with("markers", Record::of_word(markers_))
        .with("parts", Record::of_number(parts_));
  }

 private:
  Word markers_;
  std::size_t parts_;
};

/// Halves, thirds and so on. Earlier parts take what does not divide.
class EqualPartView final : public View {
 public:
  explicit EqualPartView(std::size_t parts) : parts_(parts) {}

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    std::size_t part = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      while (at * parts_ >= (part + 1) * word.size()) {
        ++part;
      }
      out.add(static_cast<Symbol>(word[at] * parts_ + part), at);
    }
    out.end_piece();
  }

  [[nodiscard]] std::size_t parts() const override { return parts_; }

  [[nodiscard]] std::string lead_in(const Alphabet& /*alphabet*/) const override {
    return "cut into " + std::to_string(parts_) + " equal parts: ";
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("equal parts").with("parts", Record::of_number(parts_));
  }

 private:
  std::size_t parts_;
};

/// One part of a piece of either view.
inline WordView part_of(WordView piece, std::size_t parts, std::size_t part) {
  const auto start_of = [&](std::size_t wanted) {
    return std::ranges::partition_point(
        piece, [&](Symbol symbol) { return symbol % static_cast<Symbol>(parts) < wanted; });
  };
  const auto start = start_of(part);
  return {start, std::max(start, start_of(part + 1))};
}

}  // namespace langspan
