#include <langspan/algebra/binary_echelon.hpp>
#include <langspan/algebra/gram_schmidt.hpp>
#include <langspan/algebra/lattice.hpp>
#include <langspan/algebra/null_space.hpp>
#include <langspan/algebra/shorten.hpp>
#include <langspan/core/random.hpp>

#include "support/catch.hpp"

namespace langspan::algebra::algebra_test {

using Rows = std::vector<IntegerVector>;

inline IntegerVector random_vector(Random& random, Column columns, unsigned bits) {
  IntegerVector vector;
  for (Column column = 0; column < columns; ++column) {
    const Integer large = (Integer(random.next()) << 64) + random.next();
    vector.push_back(
        {column, random.below(3) == 0 ? 0 : (large >> (127 - bits)) - (Integer(1) << bits)});
  }
  normalise(vector);
  return vector;
}

/// Rows that are mostly sums of a few.
inline Rows random_rows(Random& random, std::size_t count, Column columns, unsigned bits) {
  Rows rows;
  while (rows.size() < count) {
    const auto earlier = [&] { return rows[random.below(rows.size())]; };
    rows.push_back(rows.empty() || random.below(2) == 0 ? random_vector(random, columns, bits)
                                                        : combine(3, earlier(), -2, earlier()));
  }
  return rows;
}

/// By elimination without division, in whole numbers.
inline std::size_t slow_rank(Rows rows) {
  std::size_t rank = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rank += rows[i].empty() ? 0 : 1;
    for (std::size_t j = i + 1; !rows[i].empty() && j < rows.size(); ++j) {
      const Term<Integer>& pivot = rows[i].front();
      rows[j] = combine(pivot.value, rows[j], -value_at(rows[j], pivot.column), rows[i]);
      make_primitive(rows[j]);
    }
  }
  return rank;
}

