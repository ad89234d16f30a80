#pragma once

// What a report keeps of the strings that it checks. Its size does not grow with their number.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/report/detail/charts.hpp>
#include <langspan/report/detail/excerpt.hpp>
#include <langspan/report/detail/flow_picture.hpp>
#include <langspan/report/detail/specimens.hpp>

namespace langspan::report {

class Findings {
 public:
  /// The strings whose first broken rule is the same.
  struct Group {
    std::uint64_t count = 0;
    std::uint64_t support = 0;
    std::vector<Markup> examples;
  };

  struct Ranked {
    double score = 0;
    std::uint64_t hash = 0;
    /// How often it occurs; `origin` is the first time.
    std::uint64_t count = 0;
    std::string origin{};
    Markup text{};
    std::vector<Rejection> broken{};
  };

  static constexpr std::size_t most_ranked = 30;
  static constexpr std::size_t longest_rule = 600;

  Totals totals;
  Specimens accepted;
  Specimens rejected;
  std::map<std::string, Group> by_rule;
  /// Highest score first.
  std::vector<Ranked> strangest;
  ScoreHistogram histogram;
  std::optional<Flow> flow;

  Findings(const Language& language, const Source& strings, bool rank_accepted, bool with_flow)
      : language_(&language), rank_accepted_(rank_accepted) {
    if (with_flow && language.alphabet().size() <= Flow::most_symbols) {
      flow.emplace(language.alphabet());
    }
    totals = check(language, strings, [&](const Chunk& chunk, auto verdicts, auto& wait_for_turn) {
      const std::vector<Case> cases = examine(chunk, verdicts);
      Specimens good;
      Specimens bad;
      for (const Case& one : cases) {
        (one.why ? bad : good).add({chunk.strings[one.first], chunk.alphabet});
      }
      wait_for_turn();
      accepted.absorb(good);
      rejected.absorb(bad);
      for (const Case& one : cases) {
        record(one, chunk);
      }
    });
  }

 private:
  /// Rejections by further rules count in `totals` alone.
  static constexpr std::size_t most_groups = 10'000;

  /// One of the distinct strings of a chunk.
  struct Case {
    std::size_t first = 0;
    std::uint64_t count = 0;
    double score = 0;
    std::optional<Rejection> why{};
  };

  [[nodiscard]] std::vector<Case> examine(const Chunk& chunk,
                                          std::span<const std::uint8_t> verdicts) const {
    const langspan::detail::DistinctWords distinct(chunk.strings);
    const std::vector<double> found = distinct.scores(*language_, chunk.alphabet);
    std::vector<Case> cases(found.size());
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      Case& one = cases[distinct.places[i]];
      if (one.count++ == 0) {
        one.first = i;
        one.score = found[distinct.places[i]];
        if (verdicts[i] == 0) {
          one.why = why_not(*language_, {chunk.strings[i], chunk.alphabet});
          one.why->rule = clipped(one.why->rule, longest_rule);
        }
      }
    }
    return cases;
  }

  void record(const Case& one, const Chunk& chunk) {
    const Text text(chunk.strings[one.first], chunk.alphabet);
    histogram.add(one.score, !one.why, one.count);
    if (flow) {
      flow->add(text, !one.why, one.count);
    }
    if (one.why || rank_accepted_) {
      rank(one, text, chunk);
    }
    if (one.why && (by_rule.size() < most_groups || by_rule.contains(one.why->rule))) {
      Group& group = by_rule[one.why->rule];
      group.count += one.count;
      group.support = one.why->support;
      if (group.examples.size() < 3) {
        group.examples.push_back(
            markup("<div>{}<small>{} · {}</small></div>", excerpt(text, *one.why),
                   clipped(chunk.origin(one.first), 200), clipped(one.why->detail, 200)));
      }
    }
  }

  void rank(const Case& one, const Text& text, const Chunk& chunk) {
    const auto ties =
        std::ranges::equal_range(strangest, one.score, std::greater{}, &Ranked::score);
    if (ties.begin() - strangest.begin() == most_ranked) {
      return;
    }
    const std::uint64_t hash = hash_of(text);
    if (const auto same = std::ranges::find(ties, hash, &Ranked::hash); same != ties.end()) {
      same->count += one.count;
    } else if (ties.end() - strangest.begin() != most_ranked) {
      strangest.insert(ties.end(), {.score = one.score,
                                    .hash = hash,
                                    .count = one.count,
                                    .origin = chunk.origin(one.first),
                                    .text = excerpt(text, one.why.value_or(Rejection{.rule = ""})),
                                    .broken = language_->violations(text)});
      strangest.resize(std::min(strangest.size(), most_ranked));
    }
  }

  const Language* language_;
  bool rank_accepted_;
};

}  // namespace langspan::report
