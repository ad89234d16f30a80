#pragma once

// The lattice of the symbol counts: "the length is even", "#up - #down is a multiple of 5".

#include <algorithm>
#include <cmath>
#include <vector>

#include <langspan/algebra/lattice.hpp>
#include <langspan/selection/detail/families/counts.hpp>

namespace langspan::choice {

/// Few examples are needed to fix a lattice, so only those that break a congruence are inserted.
inline std::vector<algebra::Congruence> all_congruences(const Training& training,
                                                        const SmallPlane& plane,
                                                        const SmallPlane::Features& features) {
  algebra::IntegerLattice lattice;
  for (const algebra::IntegerVector& row : plane.basis()) {
    lattice.insert(row);
  }
  std::vector<algebra::Congruence> congruences = lattice.congruences();
  SmallPlane::Terms terms;
  algebra::IntegerVector vector;
  for (std::size_t i = 0; i < training.size() && !congruences.empty(); ++i) {
    plane.read_vector(features, i, terms, vector);
    if (!std::ranges::all_of(congruences, [&](const auto& c) { return c.holds_for(vector); })) {
      lattice.insert(vector);
      congruences = lattice.congruences();
    }
  }
  return congruences;
}

/// The congruences that are no accident. `support` has the draws that hold each feature.
inline std::vector<Count> likely_congruences(const Training& training, const SmallPlane& plane,
                                             const SmallPlane::Features& features,
                                             const std::vector<std::uint64_t>& support) {
  constexpr int largest_modulus = 256;
  const double spare =
      static_cast<double>(training.total) - static_cast<double>(plane.basis().size());
  const auto used = std::ssize(support) - std::ranges::count(support, 0U);
  std::vector<Count> found;
  for (const auto& [terms, modulus] : all_congruences(training, plane, features)) {
    auto count = as_count(terms, support.size());
    if (!count || modulus > largest_modulus) {
      continue;
    }
    count->test = Test::congruent;
    count->modulus = modulus.convert_to<std::int64_t>();
    count->constant = (count->constant % count->modulus + count->modulus) % count->modulus;
    double tests = spare;
    for (const Symbol symbol : count->form.symbols) {
      tests = std::min(tests, static_cast<double>(support[symbol]));
    }
    // An example obeys by chance once in `modulus` times, and any symbol might have been lucky.
    if (tests * std::log(count->modulus) > 3 + 2 * std::log(used)) {
      found.push_back(*count);
    }
  }
  return found;
}

inline Ladder propose_congruences(const Evidence& evidence) {
  Rules rules;
  for (const Count& count :
       likely_congruences(evidence, evidence.plane(), symbol_counts(evidence), evidence.support)) {
    rules.push_back(CountRule::make(count));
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