inline Rows joined(Rows first, const Rows& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline RowSpace space_of(const Rows& rows, std::uint32_t prime = default_prime) {
  RowSpace space{PrimeField(prime)};
  for (const IntegerVector& row : rows) {
    space.insert(row);
  }
  return space;
}

TEST_CASE("a prime field agrees with big integers") {
  Random random(1);
  for (const std::uint32_t prime : {2U, 7U, 65'537U, default_prime}) {
    const PrimeField field(prime);
    Integer exact = 0;
    std::uint64_t sum = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const std::uint64_t number = trial == 0 ? UINT64_MAX : random.next();
      const Residue a = field.reduce(number);
      REQUIRE(a == number % prime);
      REQUIRE((a == 0 || field.multiply(a, field.invert(a)) == 1));
      const Integer negative = -Integer(number) * number;
      REQUIRE(Integer((negative - field.residue(negative)) % prime).is_zero());
      sum = field.accumulate(sum, a, prime - 1);
      exact += std::uint64_t{a} * (prime - 1);
    }
    CHECK(field.reduce(sum) == exact % prime);
  }
  CHECK_THROWS_AS(PrimeField(91), InputError);
}

TEST_CASE("sparse vectors add up repeats, and multiply exactly across 47 bits") {
  IntegerVector vector{{5, 2}, {1, 4}, {5, -2}, {1, 2}, {3, 9}};
  normalise(vector);
  CHECK(vector == IntegerVector{{1, 6}, {3, 9}});
  make_primitive(vector);
  CHECK(vector == IntegerVector{{1, 2}, {3, 3}});
  const Integer edge = Integer(1) << 47;
  CHECK(dot({{0, edge - 1}, {1, -edge}}, {{0, edge - 1}, {1, edge}, {2, 5}}) == 1 - 2 * edge);
}

TEST_CASE("fractions come back from their residues") {
  const Integer modulus = default_prime;
  const PrimeField field;
  const std::vector<Integer> residues{field.multiply(field.residue(-3), field.invert(7)), 0,
                                      field.multiply(5, field.invert(2))};
  const Fractions found = reconstruct(residues, modulus).value_or(Fractions{});
  CHECK(found.numerators == std::vector<Integer>{-6, 0, 35});
  CHECK(found.denominator == 14);
}

TEST_CASE("a row space has the exact rank and equations, whatever the prime and the entries") {
  const std::uint32_t prime = GENERATE(2U, 5U, default_prime);
  Random random(prime);
  for (const unsigned bits : {1U, 4U, 70U}) {
    CAPTURE(prime, bits);
    const Rows rows = random_rows(random, 8, 9, bits);
    const RowSpace space = space_of(rows, prime);
    REQUIRE(space.rank() == slow_rank(rows));

    const LiftedEquations lifted = lift_easy_equations(space);
    const EquationSet easy(lifted.easy);
    const HardEquations hard(space, lifted.hard);
    Rows equations = lifted.easy;
    for (const Column column : lifted.hard) {
      equations.push_back(hard.equation(column));
    }
    CHECK(slow_rank(equations) + space.rank() == space.echelon().columns());
    for (const IntegerVector& row : rows) {
      CHECK(std::ranges::all_of(equations, [&](const auto& e) { return dot(e, row).is_zero(); }));
    }

    const IntegerVector inside = combine(5, rows[0], -1, rows[7]);
    for (const IntegerVector& test :
         {inside, combine(prime, {{0, 1}}, 1, inside), random_vector(random, 3, bits)}) {
      CHECK((easy.hold_for(test) && hard.hold_for(test)) ==
            (slow_rank(joined(rows, {test})) == space.rank()));
    }
  }
}

TEST_CASE("elimination on bits agrees with elimination modulo 2") {
  Random random(4);
  BinaryEchelon bits(70);
  Echelon residues{PrimeField(2)};
  for (const IntegerVector& row : random_rows(random, 170, 70, 2)) {
    REQUIRE(bits.insert(row) == residues.insert(row));
  }
}

TEST_CASE("two row spaces meet in the dimension that their sum leaves") {
  Random random(3);
  for (int trial = 0; trial < 5; ++trial) {
    const RowSpace a = space_of(random_rows(random, 7, 6, 2));
    const RowSpace b = space_of(random_rows(random, 7, 6, 2));
    const Rows common = intersect(a, b.rows());
    CHECK(slow_rank(common) == a.rank() + b.rank() - slow_rank(joined(a.rows(), b.rows())));
    CHECK(slow_rank(joined(a.rows(), common)) == a.rank());
    CHECK(slow_rank(joined(b.rows(), common)) == b.rank());
  }
}

TEST_CASE("shortened equations are shorter, and say the same") {
  const Rows given{
      {{0, 1}, {1, -1}, {2, 1}, {3, -1}}, {{0, 2}, {1, -2}}, {{0, 1}, {1, -1}, {4, 3}}};
  const std::vector<std::uint32_t> levels(5);
  const Rows shorter = Shortener(given, levels).run();
  REQUIRE(shorter.size() == 3);
  CHECK(shorter[0].size() + shorter[1].size() + shorter[2].size() == 5);
  CHECK(slow_rank(shorter) == 3);
  CHECK(slow_rank(joined(given, shorter)) == 3);
}

TEST_CASE("a lattice holds just the whole combinations, and its congruences say which") {
  IntegerLattice lattice;
  CHECK(lattice.insert({{0, 4}, {1, 2}}));
  CHECK(lattice.insert({{0, 2}, {1, 4}}));
  CHECK_FALSE(lattice.insert({{0, 6}, {1, 6}}));
  const std::vector<Congruence> congruences = lattice.congruences();
  for (int x = -7; x <= 7; ++x) {
    for (int y = -7; y <= 7; ++y) {
      const IntegerVector point = combine(x, {{0, 1}}, y, {{1, 1}});
      const bool whole = (2 * x - y) % 6 == 0 && (2 * y - x) % 6 == 0;  // Cramer's rule
      REQUIRE(lattice.contains(point) == whole);
      REQUIRE(std::ranges::all_of(congruences, [&](const auto& c) { return c.holds_for(point); }) ==
              whole);
    }
  }
}

TEST_CASE("Gram-Schmidt gives exact distances from inner products") {
  // The span of (1, 1, 0) and (0, 1/2, 1/2) has the normal (1, −1, 1).
  GramSchmidt span;
  CHECK(span.insert({2}));
  CHECK(span.insert({Rational(1, 2), Rational(1, 2)}));
  CHECK_FALSE(span.insert({3, Rational(3, 2), 6}));           // (1, 2, 1)
  CHECK(span.squared_distance({2, 0, 4}) == Rational(4, 3));  // (2, 0, 0)
  CHECK_THROWS_WITH(span.squared_distance({5, 0, 1}), mentions("not positive semi-definite"));
}

}  // namespace langspan::algebra::algebra_test
