#pragma once

// The plane of the symbol counts: "#open = #close", or "#a@1 = #a@2" across the parts of a view.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// An equation is known as well as its rarest symbol is, and each term can fit one example.
inline double equation_evidence(const Training& training, const algebra::IntegerVector& terms) {
  std::uint64_t rarest = training.total;
  for (const auto& term : terms) {
    rarest =
        term.column < training.symbols ? std::min(rarest, training.support[term.column]) : rarest;
  }
  const double spare = static_cast<double>(training.total) - static_cast<double>(terms.size());
  return terms.size() < 2 ? 0 : std::clamp(spare, 0.0, static_cast<double>(rarest));
}

inline Ladder propose_counts(const Evidence& evidence) {
  const auto weigh = [&](const algebra::IntegerVector& terms) {
    return equation_evidence(evidence, terms);
  };
  // Where equal parts meet is an accident of the length, unless it balances a count.
  const auto meaningful = [&](const Form& form) {
    return evidence.view.kind != View::Kind::equal ||
           std::ranges::any_of(form.symbols, [&](Symbol symbol) {
             return symbol % evidence.view.parts != form.symbols[0] % evidence.view.parts;
           });
  };
  Grading grading{.slips = evidence.plane().slips(weigh), .floor = 2};
  Ladder ladder = std::move(grading).ladder(evidence, [&](double level) {
    Rules rules;
    for (const algebra::IntegerVector& terms : evidence.plane().equations()) {
      const auto count = as_count(terms, evidence.symbols);
      if (count && weigh(terms) > level && meaningful(count->form)) {
        rules.push_back(CountRule::make(*count));
      }
    }
    return rules;
  });
  // A top rung that has paid for every slip is the whole plane.
  ladder.back().is_hull = ladder.back().lone.size() == evidence.plane().lone().size();
  return ladder;
}

inline Family counts_family() {
  return {.name = "equations between counts",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 1024,
          .propose = propose_counts};
}

/// The same between halves, which is harder to read and so comes later in the order of preference.
inline Family halves_family() {
  return {.name = "equations between counts in halves",
          .views = {View::Kind::equal},
          .most_symbols = 128,
          .propose = propose_counts};
}

}  // namespace langspan::choice
