#pragma once

// Maps whose features are pairs of symbols that meet: parts read side by side, stacks and queues.

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include <langspan/constraints/maps/pairing.hpp>
#include <langspan/constraints/maps/store.hpp>
#include <langspan/selection/detail/candidates/linear.hpp>
#include <langspan/selection/detail/candidates/supports.hpp>

namespace langspan::selection {

/// How the pairs that meet compare with those of independent symbols.
struct Correspondence {
  std::map<Symbol, double> firsts;
  std::map<Symbol, double> seconds;
  double total = 0;
  /// The share of independent pairs that are among them.
  double share = 0;

  explicit Correspondence(const FeatureCounts& pairs) {
    for (std::size_t id = 0; id < pairs.size(); ++id) {
      firsts[pairs.keys[id][key_header]] += pairs.tokens[id];
      seconds[pairs.keys[id].back()] += pairs.tokens[id];
      total += pairs.tokens[id];
    }
    for (std::size_t id = 0; id < pairs.size(); ++id) {
      share +=
          firsts[pairs.keys[id][key_header]] * seconds[pairs.keys[id].back()] / (total * total);
    }
  }

  /// Too many pairs meet to call it one.
  [[nodiscard]] bool is_loose() const { return share > 0.9; }
  [[nodiscard]] double evidence() const {
    return total == 0 || is_loose() ? 0 : -total * std::log(share);
  }
};

/// The pairs that meet, unless they are no correspondence. Most are seen not to be after a few
/// words.
inline std::optional<FeatureCounts> find_correspondence(const Training& training,
                                                        const OccurrenceMap& map) {
  constexpr std::size_t first_look = 64;
  constexpr double hypotheses = 3000;
  bool hopeless = false;
  FeatureCounts pairs(training, map, [&](const FeatureCounts& so_far, std::size_t words) {
    if (words == first_look) {
      const Correspondence early(so_far);
      hopeless = (early.is_loose() && early.total > first_look) ||
                 so_far.size() > 2 * (early.firsts.size() + early.seconds.size());
    }
    return hopeless;
  });
  const Correspondence found(pairs);
  const bool tight = pairs.size() <= 2 * (found.firsts.size() + found.seconds.size());
  return !hopeless && tight && found.evidence() > chance_level(hypotheses)
             ? std::optional(std::move(pairs))
             : std::nullopt;
}

inline RulePtr try_pairing(const Training& training, const Reading& source, const Reading& image) {
  const std::size_t parts = parts_of(training.view);
  const auto map = std::make_shared<Pairing>(parts, source, image, false);
  const auto pairs = find_correspondence(training, *map);
  if (!pairs) {
    return nullptr;
  }
  const FeatureSet set = pairs->as_only_ones();
  if (std::ranges::all_of(set.features, [&](const Word& key) {
        return key[key_header] - source.part == key.back() - image.part;
      })) {
    return std::make_shared<SupportRule>(std::make_shared<Pairing>(parts, source, image, true),
                                         FeatureSet{.features = {feature_key({})}});
  }
  // In parts of few lengths, symbols may only seem to correspond, since each has its own place.
  constexpr std::size_t fewest_lengths = 4;
  std::set<std::size_t> lengths;
  for (const WordView word : training.words) {
    lengths.insert(std::min(part_of(word, parts, source.part).size(),
                            part_of(word, parts, image.part).size()));
  }
  const Correspondence found(*pairs);
  const bool is_function = pairs->size() == std::max(found.firsts.size(), found.seconds.size());
  return parts > 1 && is_function && lengths.size() >= fewest_lengths
             ? std::make_shared<SupportRule>(map, set)
             : nullptr;
}

/// Each part against each other, read from either end, or with one small change to a plain reading.
inline Proposals propose_pairings(const Training& training) {
  const std::size_t parts = parts_of(training.view);
  if (parts == 1) {
    const RulePtr mirror = try_pairing(training, {.backwards = true}, {});
    return mirror ? certainly({mirror}) : Proposals{};
  }
  std::vector<Reading> changes{{.cyclic = true}};
  for (std::int64_t n = 1; n < 3; ++n) {
    changes.push_back({.start = n, .cyclic = true});
    changes.push_back({.start = -n, .cyclic = true});
    changes.push_back({.repeats = n + 1});
    for (std::int64_t start = 0; start <= n; ++start) {
      changes.push_back({.stride = n + 1, .start = start});
    }
  }
  Rules rules;
  for (std::size_t pair = 0; pair < parts * parts; ++pair) {
    const std::size_t source = pair / parts;
    const std::size_t image = pair % parts;
    for (unsigned ends = 0; source < image && ends < 4; ++ends) {
      rules.push_back(try_pairing(training, {source, ends == 1 || ends == 2}, {image, ends >= 2}));
    }
    for (auto change = changes.begin(); source != image && change != changes.end(); ++change) {
      change->part = source;
      rules.push_back(try_pairing(training, *change, {image}));
    }
  }
  std::erase(rules, nullptr);
  return certainly(std::move(rules));
}

struct Sides {
  Word puts;
  Word takes;
};

/// The sides of an equation between counts whose weights are all 1, if one never falls behind.
inline std::optional<Sides> as_sides(const Training& training, const std::vector<Term>& terms) {
  Sides sides;
  for (const auto& [feature, weight] : terms) {
    (weight > 0 ? sides.puts : sides.takes).push_back(feature.back());
  }
  const bool fits =
      !sides.puts.empty() && !sides.takes.empty() &&
      std::ranges::all_of(terms, [](const Term& term) { return term.weight * term.weight == 1; }) &&
      training.all_obey(LinearRule(Patterns::map(), {negated(terms), Test::always_at_most}));
  return fits ? std::optional(sides) : std::nullopt;
}

inline RulePtr try_store(const Training& training, const Sides& sides, bool is_queue) {
  // Discipline shows only where two different symbols take, with nothing put in between.
  double choices = 0;
  for (const WordView word : training.words) {
    Symbol latest = no_symbol;
    for (const Symbol symbol : word) {
      if (has_symbol(sides.takes, symbol)) {
        choices += latest != no_symbol && latest != symbol ? 1 : 0;
        latest = symbol;
      }
      latest = has_symbol(sides.puts, symbol) ? no_symbol : latest;
    }
  }
  const auto map = std::make_shared<Store>(sides.puts, sides.takes, is_queue);
  const auto pairs =
      choices > chance_level(training, 2) ? find_correspondence(training, *map) : std::nullopt;
  return pairs && pairs->lone_words().empty()
             ? std::make_shared<SupportRule>(map, pairs->as_only_ones())
             : nullptr;
}

/// Equations between counts say which symbols put and which take.
inline Proposals propose_stores(const SharedTraining& training) {
  std::vector<Sides> stores;
  Sides all;
  for (const Condition& equation : training.equations().conditions()) {
    auto sides = as_sides(training, equation.terms);
    sides = sides ? sides : as_sides(training, negated(equation.terms));
    if (!sides) {
      continue;
    }
    stores.push_back(*sides);
    if (std::ranges::none_of(equation.terms, [&](const Term& term) {
          return has_symbol(all.puts, term.feature.back()) ||
                 has_symbol(all.takes, term.feature.back());
        })) {
      std::ranges::copy(sides->puts, std::back_inserter(all.puts));
      std::ranges::copy(sides->takes, std::back_inserter(all.takes));
      std::ranges::sort(all.puts);
      std::ranges::sort(all.takes);
    }
  }
  if (stores.size() > 1) {
    stores.insert(stores.begin(), all);
  }
  Rules rules;
  for (const Sides& sides : stores) {
    if (sides.puts.size() > 1 && sides.takes.size() > 1) {
      rules.push_back(try_store(training, sides, false));
      rules.push_back(try_store(training, sides, true));
    }
  }
  std::erase(rules, nullptr);
  return certainly(std::move(rules));
}

}  // namespace langspan::selection
