#pragma once

// From residues back to rationals.

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <langspan/algebra/prime_field.hpp>

namespace langspan::algebra {

struct Fractions {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};

/// The fractions with these residues whose numerators and common denominator are all below about
/// the square root of the modulus, if there are any (Wang's rational reconstruction).
inline std::optional<Fractions> reconstruct(std::span<const Integer> residues,
                                            const Integer& modulus) {
  const Integer bound = Integer(1) << (bit_length(modulus) - 2) / 2;
  Fractions found;
  found.numerators.reserve(residues.size());
  for (const Integer& residue : residues) {
    Integer top = residue.is_zero() ? residue : residue * found.denominator % modulus;
    Integer bottom = 1;
    for (Integer last_top = modulus, last_bottom = 0, quotient, rest; top > bound;) {
      divide_qr(last_top, top, quotient, rest);
      last_top = std::exchange(top, rest);
      last_bottom = std::exchange(bottom, last_bottom - quotient * bottom);
    }
    if (bottom.sign() < 0) {
      top = -top;
      bottom = -bottom;
    }
    if (bottom != 1) {
      found.denominator *= bottom;
      if (found.denominator > bound) {
        return std::nullopt;
      }
      for (Integer& earlier : found.numerators) {
        earlier *= bottom;
      }
    }
    found.numerators.push_back(std::move(top));
  }
  return found;
}

/// A square integer matrix A that is invertible modulo a prime.
struct LiftableSystem {
  PrimeField field;
  /// A⁻¹ b modulo the prime.
  std::function<std::vector<Residue>(std::span<const Residue> b)> solve;
  /// A y, exactly.
  std::function<std::vector<Integer>(std::span<const Integer> y)> multiply;
};

/// Counts the digits that lifting has computed, and may cap them.
struct Effort {
  std::size_t spent = 0;
  std::size_t most = SIZE_MAX;
};

/// Solves A y = b over the rationals, one digit in base p at a time (Dixon 1982). The answer is
/// checked over the integers, and its cost follows its size. Empty if the effort runs out first.
inline std::optional<Fractions> lift_solution(const LiftableSystem& system,
                                              const std::vector<Integer>& b, Effort& effort) {
  const std::uint32_t prime = system.field.prime();
  std::vector<Integer> residual = b;
  std::vector<Integer> solution(b.size());
  std::vector<Residue> residues(b.size());
  Integer modulus = 1;
  for (std::size_t digits = 1, next_try = 1; effort.spent < effort.most; ++digits) {
    ++effort.spent;
    std::ranges::transform(residual, residues.begin(),
                           [&](const Integer& value) { return system.field.residue(value); });
    const std::vector<Residue> digit = system.solve(residues);
    for (std::size_t i = 0; i < b.size(); ++i) {
      if (digit[i] != 0) {
        solution[i] += modulus * digit[i];
      }
    }
    modulus *= prime;
    if (digits == next_try) {
      next_try += 1 + digits / 4;
      auto guess = reconstruct(solution, modulus);
      if (guess && std::ranges::equal(system.multiply(guess->numerators), b, {}, {},
                                      [&](const Integer& v) { return v * guess->denominator; })) {
        return guess;
      }
    }
    const std::vector<Integer> product =
        system.multiply(std::vector<Integer>(digit.begin(), digit.end()));
    for (std::size_t i = 0; i < b.size(); ++i) {
      residual[i] -= product[i];
      residual[i] /= prime;
    }
  }
  return std::nullopt;
}

}  // namespace langspan::algebra
