#pragma once

// Bounds on longer sums of counts, for the whole string and for every prefix: "#b <= 2 #a",
// "#take + #drop <= #put in every prefix".

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

/// A true bound is a face of the language: short and long words with different counts all touch
/// it. The edge of a sample is touched by a few.
inline void try_sum_bound(const Training& training, const Form& form, Test test, Graded& found) {
  constexpr std::int64_t largest = 2;
  constexpr std::size_t fewest_lengths = 5;
  std::vector<std::int64_t> weights(training.symbols);
  for (const Symbol symbol : form.symbols) {
    weights[symbol] = form.weight(symbol);
  }
  std::int64_t best = INT64_MIN;
  std::uint64_t draws = 0;
  // For each word that attains the bound, the positive part of the sum where it last does.
  std::set<std::int64_t> sizes;
  for (std::size_t i = 0; i < training.size(); ++i) {
    std::int64_t sum = 0;
    std::int64_t gained = 0;
    std::int64_t peak = INT64_MIN;
    std::int64_t size = 0;
    for (const Symbol symbol : training.words[i]) {
      sum += weights[symbol];
      gained += std::max<std::int64_t>(weights[symbol], 0);
      size = sum >= peak ? gained : size;
      peak = std::max(peak, sum);
    }
    const std::int64_t value = test == Test::at_most ? sum : peak;
    if (value > largest) {
      return;
    }
    if (value > best) {
      best = value;
      draws = 0;
      sizes.clear();
    }
    if (value == best) {
      draws += training.draws[i];
      sizes.insert(test == Test::at_most ? gained : size);
    }
  }
  if (sizes.size() >= fewest_lengths && best >= -largest) {
    found.add(CountRule::make({.form = form, .test = test, .constant = best}),
              static_cast<double>(draws));
  }
}

/// Two symbols with weights up to 3, or three or four with weights of 1; always of mixed sign.
inline std::vector<Form> small_forms(const Word& used) {
  std::vector<Form> forms{{}};
  for (const Symbol symbol : used) {
    for (std::size_t i = 0, before = forms.size(); i < before; ++i) {
      const std::size_t terms = forms[i].symbols.size();
      const bool units = std::ranges::all_of(forms[i].weights, [](auto w) { return w * w == 1; });
      for (const std::int64_t weight : {1, -1, 2, -2, 3, -3}) {
        if (terms < 2 || (terms < 4 && units && weight * weight == 1)) {
          forms.push_back(forms[i]);
          forms.back().add(symbol, weight);
        }
      }
    }
  }
  std::erase_if(forms, [](const Form& form) {
    const auto positive = std::ranges::count_if(form.weights, [](auto w) { return w > 0; });
    return positive == 0 || positive == std::ssize(form.weights) ||
           (form.weights.size() == 2 && form.weights[0] == -form.weights[1]);
  });
  return forms;
}

inline Ladder propose_sums(const Evidence& evidence) {
  constexpr std::size_t few_symbols = 6;
  Graded found;
  for (const Count& equation : evidence.equations()) {
    for (const Form& form : {equation.form, -equation.form}) {
      try_sum_bound(evidence, form, Test::always_at_most, found);
      // As in Polish notation, the balance may be reached only at the end.
      const std::int64_t at_end = form == equation.form ? equation.constant : -equation.constant;
      const CountRule inside({.form = form, .test = Test::inside_at_most, .constant = at_end - 1});
      if (form.symbols.size() > 1 && evidence.all_obey(inside)) {
        found.add(CountRule::make(inside.count()), static_cast<double>(evidence.size()));
      }
    }
  }
  if (const Word used = evidence.used(); used.size() <= few_symbols) {
    for (const Form& form : small_forms(used)) {
      try_sum_bound(evidence, form, Test::at_most, found);
      try_sum_bound(evidence, form, Test::always_at_most, found);
    }
  }
  return firm_offer(found.above(12));
}

inline Family sums_family() {
  return {.name = "bounds on sums of counts",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 128,
          .propose = propose_sums};
}

}  // namespace langspan::choice
