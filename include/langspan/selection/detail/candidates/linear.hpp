#pragma once

// The candidates that fit planes, lattices and bounds to a table.

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <langspan/selection/detail/candidates/bounds.hpp>
#include <langspan/selection/detail/candidates/sums.hpp>
#include <langspan/selection/detail/candidates/tables.hpp>

namespace langspan::selection {

/// The examples under one view, with the work that several candidates share.
class SharedTraining : public Training {
 public:
  using Training::Training;

  /// Those between the counts of symbols, found on first use.
  [[nodiscard]] const Equations& equations() const {
    const std::scoped_lock lock(mutex_);
    if (!equations_) {
      equations_ = std::make_unique<const Equations>(*this, counts);
    }
    return *equations_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Equations> equations_;
};

inline void append(Rules& rules, const Rules& more) {
  std::ranges::copy(more, std::back_inserter(rules));
}

inline Proposals propose_count_equations(const SharedTraining& training) {
  // Where equal parts meet is an accident of the length, unless it balances a count.
  const auto part = [&](const Term& term) { return term.feature.back() % parts_of(training.view); };
  return training.equations().propose([&](const Condition& equation) {
    return training.kind != ViewKind::equal_parts ||
           std::ranges::count(equation.terms, part(equation.terms[0]), part) <
               std::ssize(equation.terms);
  });
}

inline Proposals propose_sums(const SharedTraining& training) {
  constexpr std::size_t few_symbols = 6;
  SumFinder finder(training, training.counts);
  for (const Condition& equation : training.equations().conditions()) {
    finder.try_sides(equation);
  }
  Proposals proposals = certainly(finder.rules());
  if (training.used.size() <= few_symbols) {
    finder.try_small_sums();
    proposals.push_back({.rules = finder.rules()});
  }
  return proposals;
}

inline Proposals propose_pair_equations(const Training& training, bool gapped) {
  constexpr std::size_t most_terms = 16;
  const FeatureTable table = pair_table(training, gapped);
  const Equations equations(training, table);
  Proposals proposals = equations.propose([](const Condition& equation) {
    return equation.terms.size() <= most_terms && !Patterns::is_symbol(equation.terms[0].feature);
  });
  const Rules congruences = gapped ? Rules{} : equations.congruences();
  for (Proposal& proposal : proposals) {
    append(proposal.rules, congruences);
  }
  return doubted(std::move(proposals));
}

/// Equations on every operation and remainders of the numbers alone, or failing those, inequalities
/// on products.
inline Proposals propose_arithmetic(const Training& training) {
  using enum Numerals::Operation;
  constexpr std::size_t most_terms = 5;
  constexpr std::size_t most_bounded_parts = 3;
  constexpr std::size_t most_rules = 24;
  const std::size_t parts = varying_parts(training).size();
  Rules exact;
  std::vector<FeatureTable> products;
  for (const Word& digits : digit_orders(training)) {
    for (const bool lowest_first : {false, true}) {
      const FeatureTable table =
          numeral_table(training, digits, lowest_first,
                        parts > 1 ? std::vector{product, remainder, gcd, bitwise_and}
                                  : std::vector<Numerals::Operation>{});
      for (const Condition& equation : Equations(training, table).conditions(chance_level(0))) {
        if (equation.terms.size() <= most_terms) {
          exact.push_back(LinearRule::make(table.map, equation));
        }
      }
      append(exact,
             Equations(training, numeral_table(training, digits, lowest_first, {})).congruences());
      if (parts > 1 && parts <= most_bounded_parts) {
        products.push_back(numeral_table(training, digits, lowest_first, {product}));
      }
    }
  }
  // The tables hold only some of the words.
  Rules kept;
  const auto keep_true = [&](const Rules& rules) {
    std::ranges::copy_if(rules, std::back_inserter(kept), [&](const RulePtr& rule) {
      return kept.size() < most_rules && training.all_obey(*rule);
    });
  };
  keep_true(exact);
  for (const FeatureTable& table : kept.empty() ? products : std::vector<FeatureTable>{}) {
    SumFinder finder(training, table);
    finder.try_small_sums();
    keep_true(finder.rules());
  }
  return certainly(std::move(kept));
}

enum class LinearHull : std::uint8_t { plane, lattice, bounds };

inline Proposals propose_on_own_map(const Training& training,
                                    const std::shared_ptr<const OwnMap>& map, LinearHull hull) {
  const std::size_t most_features = hull == LinearHull::lattice ? 96 : 1024;
  const FeatureTable table = own_table(training, map, most_features);
  if (table.columns() > most_features) {
    return {};
  }
  if (hull == LinearHull::plane) {
    return Equations(training, table).propose([](const Condition&) { return true; });
  }
  if (hull == LinearHull::lattice) {
    return certainly(Equations(training, table).congruences());
  }
  const bool whole_numbers = std::ranges::count(table.scales, 1) == std::ssize(table.scales);
  return whole_numbers ? BoundFinder(training, table).run() : Proposals{};
}

}  // namespace langspan::selection
