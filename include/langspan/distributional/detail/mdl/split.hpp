#pragma once

// A nonterminal becomes two when the frequencies of its rules depend on where it stands.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/bipartition.hpp>
#include <langspan/distributional/detail/mdl/span_chart.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail::mdl {

/// Counts tuples of numbers.
struct Tally {
  Interner<std::uint32_t> tuples;
  std::vector<double> counts;

  void add(std::span<const std::uint32_t> tuple) {
    const std::uint32_t id = tuples.intern(tuple);
    counts.resize(tuples.size());
    ++counts[id];
  }
};

/// Rows of choices, in groups that are divided one at a time. Groups and rows are named by tuples.
struct ChoiceTables {
  Interner<std::uint32_t> groups;
  std::vector<std::vector<Choices>> rows;
  Interner<std::uint32_t> row_names;
  /// By row name: its group, and its place there.
  std::vector<std::array<std::size_t, 2>> places;

  void add(FormView group, FormView row, RuleId rule, double count) {
    const std::uint32_t id = row_names.intern(row);
    if (id == places.size()) {
      const std::uint32_t table = groups.intern(group);
      rows.resize(groups.size());
      places.push_back({table, rows[table].size()});
      rows[table].emplace_back();
    }
    rows[places[id][0]][places[id][1]].add(rule, count);
  }

  /// Null if there is no such row.
  [[nodiscard]] const Choices* find(FormView row) const {
    const std::uint32_t id = row_names.find(row);
    return id == no_symbol ? nullptr : &rows[places[id][0]][places[id][1]];
  }
};

/// What is counted at a node: its rule, or the class of its first or last word.
enum class Feature : std::uint8_t { rule, first_class, last_class };

/// The feature of each node. A class is stood for by one of its rules, which `samples` has.
inline std::vector<RuleId> features_of(const CountedGrammar& grammar,
                                       const std::vector<Use>& derivation, Feature feature,
                                       std::vector<RuleId>& samples) {
  std::vector<RuleId> features(derivation.size(), Use::none);
  // A node comes before its children, and those come last first.
  for (std::size_t node = derivation.size(); node-- > 0;) {
    const Use& use = derivation[node];
    if (feature == Feature::rule) {
      features[node] = use.rule;
      continue;
    }
    if (const Code head = grammar.head(use.rule); grammar.is_class(head)) {
      features[node] = samples[head] = samples[head] == Use::none ? use.rule : samples[head];
    }
    if (use.parent != Use::none &&
        (feature == Feature::last_class || features[use.parent] == Use::none)) {
      features[use.parent] = features[node];
    }
  }
  return features;
}

/// For each nonterminal, a row for each place in a body where it stands, and one for the root.
/// Their order is the same for every feature.
inline ChoiceTables choices_by_place(const CountedGrammar& grammar,
                                     std::span<const std::vector<Use>> derivations,
                                     Feature feature) {
  Tally uses;
  std::vector<RuleId> samples(grammar.nonterminal_count(), Use::none);
  for (const auto& derivation : derivations) {
    const std::vector<RuleId> features = features_of(grammar, derivation, feature, samples);
    for (std::size_t node = 0; node < derivation.size(); ++node) {
      const auto [rule, parent, position] = derivation[node];
      uses.add(std::array{parent == Use::none ? Use::none : derivation[parent].rule, position,
                          features[node], grammar.head(rule)});
    }
  }
  ChoiceTables tables;
  for (std::size_t id = 0; id < uses.counts.size(); ++id) {
    const FormView use = uses.tuples[id];
    tables.add(use.last(1), use.first(2), use[2], uses.counts[id]);
  }
  return tables;
}

/// Parts each nonterminal's places by the feature that gains most, and returns those gains.
inline std::vector<double> divide_places(ChoiceTables& tables, const CountedGrammar& grammar,
                                         std::span<const std::vector<Use>> derivations,
                                         bool by_edges) {
  Bipartition bipartition(grammar);
  std::vector<double> gains;
  gains.reserve(tables.rows.size());
  for (std::vector<Choices>& rows : tables.rows) {
    gains.push_back(rows.size() < 2 ? 0 : bipartition.divide(rows));
  }
  for (const Feature feature :
       by_edges ? std::vector{Feature::first_class, Feature::last_class} : std::vector<Feature>()) {
    ChoiceTables edges = choices_by_place(grammar, derivations, feature);
    for (std::size_t table = 0; table < gains.size(); ++table) {
      std::vector<Choices>& rows = edges.rows[table];
      if (const double gain = rows.size() < 2 ? 0 : bipartition.divide(rows); gain > gains[table]) {
        gains[table] = gain;
        for (std::size_t row = 0; row < rows.size(); ++row) {
          tables.rows[table][row].side = rows[row].side;
        }
      }
    }
  }
  return gains;
}

/// The grammar with every split by place that shortens the description. `by_edges` adds those that
/// will do so once further splits have carried the difference down to the words at the ends.
inline CountedGrammar split_by_place(const CountedGrammar& grammar,
                                     std::span<const std::vector<Use>> derivations,
                                     bool by_edges = false) {
  ChoiceTables tables = choices_by_place(grammar, derivations, Feature::rule);
  const std::vector<double> gains = divide_places(tables, grammar, derivations, by_edges);
  CountedGrammar result(grammar.symbol_cost());
  for (Code code = 1; code < grammar.nonterminal_count(); ++code) {
    result.add_nonterminal(grammar.is_class(code));
  }
  struct Split {
    Code copy = no_symbol;
    std::size_t side = 1;
    double share = 0;
  };
  std::vector<Split> splits(grammar.nonterminal_count());
  std::vector<double> moved(grammar.id_count());
  std::vector<double> seen(grammar.id_count());
  for (std::size_t table = 0; table < tables.rows.size(); ++table) {
    if (gains[table] <= 0) {
      continue;
    }
    const Code code = tables.groups[table][0];
    Split& split = splits[code];
    split.copy = result.add_nonterminal(grammar.is_class(code));
    split.side =
        code == CountedGrammar::start ? 1 - tables.find(std::array{Use::none, 0U})->side : 1;
    double total = 0;
    for (const Choices& row : tables.rows[table]) {
      for (const auto& [rule, count] : row.choices) {
        seen[rule] += count;
        moved[rule] += row.side == split.side ? count : 0;
      }
      total += row.total;
      split.share += row.side == split.side ? row.total : 0;
    }
    split.share /= total;
  }
  for (const RuleId rule : grammar.rules()) {
    Form body = grammar.copy_of_body(rule);
    for (std::uint32_t position = 0; position < body.size(); ++position) {
      const Choices* row = tables.find(std::array{rule, position});
      Code& code = body[body.size() - 1 - position];
      if (row != nullptr && splits[code].copy != no_symbol && row->side == splits[code].side) {
        code = splits[code].copy;
      }
    }
    const Split& split = splits[grammar.head(rule)];
    const double share = seen[rule] > 0 ? moved[rule] / seen[rule] : split.share;
    result.add(grammar.head(rule), body, grammar.count(rule) * (1 - share));
    if (share > 0) {
      result.add(split.copy, body, grammar.count(rule) * share);
    }
  }
  return result;
}

}  // namespace langspan::detail::mdl
