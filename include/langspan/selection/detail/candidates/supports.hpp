#pragma once

// The support hull of any map: features that never occur, although they had many chances.

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <langspan/constraints/maps/factors.hpp>
#include <langspan/constraints/maps/places.hpp>
#include <langspan/selection/detail/ban_table.hpp>

namespace langspan::selection {

/// The features of the examples under a map.
struct FeatureCounts {
  Interner<Symbol> keys;
  std::vector<Tally> tallies;
  /// Counts each occurrence, where a tally counts each word.
  std::vector<double> tokens;

  /// Stops early once `enough` is true of it.
  FeatureCounts(const Training& training, const OccurrenceMap& map,
                const std::function<bool(const FeatureCounts&, std::size_t)>& enough = {}) {
    Occurrences found;
    for (std::size_t i = 0; i < training.size() && !(enough && enough(*this, i)); ++i) {
      found.clear();
      map.list(training.text(i), found);
      for (const WordView key : found.keys) {
        const std::uint32_t id = keys.intern(key);
        if (id == tallies.size()) {
          tallies.emplace_back();
          tokens.emplace_back();
        }
        tallies[id].add(training, i);
        tokens[id] += training.weight(i);
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return keys.size(); }

  [[nodiscard]] FeatureSet as_only_ones() const {
    FeatureSet set{.only = true};
    for (std::size_t id = 0; id < size(); ++id) {
      set.features.emplace_back(keys[id].begin(), keys[id].end());
    }
    return set;
  }

  /// The words that alone have some feature.
  [[nodiscard]] std::vector<std::size_t> lone_words() const {
    std::vector<std::size_t> words;
    for (const Tally& tally : tallies) {
      if (tally.draws == 1) {
        words.push_back(tally.last);
      }
    }
    std::ranges::sort(words);
    words.erase(std::ranges::unique(words).begin(), words.end());
    return words;
  }
};

/// The whole hull, for a map of which nothing more is known.
inline Proposals propose_whole_support(const Training& training, const OccurrenceMapPtr& map) {
  const FeatureCounts counts(training, *map);
  std::vector<std::size_t> lone = counts.lone_words();
  const bool certain = lone.empty();
  return {{SupportRule::make(map, counts.as_only_ones()), std::move(lone), certain}};
}

/// Takes each feature as a context and a last symbol. By chance, a symbol would be as common in a
/// context as in all those that differ from it only in their first symbol, or else their tag.
class ContextSupport {
 public:
  using Filter = std::function<bool(WordView context, Symbol outcome)>;

  ContextSupport(const Training& training, OccurrenceMapPtr map)
      : training_(&training), map_(std::move(map)), counts_(training, *map_) {
    std::map<Symbol, std::uint32_t> columns;
    Interner<Symbol> groups;
    for (std::size_t id = 0; id < counts_.size(); ++id) {
      const WordView key = counts_.keys[id];
      const WordView context = key.first(key.size() - 1);
      rows_.push_back(contexts_.intern(context));
      if (rows_.back() == groups_.size()) {
        groups_.push_back(groups.intern(context.subspan(std::min(key_header + 1, context.size()))));
      }
      columns[key.back()] = 0;
    }
    for (auto& [symbol, column] : columns) {
      column = static_cast<std::uint32_t>(outcomes_.size());
      outcomes_.push_back(symbol);
    }
    for (std::size_t id = 0; id < counts_.size(); ++id) {
      columns_.push_back(columns[counts_.keys[id].back()]);
    }
    group_count_ = groups.size();
  }

  /// `may_ban` can spare features.
  Proposals propose(const Filter& may_ban = {}) {
    constexpr std::size_t most_cells = std::size_t{1} << 21U;
    const std::size_t width = outcomes_.size();
    if (contexts_.size() * width > most_cells) {
      return propose_closed_contexts();
    }
    BanTable table(contexts_.size(), width);
    std::vector<double> in_context(contexts_.size());
    std::vector<double> in_group(group_count_);
    std::vector<double> outcome_in_group(group_count_ * width);
    for (std::size_t id = 0; id < counts_.size(); ++id) {
      const std::size_t group = groups_[rows_[id]];
      table.seen(rows_[id], columns_[id]) = counts_.tallies[id];
      table.set_group(rows_[id], group);
      in_context[rows_[id]] += counts_.tokens[id];
      in_group[group] += counts_.tokens[id];
      outcome_in_group[group * width + columns_[id]] += counts_.tokens[id];
    }
    const auto expected = [&](std::size_t row, std::size_t column) {
      const double seen = outcome_in_group[groups_[row] * width + column];
      const bool eligible = seen > 0 && (!may_ban || may_ban(contexts_[row], outcomes_[column]));
      return eligible ? in_context[row] * seen / in_group[groups_[row]] : -1;
    };
    return table.propose(*training_, expected, [&](const auto& bans) { return rules_of(bans); });
  }

 private:
  [[nodiscard]] Word feature(std::size_t row, std::size_t column) const {
    Word key(contexts_[row].begin(), contexts_[row].end());
    key.push_back(outcomes_[column]);
    return key;
  }

  [[nodiscard]] Word scope(std::size_t row) const {
    return {contexts_[row].begin(), contexts_[row].end()};
  }

  /// One rule for each context, which lists what is allowed if that is shorter. Many long contexts
  /// share one rule.
  [[nodiscard]] Rules rules_of(const std::vector<BanTable::Bans>& bans) const {
    constexpr std::ptrdiff_t most_long_contexts = 24;
    const bool long_contexts = !bans.empty() && contexts_[0].size() > key_header + 1;
    const auto banning =
        std::ranges::count_if(bans, [](const auto& b) { return !b.columns.empty(); });
    const bool shared = long_contexts && banning > most_long_contexts;
    Findings rules;
    FeatureSet all;
    for (std::size_t row = 0; row < bans.size(); ++row) {
      const Word& banned = bans[row].columns;
      FeatureSet own{.only = !long_contexts && 2 * banned.size() > outcomes_.size(),
                     .scope = scope(row)};
      for (Symbol column = 0; !banned.empty() && column < outcomes_.size(); ++column) {
        if (has_symbol(banned, column) != own.only) {
          (shared ? all : own).features.push_back(feature(row, column));
        }
      }
      rules.add(SupportRule::make(map_, std::move(own)), bans[row].evidence);
    }
    return shared ? SupportRule::make(map_, std::move(all)) : rules.above(-1);
  }

  /// Where the table would be too large, a context allows just what it has shown, or anything.
  [[nodiscard]] Proposals propose_closed_contexts() const {
    std::vector<FeatureSet> sets(contexts_.size());
    std::vector<double> tokens(contexts_.size());
    std::vector<double> seen_once(contexts_.size());
    for (std::size_t id = 0; id < counts_.size(); ++id) {
      sets[rows_[id]].features.push_back(feature(rows_[id], columns_[id]));
      tokens[rows_[id]] += counts_.tokens[id];
      seen_once[rows_[id]] += counts_.tallies[id].draws == 1 ? 1 : 0;
    }
    const auto evidence = [&](std::size_t row, std::size_t less) {
      return seen_once[row] > static_cast<double>(less)
                 ? 0
                 : tokens[row] / static_cast<double>(
                                     std::max<std::size_t>(sets[row].features.size() - less, 1));
    };
    Calibration calibration{.chance = chance_level(static_cast<double>(contexts_.size()))};
    for (std::size_t id = 0; id < counts_.size(); ++id) {
      if (counts_.tallies[id].draws == 1) {
        calibration.near_misses.push_back({evidence(rows_[id], 1), counts_.tallies[id].last});
      }
    }
    Findings found;
    for (std::size_t row = 0; row < sets.size(); ++row) {
      if (evidence(row, 0) > calibration.chance) {
        found.add(SupportRule::make(map_, {sets[row].features, true, scope(row)}),
                  evidence(row, 0));
      }
    }
    return found.propose(*training_, calibration);
  }

  const Training* training_;
  OccurrenceMapPtr map_;
  FeatureCounts counts_;
  Interner<Symbol> contexts_;
  Word outcomes_;
  /// The first two are by feature, and the last by context.
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> columns_;
  std::vector<std::uint32_t> groups_;
  std::size_t group_count_ = 0;
};

inline Proposals propose_factors(const Training& training, std::size_t k) {
  // Where words are hardly longer than factors, these would only show the lengths of the sample.
  if (k > 3 && training.length_at(0.5) < 2 * k) {
    return {};
  }
  // That one short string is no example says little, and would disclose those that are.
  Proposals proposals =
      ContextSupport(training, std::make_shared<Factors>(k))
          .propose([k](WordView context, Symbol outcome) {
            return k == 2 || context[key_header] != start_mark || outcome != end_mark;
          });
  // Long factors are many and hard to read, and where order is strict they only list the sample.
  return k > 3 ? in_free_languages(std::move(proposals)) : proposals;
}

inline Proposals propose_ends(const Training& training) {
  return doubted(ContextSupport(training, std::make_shared<Ends>()).propose());
}

/// A symbol is banned from a place only if it occurs farther on: that a never comes 13th may just
/// mean that aⁿbⁿ stopped at n = 12. Places that few examples have would only show their lengths.
inline Proposals propose_places(const Training& training, bool from_end) {
  const std::size_t shortest = training.length_at(0);
  const std::size_t places = training.length_at(0.5);
  const bool one_length = shortest == training.length_at(1);
  std::vector<std::size_t> farthest(training.symbols);
  for (const WordView word : training.words) {
    for (std::size_t offset = 0; offset < std::min(places, word.size()); ++offset) {
      std::size_t& known = farthest[word[from_end ? word.size() - 1 - offset : offset]];
      known = std::max(known, offset);
    }
  }
  std::set<Symbol> at_shortest;
  for (const WordView word : training.words) {
    if (shortest > 0) {
      at_shortest.insert(word[from_end ? word.size() - shortest : shortest - 1]);
    }
  }
  const bool special = 2 * at_shortest.size() <= training.used.size();
  const auto may_ban = [&](WordView context, Symbol outcome) {
    const std::size_t offset = context[1];
    if (offset == 0 || offset >= places) {
      return false;
    }
    // That the shortest examples just reach a place with few symbols is no accident.
    return outcome == end_mark ? special && offset + 1 == shortest
                               : one_length || farthest[outcome] > offset;
  };
  Proposals proposals =
      ContextSupport(training, std::make_shared<Places>(from_end)).propose(may_ban);
  // Where order is strict, a place only follows from it, or shows how long the examples were.
  return one_length ? doubted(std::move(proposals)) : in_free_languages(std::move(proposals));
}

}  // namespace langspan::selection
