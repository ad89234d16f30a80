#pragma once

// A relation between parts of a string that are read as numerals. Numbers have any size.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/numbers.hpp>
#include <langspan/selection/detail/rule.hpp>

namespace langspan::choice {

struct Numerals {
  /// The symbols for 0, 1, 2..., without their parts. Other symbols are passed over.
  Word digits;
  bool lowest_first;
  std::size_t parts;

  [[nodiscard]] Integer value(WordView word, std::size_t part) const {
    const WordView numeral = part_of(word, parts, part);
    Integer value = 0;
    std::uint64_t chunk = 0;
    std::uint64_t scale = 1;
    for (std::size_t i = 0; i < numeral.size(); ++i) {
      const Symbol symbol = numeral[lowest_first ? numeral.size() - 1 - i : i];
      const auto digit = std::ranges::find(digits, symbol / static_cast<Symbol>(parts));
      if (digit != digits.end()) {
        chunk = chunk * digits.size() + static_cast<std::uint64_t>(digit - digits.begin());
        scale *= digits.size();
      }
      if (scale >> 56U != 0) {
        value = value * std::exchange(scale, 1) + std::exchange(chunk, 0);
      }
    }
    return value * scale + chunk;
  }
};

/// A relation between up to three numbers x, y and z, and two constants a and b.
struct Relation {
  struct Operands {
    Integer x, y, z;
    std::int64_t a, b;
  };
  const char* pattern;
  std::size_t arity;
  bool (*holds)(const Operands&);

  static constexpr std::size_t affine = 8;
  static constexpr std::size_t residue = 14;
  static constexpr std::size_t first_comparison = 12;

  static const std::array<Relation, 15>& all() {
    using V = const Operands&;
    static const std::array<Relation, 15> relations{{
        {"X + Y = Z", 3, [](V v) { return v.x + v.y == v.z; }},
        {"X * Y = Z", 3, [](V v) { return v.x * v.y == v.z; }},
        {"X / Y, rounded down, = Z", 3, [](V v) { return v.y != 0 && v.x / v.y == v.z; }},
        {"X mod Y = Z", 3, [](V v) { return v.y != 0 && v.x % v.y == v.z; }},
        {"X xor Y = Z", 3, [](V v) { return (v.x ^ v.y) == v.z; }},
        {"X and Y = Z", 3, [](V v) { return (v.x & v.y) == v.z; }},
        {"X or Y = Z", 3, [](V v) { return (v.x | v.y) == v.z; }},
        {"gcd(X, Y) = Z", 3, [](V v) { return gcd(v.x, v.y) == v.z; }},
        {"Y = A * X + B", 2, [](V v) { return v.y == v.a * v.x + v.b; }},
        {"Y = X * X", 2, [](V v) { return v.y == v.x * v.x; }},
        {"Y = the square root of X, rounded down", 2,
         [](V v) { return v.y * v.y <= v.x && v.x < (v.y + 1) * (v.y + 1); }},
        {"Y = X / 2, rounded down", 2, [](V v) { return v.y == v.x / 2; }},
        {"X < Y", 2, [](V v) { return v.x < v.y; }},
        {"X <= Y", 2, [](V v) { return v.x <= v.y; }},
        {"X mod A = B", 1, [](V v) { return v.a > 0 && v.x % v.a == v.b; }},
    }};
    return relations;
  }
};

struct Claim {
  std::size_t relation;
  /// The parts that are x, y and z.
  std::array<std::size_t, 3> roles;
  std::int64_t a = 0;
  std::int64_t b = 0;

  template <std::invocable<std::size_t> Value>
  [[nodiscard]] bool holds(Value value_of_part) const {
    const Relation& of = Relation::all()[relation];
    return of.holds({.x = value_of_part(roles[0]),
                     .y = of.arity > 1 ? value_of_part(roles[1]) : Integer(0),
                     .z = of.arity > 2 ? value_of_part(roles[2]) : Integer(0),
                     .a = a,
                     .b = b});
  }
};

class ArithmeticRule final : public Rule {
 public:
  static constexpr std::string_view kind = "arithmetic";

  ArithmeticRule(Numerals numerals, Claim claim) : numerals_(std::move(numerals)), claim_(claim) {}

  [[nodiscard]] Record record() const override {
    Word digits = numerals_.digits;
    for (Symbol& digit : digits) {
      digit *= static_cast<Symbol>(numerals_.parts);
    }
    Record record{.kind = std::string(kind)};
    record.list(digits).number(numerals_.lowest_first).number(numerals_.parts);
    record.number(claim_.relation).number(claim_.roles[0]).number(claim_.roles[1]);
    return record.number(claim_.roles[2]).number(claim_.a).number(claim_.b);
  }

  static RulePtr read(RecordReader& in) {
    Numerals numerals{.digits = in.list(), .lowest_first = in.flag(), .parts = in.below(8)};
    in.require(numerals.digits.size() >= 2 && numerals.digits.size() <= 16 &&
               numerals.parts == in.parts());
    for (Symbol& digit : numerals.digits) {
      digit /= static_cast<Symbol>(numerals.parts);
    }
    const std::size_t n = numerals.parts;
    const Claim claim{.relation = in.below(Relation::all().size()),
                      .roles = {in.below(n), in.below(n), in.below(n)},
                      .a = in.number(INT32_MIN, INT32_MAX),
                      .b = in.number(INT32_MIN, INT32_MAX)};
    return std::make_shared<ArithmeticRule>(std::move(numerals), claim);
  }

  [[nodiscard]] bool holds(WordView word) const override {
    return claim_.holds([&](std::size_t part) { return numerals_.value(word, part); });
  }

  [[nodiscard]] Breach breach(WordView word, const Names& /*names*/) const override {
    std::vector<std::string> values;
    for (std::size_t role = 0; role < Relation::all()[claim_.relation].arity; ++role) {
      const Integer value = numerals_.value(word, claim_.roles[role]);
      const std::size_t bits = bit_length(value);
      values.push_back(name_of(role) +
                       (bits > 128 ? " has " + count_of(bits, "bit") : " is " + value.str()));
    }
    return {.detail = "here " + listing(std::move(values), "and")};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::string text;
    for (const char letter : std::string_view(Relation::all()[claim_.relation].pattern)) {
      if (letter >= 'X' && letter <= 'Z') {
        text += name_of(static_cast<std::size_t>(letter - 'X'));
      } else if (letter == 'A' || letter == 'B') {
        text += std::to_string(letter == 'A' ? claim_.a : claim_.b);
      } else {
        text += letter;
      }
    }
    return text + ", with the digits " +
           listing(Names{.alphabet = names.alphabet}.each(numerals_.digits), "and") +
           (numerals_.lowest_first ? ", lowest place first" : "");
  }

 private:
  [[nodiscard]] std::string name_of(std::size_t role) const {
    return numerals_.parts == 1 ? "the number" : "part " + std::to_string(claim_.roles[role] + 1);
  }

  Numerals numerals_;
  Claim claim_;
};

}  // namespace langspan::choice
