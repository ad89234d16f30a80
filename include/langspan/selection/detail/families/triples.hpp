#pragma once

// The support of three symbols in a row (strictly 3-local), beyond what pairs already say.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

class TripleRule final : public Rule {
 public:
  static constexpr std::string_view kind = "triples";
  static constexpr std::size_t most_symbols = 63;
  /// Stands for the start or the end.
  static constexpr Symbol edge = most_symbols;

  /// For each two symbols, at `64 * first + second`, a bit for each third one that is banned.
  using Table = std::vector<std::uint64_t>;
  static Table empty_table() { return Table(std::size_t{64} * 64); }

  explicit TripleRule(Table banned) : banned_(std::move(banned)) {}

  static RulePtr make(Table banned) {
    const bool any = std::ranges::any_of(banned, [](std::uint64_t bits) { return bits != 0; });
    return any ? std::make_shared<TripleRule>(std::move(banned)) : nullptr;
  }

  /// Calls `visit(a, b, c, position of c)` until it returns false.
  template <std::predicate<Symbol, Symbol, Symbol, std::size_t> Visit>
  static void for_each_triple(WordView word, Visit visit) {
    Symbol a = edge;
    for (std::size_t at = 1; at <= word.size(); ++at) {
      if (!visit(a, word[at - 1], at < word.size() ? word[at] : edge, at)) {
        return;
      }
      a = word[at - 1];
    }
  }

  /// Each triple is saved as its ends, a number from 0 to 3, and the symbols between them.
  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    const std::vector<Word> all = triples();
    record.number(all.size());
    for (Word triple : all) {
      record.number((triple[0] == edge ? 1 : 0) + (triple[2] == edge ? 2 : 0));
      std::erase(triple, edge);
      record.list(triple);
    }
    return record;
  }

  static RulePtr read(RecordReader& in) {
    in.require(in.alphabet_size() <= most_symbols);
    Table banned = empty_table();
    for (std::size_t left = in.below(banned.size() * 64); left > 0; --left) {
      const std::size_t ends = in.below(4);
      Word triple = in.list();
      triple.insert(triple.begin(), ends % 2, edge);
      triple.insert(triple.end(), ends / 2, edge);
      in.require(triple.size() == 3);
      banned[64 * triple[0] + triple[1]] |= std::uint64_t{1} << triple[2];
    }
    return std::make_shared<TripleRule>(std::move(banned));
  }

  [[nodiscard]] Standing standing() const override { return Standing::opaque; }

  [[nodiscard]] bool holds(WordView word) const override { return !first_fault(word); }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    const auto [triple, at] = first_fault(word).value_or(Fault{});
    return {.detail = "found " + spell(triple, names), .position = std::min(at, word.size() - 1)};
  }

  [[nodiscard]] RulePtr widened(WordView word) const override {
    Table banned = banned_;
    for_each_triple(word, [&](Symbol a, Symbol b, Symbol c, std::size_t) {
      banned[64 * a + b] &= ~(std::uint64_t{1} << c);
      return true;
    });
    return make(std::move(banned));
  }

  [[nodiscard]] RulePtr within(const Guarantee& guarantee) const override {
    Table known = empty_table();
    for (const RulePtr& rule : guarantee.rules) {
      if (const auto* other = dynamic_cast<const TripleRule*>(rule.get())) {
        std::ranges::transform(known, other->banned_, known.begin(), std::bit_or<>());
      }
    }
    std::ranges::transform(known, banned_, known.begin(), std::bit_and<>());
    return make(std::move(known));
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::vector<std::string> spelled;
    for (const Word& triple : triples()) {
      spelled.push_back(spell(triple, names));
    }
    return "never in a row: " + listing(std::move(spelled), "or");
  }

 private:
  using Fault = std::pair<Word, std::size_t>;

  [[nodiscard]] std::optional<Fault> first_fault(WordView word) const {
    std::optional<Fault> fault;
    for_each_triple(word, [&](Symbol a, Symbol b, Symbol c, std::size_t at) {
      if ((banned_[64 * a + b] >> c & 1U) != 0) [[unlikely]] {
        fault = {{a, b, c}, at};
      }
      return !fault;
    });
    return fault;
  }

  [[nodiscard]] std::vector<Word> triples() const {
    std::vector<Word> all;
    for (Symbol pair = 0; pair < banned_.size(); ++pair) {
      for (std::uint64_t left = banned_[pair]; left != 0; left &= left - 1) {
        all.push_back({pair / 64, pair % 64, static_cast<Symbol>(std::countr_zero(left))});
      }
    }
    return all;
  }

  static std::string spell(const Word& triple, const Names& names) {
    return '(' + (triple[0] == edge ? "^" : names(triple[0])) + ' ' + names(triple[1]) + ' ' +
           (triple[2] == edge ? "$" : names(triple[2])) + ')';
  }

  Table banned_;
};

inline Ladder propose_triples(const Evidence& evidence) {
  std::vector<Tally> seen(std::size_t{64} * 64 * 64);
  std::vector<double> heads(std::size_t{64} * 64);
  std::vector<double> tails(heads.size());
  std::vector<double> middles(64);
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const auto draws = static_cast<double>(evidence.draws[i]);
    TripleRule::for_each_triple(evidence.words[i], [&](Symbol a, Symbol b, Symbol c, std::size_t) {
      seen[(64 * a + b) * 64 + c].add(evidence, i);
      heads[64 * a + b] += draws;
      tails[64 * b + c] += draws;
      middles[b] += draws;
      return true;
    });
  }
  Grading grading{.floor = 2 + 3 * std::log(evidence.used().size() + 1), .to_the_hull = true};
  std::vector<std::pair<std::size_t, double>> absent;
  for (std::size_t head = 0; head < heads.size(); ++head) {
    for (std::size_t c = 0; c < 64 && heads[head] > 0; ++c) {
      const double expected = heads[head] * tails[head % 64 * 64 + c] / middles[head % 64];
      // That a symbol was never a whole string says little.
      const bool alone = head / 64 == TripleRule::edge && c == TripleRule::edge;
      if (const Tally& tally = seen[64 * head + c]; tally.draws == 1) {
        grading.slips.push_back({.evidence = expected, .example = tally.last});
      } else if (tally.draws == 0 && expected > (alone ? grading.floor : 0)) {
        absent.emplace_back(64 * head + c, expected);
      }
    }
  }
  return std::move(grading).ladder(evidence, [&](double level) {
    TripleRule::Table banned = TripleRule::empty_table();
    for (const auto& [triple, expected] : absent) {
      banned[triple / 64] |= expected > level ? std::uint64_t{1} << triple % 64 : 0;
    }
    const RulePtr rule = TripleRule::make(std::move(banned));
    return rule ? Rules{rule} : Rules{};
  });
}

inline Family triples_family() {
  return {.name = "three symbols in a row",
          .views = {View::Kind::whole, View::Kind::segments, View::Kind::tier},
          .most_symbols = TripleRule::most_symbols,
          .propose = propose_triples};
}

}  // namespace langspan::choice
