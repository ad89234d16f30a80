#pragma once

// Parts of a string read as numerals, from either end: sums, products, quotients, roots, multiples
// and comparisons.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/selection/detail/families/arithmetic_rule.hpp>
#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// Digits in their usual order if the symbols are named so, and any two symbols in either order.
inline std::vector<Word> digit_orders(const Training& training) {
  constexpr std::string_view usual = "0123456789abcdef";
  Word used = training.used();
  for (Symbol& symbol : used) {
    symbol /= static_cast<Symbol>(training.view.parts);
  }
  used.erase(std::ranges::unique(used).begin(), used.end());
  if (used.size() == 2) {
    return {used, {used[1], used[0]}};
  }
  for (std::size_t digit = 0; digit < used.size(); ++digit) {
    if (digit >= usual.size() || training.alphabet->name(used[digit]) != usual.substr(digit, 1)) {
      return {};
    }
  }
  return used.size() < 2 ? std::vector<Word>{} : std::vector<Word>{used};
}

/// Fits the constants to a few examples, given as each one's numbers.
inline void fit_constants(const std::vector<std::vector<Integer>>& rows, Claim& claim) {
  const auto small = [](const Integer& n) {
    return abs(n) < INT32_MAX ? n.convert_to<std::int64_t>() : 0;
  };
  const Integer& x0 = rows[0][claim.roles[0]];
  const Integer& y0 = rows[0][claim.roles[1]];
  Integer step = 0;
  for (const std::vector<Integer>& row : rows) {
    step = gcd(step, abs(row[claim.roles[0]] - x0));
    if (claim.relation == Relation::affine && row[claim.roles[0]] != x0) {
      claim.a = small((row[claim.roles[1]] - y0) / (row[claim.roles[0]] - x0));
      claim.b = small(y0 - claim.a * x0);
      return;
    }
  }
  if (claim.relation == Relation::residue && small(step) > 2) {
    claim.a = small(step);
    claim.b = small(x0 % step);
  }
}

/// The numbers in a few examples that are short enough to try every relation on.
inline std::vector<std::vector<Integer>> first_numbers(const Training& training,
                                                       const Numerals& numerals) {
  std::vector<std::vector<Integer>> rows;
  for (std::size_t i = 0; i < training.size() && rows.size() < 48; ++i) {
    if (training.words[i].size() <= 2000) {
      rows.emplace_back();
      for (std::size_t part = 0; part < numerals.parts; ++part) {
        rows.back().push_back(numerals.value(training.words[i], part));
      }
    }
  }
  return rows;
}

inline void add_claims(const Training& training, const Numerals& numerals, Rules& rules) {
  const std::size_t n = numerals.parts;
  const std::vector<std::vector<Integer>> rows = first_numbers(training, numerals);
  // Each number must vary, and a comparison holds by chance every other time.
  const auto tested = [&](const Claim& claim, std::size_t arity) {
    return std::all_of(claim.roles.begin(), claim.roles.begin() + arity, [&](std::size_t part) {
      std::vector<Integer> values;
      for (const auto& row : rows) {
        values.insert(values.end(), std::ranges::count(values, row[part]) == 0 ? 1 : 0, row[part]);
      }
      return values.size() >= (claim.relation < Relation::first_comparison ? 4U : 14U);
    });
  };
  for (std::size_t code = 0; !rows.empty() && code < Relation::all().size() * n * n * n; ++code) {
    Claim claim{.relation = code / (n * n * n),
                .roles = {code / (n * n) % n, code / n % n, code % n}};
    const std::size_t arity = Relation::all()[claim.relation].arity;
    const auto [x, y, z] = claim.roles;
    if ((arity > 1 ? x == y : y > 0) || (arity > 2 ? z == x || z == y : z > 0)) {
      continue;
    }
    if (claim.relation == Relation::affine || claim.relation == Relation::residue) {
      fit_constants(rows, claim);
    }
    const bool fits = std::ranges::all_of(rows, [&](const auto& row) {
      return claim.holds([&](std::size_t part) { return row[part]; });
    });
    if (fits && tested(claim, arity) && training.all_obey(ArithmeticRule(numerals, claim))) {
      rules.push_back(std::make_shared<ArithmeticRule>(numerals, claim));
    }
  }
}

inline Ladder propose_arithmetic(const Evidence& evidence) {
  Rules rules;
  for (const Word& digits : digit_orders(evidence)) {
    for (const bool lowest_first : {false, true}) {
      add_claims(evidence,
                 {.digits = digits, .lowest_first = lowest_first, .parts = evidence.view.parts},
                 rules);
    }
  }
  return firm_offer(std::move(rules));
}

inline Family arithmetic_family() {
  return {.name = "arithmetic",
          .views = {View::Kind::segments},
          .most_symbols = SIZE_MAX,
          .propose = propose_arithmetic};
}

/// The whole string as one number. Many plainer rules imply a remainder, so this comes after them.
inline Family remainders_family() {
  return {.name = "remainders",
          .views = {View::Kind::whole},
          .most_symbols = SIZE_MAX,
          .propose = propose_arithmetic};
}

}  // namespace langspan::choice
