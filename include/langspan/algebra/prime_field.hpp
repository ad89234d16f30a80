#pragma once

#include <cstdint>
#include <string>

#include <langspan/algebra/sparse.hpp>
#include <langspan/core/error.hpp>

namespace langspan::algebra {

using Residue = std::uint32_t;

/// Not 2^31 − 1, modulo which the powers of λ = 1/2 repeat after 31 steps.
inline constexpr std::uint32_t default_prime = 2'147'483'629;

/// Arithmetic modulo a prime below 2^31.
class PrimeField {
 public:
  explicit PrimeField(std::uint32_t prime = default_prime) : prime_(prime) {
    if (prime != default_prime && (prime > INT32_MAX || !is_prime(prime))) {
      throw InputError(std::to_string(prime) + " is not a prime below 2^31");
    }
    reciprocal_ = UINT64_MAX / prime;
    ceiling_ = (std::uint64_t{1} << 63U) / prime * prime;
  }

  [[nodiscard]] std::uint32_t prime() const { return prime_; }

  /// The field to try when this one was unlucky: upwards from a small prime, downwards from a
  /// large one, so that tens of millions come before any repeats.
  [[nodiscard]] PrimeField next() const {
    const bool large = prime_ > (1U << 30U);
    std::uint32_t candidate = prime_;
    do {
      candidate = large ? candidate - 1 : candidate + 1;
    } while (!is_prime(candidate));
    return PrimeField(candidate);
  }

  /// Barrett's reduction.
  [[nodiscard]] Residue reduce(std::uint64_t value) const {
    const auto quotient =
        static_cast<std::uint64_t>((static_cast<boost::uint128_type>(value) * reciprocal_) >> 64U);
    const std::uint64_t rest = value - quotient * prime_;
    return static_cast<Residue>(rest >= prime_ ? rest - prime_ : rest);
  }

  [[nodiscard]] Residue residue(const Integer& value) const {
    const auto& limbs = value.backend();
    const Residue magnitude = limbs.size() == 1 ? reduce(limbs.limbs()[0]) : long_residue(value);
    return limbs.sign() ? negate(magnitude) : magnitude;
  }

  [[nodiscard]] Residue negate(Residue value) const { return value == 0 ? 0 : prime_ - value; }
  [[nodiscard]] Residue multiply(Residue a, Residue b) const {
    return reduce(std::uint64_t{a} * b);
  }
  [[nodiscard]] Residue invert(Residue value) const;

  /// sum + a · b, not reduced but kept below 2^63, so that it can be added to without end.
  [[nodiscard]] std::uint64_t accumulate(std::uint64_t sum, Residue a, Residue b) const {
    sum += std::uint64_t{a} * b;
    return std::min(sum, sum - ceiling_);
  }

 private:
  /// Of the magnitude.
  [[nodiscard]] Residue long_residue(const Integer& value) const;

  static bool is_prime(std::uint32_t number) {
    for (std::uint64_t divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return number >= 2;
  }

  std::uint32_t prime_;
  std::uint64_t reciprocal_ = 0;
  std::uint64_t ceiling_ = 0;
};

}  // namespace langspan::algebra

#ifndef LANGSPAN_COMPILED
#include <langspan/algebra/detail/prime_field_impl.hpp>
#endif
