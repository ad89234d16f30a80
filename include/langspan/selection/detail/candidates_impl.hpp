#pragma once

// All that the default method tries: views, and on each some maps with some hulls.

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/candidates/alternatives.hpp>
#include <langspan/selection/detail/candidates/automata.hpp>
#include <langspan/selection/detail/candidates/blockers.hpp>
#include <langspan/selection/detail/candidates/companions.hpp>
#include <langspan/selection/detail/candidates/correspondences.hpp>
#include <langspan/selection/detail/candidates/formats.hpp>
#include <langspan/selection/detail/candidates/repeats.hpp>
#include <langspan/selection/detail/proposals.hpp>
#include <langspan/selection/detail/views/brackets.hpp>
#include <langspan/selection/detail/views/parts.hpp>
#include <langspan/selection/detail/views/tiers.hpp>

namespace langspan::selection {

/// A map and a hull, with the views to try them on.
struct Candidate {
  std::string name;
  std::vector<ViewKind> views;
  /// The most symbols that it can afford; a symbol counts once for each part that has it.
  std::size_t most_symbols;
  std::function<Proposals(const SharedTraining&)> propose;
  /// Left out where only a first impression is needed.
  bool is_slow = false;
};

/// In order of preference: a constraint is dropped if those before it catch all that it does.
inline std::vector<Candidate> built_in_candidates() {
  using enum ViewKind;
  using T = const SharedTraining&;
  constexpr std::size_t any = SIZE_MAX;
  constexpr bool slow = true;
  const auto factors = [](std::size_t k) { return [k](T t) { return propose_factors(t, k); }; };
  const auto within = [](std::size_t symbols, auto propose) {
    return [=](T t) { return t.symbols <= symbols ? propose(t) : Proposals{}; };
  };
  const auto between = [](T t) {
    return t.symbols < 1024 ? propose_between(t) : CompanionFinder(t).run();
  };
  return {
      {"absent symbols", {whole}, any, propose_absent_symbols},
      {"formats", {whole, own}, 1024, propose_formats},
      {"copies and mirrors", {whole, segments, equal_parts, own}, any, propose_pairings},
      {"arithmetic", {segments}, 80, propose_arithmetic},
      {"repetitions", {whole, own}, any, propose_repetition},
      {"equations between counts", {whole, segments, own}, 1024, propose_count_equations},
      {"congruences between counts",
       {whole, segments, own},
       96,
       [](T t) { return certainly(t.equations().congruences()); }},
      {"symbols that come between others", {whole, own}, any, between},
      {"order of symbols", {given_classes, whole, own}, any, propose_order},
      {"bounds on counts",
       {whole, segments, own},
       any,
       [](T t) { return BoundFinder(t, t.counts).run(); }},
      {"lengths of runs", {whole, own}, 128, within(256, propose_runs)},
      {"alternatives", {whole, own}, 1024, within(2048, propose_alternatives)},
      {"neighbouring symbols",
       {given_classes, whole, segments, tier, found_classes, own},
       any,
       factors(2)},
      {"first and last symbols", {whole, own}, 1024, propose_ends},
      {"bounds on sums of counts", {whole, segments, own}, 128, propose_sums},
      {"stacks and queues", {whole, segments, own}, 256, propose_stores},
      {"equations between counts in equal parts", {equal_parts}, 128, propose_count_equations},
      {"blockers", {whole, own}, 63, within(63, [](T t) { return BlockerFinder(t).run(); })},
      {"an automaton", {whole, brackets, found_classes, own}, 512, propose_merged_automaton, slow},
      {"three symbols in a row",
       {given_classes, whole, segments, tier, found_classes, own},
       128,
       factors(3)},
      {"four symbols in a row", {whole, tier, own}, 16, factors(4), slow},
      {"five symbols in a row", {whole, tier, own}, 7, factors(5), slow},
      {"six symbols in a row", {whole, tier, own}, 5, factors(6), slow},
      {"remainders", {whole, own}, 16, propose_arithmetic},
      {"places from the start",
       {whole, tier, own},
       128,
       [](T t) { return propose_places(t, false); },
       slow},
      {"places from the end",
       {whole, tier, own},
       128,
       [](T t) { return propose_places(t, true); },
       slow},
      {"a small automaton by search",
       {whole, found_classes, own},
       StateSplitter::most_symbols,
       propose_searched_automaton,
       slow},
      {"equations between counts of pairs",
       {whole, segments, own},
       10,
       [](T t) { return propose_pair_equations(t, true); },
       slow},
      {"counts of neighbouring pairs",
       {whole, own},
       10,
       [](T t) { return propose_pair_equations(t, false); },
       slow},
      {"patterns and their counts", {whole, tier, own}, 64, propose_clauses, slow},
  };
}

/// The user's maps come first, each with every hull, but after the ban on absent symbols.
inline std::vector<Candidate> all_candidates(const LearnOptions& options) {
  std::vector<Candidate> own;
  for (const AnyFeatureMap& feature_map : options.maps) {
    const auto map = std::make_shared<const OwnMap>(feature_map);
    const std::vector views{ViewKind::whole, ViewKind::own};
    for (const LinearHull hull : {LinearHull::plane, LinearHull::lattice, LinearHull::bounds}) {
      own.push_back({"", views, SIZE_MAX,
                     [=](const Training& t) { return propose_on_own_map(t, map, hull); }});
    }
    own.push_back(
        {"", views, SIZE_MAX, [=](const Training& t) { return propose_whole_support(t, map); }});
  }
  std::vector<Candidate> all = built_in_candidates();
  all.insert(all.begin() + 1, own.begin(), own.end());
  return all;
}

/// The classes among these symbols, if there are two or more.
inline void add_given_classes(const Classification& given, const Training& whole,
                              const Word& symbols, std::vector<KindOfView>& views) {
  std::vector<SymbolClass> classes;
  for (const auto& [name, members] : given.classes) {
    SymbolClass found{.name = name};
    for (const std::string& member : members) {
      if (const Symbol symbol = whole.alphabet->find(member); has_symbol(symbols, symbol)) {
        found.members.push_back(symbol);
      }
    }
    std::ranges::sort(found.members);
    if (!found.members.empty()) {
      classes.push_back(std::move(found));
    }
  }
  const auto view = std::make_shared<ClassView>(classes);
  if (classes.size() > 1 && std::ranges::none_of(views, [&](const KindOfView& known) {
        return known.view->record() == view->record();
      })) {
    views.push_back({view, ViewKind::given_classes});
  }
}

/// The views other than the whole string. Those of `quick` depend on no statistics.
inline std::vector<KindOfView> further_views(const Training& whole, const LearnOptions& options,
                                             bool quick) {
  std::vector<KindOfView> views;
  add_segments(whole, views);
  add_equal_parts(whole, views);
  for (const ViewPtr& view : options.views) {
    if (view && view->parts() == 1) {
      views.push_back({view, ViewKind::own});
    }
  }
  if (quick || whole.used.size() < 2) {
    return views;
  }
  if (whole.symbols <= BracketFinder::most_symbols) {
    BracketFinder(whole).add_views(views);
  }
  std::vector<Word> tiers;
  if (whole.symbols <= NeighbourCounts::most_symbols) {
    const NeighbourCounts near(whole);
    tiers = alternating_tiers(whole, near);
    std::vector<Word> searched = searched_tiers(whole);
    std::erase_if(searched, [&](const Word& tier) { return std::ranges::count(tiers, tier) > 0; });
    searched.insert(searched.begin(), tiers.begin(), tiers.end());
    for (const Word& tier : searched) {
      views.push_back({ClassView::tier(tier), ViewKind::tier});
    }
    if (auto classes = classes_by_context(whole, near); !classes.empty()) {
      views.push_back({std::make_shared<ClassView>(std::move(classes)), ViewKind::found_classes});
    }
  }
  tiers.emplace_back(whole.symbols);
  std::iota(tiers.back().begin(), tiers.back().end(), 0);
  for (const Classification& given : options.classes) {
    for (const Word& tier : tiers) {
      add_given_classes(given, whole, tier, views);
    }
  }
  return views;
}

LANGSPAN_INLINE AllProposals propose(const Draws& examples, const Alphabet& alphabet,
                                     const LearnOptions& options, std::size_t budget, bool quick) {
  constexpr std::size_t small_alphabet = 32;
  std::deque<SharedTraining> trainings;
  const Training& whole = trainings.emplace_back(KindOfView{}, alphabet, examples, budget);
  for (const KindOfView& view : further_views(whole, options, quick)) {
    trainings.emplace_back(view, alphabet, examples, budget);
  }
  AllProposals found;
  const std::vector<Candidate> candidates = all_candidates(options);
  std::vector<std::pair<const Candidate*, const SharedTraining*>> jobs;
  for (const Candidate& candidate : candidates) {
    for (const ViewKind kind : candidate.views) {
      for (const SharedTraining& training : trainings) {
        if (training.kind == kind && training.size() > 0 &&
            training.used.size() <= candidate.most_symbols && !(quick && candidate.is_slow)) {
          jobs.emplace_back(&candidate, &training);
          found.all.push_back({training.view});
        }
      }
    }
    if (whole.used.size() > candidate.most_symbols && candidate.most_symbols > small_alphabet &&
        std::ranges::count(candidate.views, ViewKind::whole) > 0) {
      found.skipped.push_back(candidate.name);
    }
  }
  parallel_for(jobs.size(), [&](std::size_t job) {
    Progress{.stop = options.progress.stop}.step("", 0);
    const auto [candidate, training] = jobs[job];
    found.all[job].proposals = candidate->propose(*training);
    // A view that statistics suggested is itself a guess.
    const bool guessed = training->kind == ViewKind::tier ||
                         training->kind == ViewKind::found_classes ||
                         training->kind == ViewKind::brackets;
    for (Proposal& proposal : found.all[job].proposals) {
      proposal.certain = proposal.certain && !guessed;
      for (std::size_t& word : proposal.left_out) {
        word = training->owners[word];
      }
    }
  });
  return found;
}

}  // namespace langspan::selection
