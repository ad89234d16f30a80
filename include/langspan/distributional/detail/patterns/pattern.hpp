#pragma once

// The parts of a `PatternTable`.

#include <compare>
#include <cstdint>
#include <vector>

#include <langspan/grammar/parsing/detail/rule_matrix.hpp>

namespace langspan::detail::patterns {

using SlotId = std::uint32_t;
using PatternId = std::uint32_t;
using Bits = RuleMatrix::Bits;

inline constexpr std::uint32_t none = UINT32_MAX;
inline constexpr PatternId empty_pattern = 0;
/// Its one slot is the whole string. It fills no slot itself.
inline constexpr PatternId root_pattern = 1;
inline constexpr SlotId root_slot = 0;

inline std::vector<std::uint32_t> members_of(const Bits& bits) {
  std::vector<std::uint32_t> found;
  for (std::size_t i = bits.find_first(); i != Bits::npos; i = bits.find_next(i)) {
    found.push_back(static_cast<std::uint32_t>(i));
  }
  return found;
}

struct Context {
  Word left{};
  Word right{};

  [[nodiscard]] Word around(WordView middle) const {
    Word word;
    word.reserve(left.size() + middle.size() + right.size());
    append(word, left);
    append(word, middle);
    append(word, right);
    return word;
  }

  /// This context around another.
  [[nodiscard]] Context around(Context inner) const {
    inner.left.insert(inner.left.begin(), left.begin(), left.end());
    append(inner.right, right);
    return inner;
  }

  [[nodiscard]] static Context of(WordView word, std::size_t begin, std::size_t end) {
    return {slice(word, 0, begin), slice(word, end, word.size())};
  }
};

/// A token, or a slot together with tokens that are known to fill it.
struct Part {
  Word tokens{};
  SlotId slot = none;

  [[nodiscard]] bool is_slot() const { return slot != none; }
};

struct Pattern {
  std::vector<Part> body{};
  /// Where it was found: a context in which it is a member.
  Context home{};
  SlotId home_slot = root_slot;
  /// It only puts phrases side by side, each of which must be able to stand at its home alone.
  bool is_list = false;
};

enum class Fit : std::uint8_t {
  untested,
  refused,
  allowed,
  /// The first test passed, and a later one did not.
  refuted,
  /// Right in some surroundings only, like a `break`. It is parsed, and never generated.
  conditional
};

struct Cell {
  Fit fit = Fit::untested;
  /// In how many accepted samples it took part.
  std::uint32_t passes = 0;
  /// How often the examples use it.
  std::uint32_t uses = 0;
  /// What was lost by taking back other cells, for errors in which this one had a part too.
  double suspicion = 0;
};

struct Slot {
  PatternId owner = root_pattern;
  std::vector<Cell> cells{};
};

/// A cell's place.
struct Edge {
  SlotId slot = root_slot;
  PatternId pattern = none;

  auto operator<=>(const Edge&) const = default;
};

}  // namespace langspan::detail::patterns
