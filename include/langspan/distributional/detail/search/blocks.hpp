#pragma once

// Terminals that behave alike, such as the digits, are learned as one block.

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <vector>

#include <langspan/distributional/detail/oracles/discrimination_tree.hpp>
#include <langspan/distributional/detail/search/draft.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::search {

/// What the examples show of some terminals.
struct Cluster {
  Word terminals;
  std::size_t occurrences = 0;
  /// Each a symbol, and whether it stands on the right.
  std::set<std::pair<Symbol, bool>> neighbours;
  /// A few, of the first terminal, each with a neighbour that the earlier ones lack.
  std::vector<Word> contexts;

  /// The context that refuses the terminal moves to the front, since it may refuse the next too.
  bool admits(Teacher& teacher, Symbol terminal) {
    const auto refusing = std::ranges::find_if(contexts, [&](const Word& context) {
      return !teacher.accepts(plug(context, {&terminal, 1}));
    });
    if (refusing == contexts.end()) {
      return true;
    }
    std::iter_swap(refusing, contexts.begin());
    return false;
  }
};

/// One cluster for each terminal from `first` up, the rarest first.
inline std::vector<Cluster> single_terminals(const std::vector<Word>& examples, Symbol first) {
  constexpr std::size_t most_contexts = 4;
  std::map<Symbol, Cluster> seen;
  for (const Word& word : examples) {
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (word[at] < first) {
        continue;
      }
      Cluster& cluster = seen[word[at]];
      const std::size_t before = cluster.neighbours.size();
      ++cluster.occurrences;
      cluster.neighbours.emplace(at > 0 ? word[at - 1] : piece_gap, false);
      cluster.neighbours.emplace(at + 1 < word.size() ? word[at + 1] : piece_gap, true);
      if (cluster.contexts.size() < most_contexts && cluster.neighbours.size() > before) {
        cluster.contexts.push_back(splice(word, at, at + 1, {&piece_gap, 1}));
      }
    }
  }
  std::vector<Cluster> clusters;
  for (auto& [terminal, cluster] : seen) {
    cluster.terminals = {terminal};
    clusters.push_back(std::move(cluster));
  }
  sort_by(clusters, &Cluster::occurrences);
  return clusters;
}

/// A terminal that the examples show in few places may have joined a cluster that fits fewer
/// contexts than it does. It moves to the wider one.
inline void promote(Teacher& teacher, std::vector<Cluster>& clusters) {
  for (Cluster& wide : clusters) {
    for (Cluster& narrow : clusters) {
      if (&wide == &narrow || wide.terminals.size() < 3 || narrow.terminals.size() < 2 ||
          !narrow.admits(teacher, wide.terminals[0])) {
        continue;
      }
      const auto moving = std::ranges::stable_partition(
          narrow.terminals, [&](Symbol terminal) { return !wide.admits(teacher, terminal); });
      wide.terminals.insert(wide.terminals.end(), moving.begin(), moving.end());
      narrow.terminals.erase(moving.begin(), moving.end());
    }
  }
}

/// Gives the draft the terminals that are new in these examples. Two share a block if each fits the
/// other's contexts. Each is compared only with the blocks that have most of its neighbours.
inline void add_terminals(Draft& draft, Teacher& teacher, const std::vector<Word>& examples) {
  constexpr std::size_t most_comparisons = 4;
  const auto known = static_cast<Symbol>(draft.block_of().size());
  std::vector<Cluster> unsorted = single_terminals(examples, known);
  for (const Cluster& single : unsorted) {
    draft.widen_alphabet(single.terminals[0] + 1);
  }

  std::vector<Cluster> clusters;
  for (Cluster& single : unsorted) {
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t c = 0; c < clusters.size(); ++c) {
      const auto shared = std::ranges::count_if(single.neighbours, [&](const auto& neighbour) {
        return clusters[c].neighbours.contains(neighbour);
      });
      const std::size_t size = clusters[c].terminals.size();
      ranked.emplace_back(2 * static_cast<std::size_t>(shared) + std::bit_width(size), c);
    }
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), most_comparisons));
    const auto alike = std::ranges::find_if(ranked, [&](const auto& entry) {
      Cluster& cluster = clusters[entry.second];
      return single.admits(teacher, cluster.terminals[0]) &&
             cluster.admits(teacher, single.terminals[0]);
    });
    if (alike == ranked.end()) {
      clusters.push_back(std::move(single));
    } else {
      clusters[alike->second].terminals.push_back(single.terminals[0]);
      clusters[alike->second].neighbours.merge(single.neighbours);
    }
  }
  promote(teacher, clusters);
  for (Cluster& cluster : clusters) {
    if (cluster.terminals.size() > 1) {
      std::ranges::sort(cluster.terminals);
      draft.add_nonterminal(std::move(cluster.terminals));
    }
  }
}

/// Whether this non-member becomes a member when one terminal gives way to another of its block.
/// The first and the last are tried.
inline bool block_is_mixed(const Draft& draft, Teacher& teacher, const Word& non_member,
                           std::size_t at) {
  const Symbol block = draft.block_of()[non_member[at]];
  const auto fits = [&](Symbol terminal) {
    return teacher.accepts(splice(non_member, at, at + 1, {&terminal, 1}));
  };
  return draft.is_block(block) &&
         (fits(draft.terminals_of(block).front()) || fits(draft.terminals_of(block).back()));
}

/// Divides the block of one terminal of a word into those that fit there and those that do not.
/// There must be both. The draft's language stays the same.
inline void split_block(Draft& draft, Teacher& teacher, const Word& word, std::size_t at) {
  const Symbol block = draft.block_of()[word[at]];
  std::array<Word, 2> halves;
  for (const Symbol terminal : draft.terminals_of(block)) {
    halves.at(teacher.accepts(splice(word, at, at + 1, {&terminal, 1})) ? 0 : 1)
        .push_back(terminal);
  }
  draft.divide_block(block, halves);
}

}  // namespace langspan::detail::search
