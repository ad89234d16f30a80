#pragma once

// The lattice of the symbol counts: "the length is even", "#up - #down is a multiple of 5".

#include <algorithm>
#include <cmath>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/planar/families/counts.hpp>

namespace langspan::choice {

/// Few examples are needed to fix a lattice, so only those that break a congruence are inserted.
inline std::vector<algebra::Congruence> count_congruences(const Evidence& evidence) {
  algebra::IntegerLattice lattice;
  for (const algebra::IntegerVector& row : evidence.plane().basis()) {
    lattice.insert(row);
  }
  std::vector<algebra::Congruence> congruences = lattice.congruences();
  algebra::IntegerVector vector;
  for (std::size_t i = 0; i < evidence.size() && !congruences.empty(); ++i) {
    vector.clear();
    for (const auto [symbol, count] : evidence.counts(i)) {
      vector.push_back({symbol, count});
    }
    vector.push_back({static_cast<algebra::Column>(evidence.symbols), 1});
    if (!std::ranges::all_of(congruences, [&](const auto& c) { return c.holds_for(vector); })) {
      lattice.insert(vector);
      congruences = lattice.congruences();
    }
  }
  return congruences;
}

inline Ladder propose_congruences(const Evidence& evidence) {
  constexpr int largest_modulus = 256;
  const double spare =
      static_cast<double>(evidence.total) - static_cast<double>(evidence.plane().basis().size());
  Rules rules;
  for (const auto& [terms, modulus] : count_congruences(evidence)) {
    auto count = as_count(terms, evidence.symbols);
    if (!count || modulus > largest_modulus) {
      continue;
    }
    count->test = Test::congruent;
    count->modulus = modulus.convert_to<std::int64_t>();
    count->constant = (count->constant % count->modulus + count->modulus) % count->modulus;
    double tests = spare;
    for (const Symbol symbol : count->form.symbols) {
      tests = std::min(tests, static_cast<double>(evidence.support[symbol]));
    }
    // An example obeys by chance once in `modulus` times, and any symbol might have been lucky.
    if (tests * std::log(count->modulus) > 3 + 2 * std::log(evidence.used().size())) {
      rules.push_back(CountRule::make(*count));
    }
  }
  return firm_offer(std::move(rules));
}

inline Family congruences_family() {
  return {.name = "congruences between counts",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 96,
          .propose = propose_congruences};
}

}  // namespace langspan::choice
