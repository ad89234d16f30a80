#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <langspan/core/numbers.hpp>

namespace langspan {

/// left = right + constant, in the user's symbol names, with positive whole coefficients.
struct Equation {
  struct Term {
    Integer coefficient;
    std::string feature;

    bool operator==(const Term&) const = default;
  };

  std::vector<Term> left;
  std::vector<Term> right;
  Integer constant;

  bool operator==(const Equation&) const = default;

  [[nodiscard]] std::string str() const;

  friend std::ostream& operator<<(std::ostream& out, const Equation& equation) {
    return out << equation.str();
  }

 private:
  static std::string side(const std::vector<Term>& terms);
};

namespace detail {

inline constexpr std::size_t most_readable_bits = 100;

/// top / bottom, for a positive bottom: exact, or "about 1.23457e-300" if that would be very long.
std::string readable_number(const Integer& top, const Integer& bottom);

/// Both sides of a broken equation, each over the positive `bottom`.
std::string unequal_sides(const Integer& left, const Integer& right, const Integer& bottom);

}  // namespace detail

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/equation_impl.hpp>
#endif
