#pragma once

#include <boost/integer/mod_inverse.hpp>

#include <langspan/algebra/prime_field.hpp>
#include <langspan/core/config.hpp>

namespace langspan::algebra {

LANGSPAN_INLINE Residue PrimeField::invert(Residue value) const {
  return static_cast<Residue>(boost::integer::mod_inverse<std::int64_t>(value, prime_));
}

LANGSPAN_INLINE Residue PrimeField::long_residue(const Integer& value) const {
  return integer_modulus(abs(value), prime_);
}

}  // namespace langspan::algebra
