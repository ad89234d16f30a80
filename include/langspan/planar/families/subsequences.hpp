#pragma once

// The plane of the paper's 1+2-subsequence kernel. Counts of pairs are quadratic in the string, so
// it has products and squares: "#c = #(a..b)" for n a's, m b's and n times m c's.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/planar/choice/family.hpp>

namespace langspan::choice {

/// A linear equation in counts of symbols and of ordered pairs.
class PairCountRule final : public Rule {
 public:
  static constexpr std::string_view kind = "pair counts";
  static constexpr std::size_t most_terms = 16;
  struct Term {
    /// One symbol or two.
    Word symbols;
    std::int64_t weight;
  };

  PairCountRule(std::vector<Term> terms, std::int64_t constant)
      : terms_(std::move(terms)), constant_(constant) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.number(terms_.size());
    for (const Term& term : terms_) {
      record.list(term.symbols).number(term.weight);
    }
    return record.number(constant_);
  }

  static RulePtr read(RecordReader& in) {
    std::vector<Term> terms(in.below(most_terms + 1));
    for (Term& term : terms) {
      term = {.symbols = in.list(), .weight = in.number(-Form::heaviest, Form::heaviest)};
      in.require(term.symbols.size() == 1 || term.symbols.size() == 2);
    }
    return std::make_shared<PairCountRule>(std::move(terms), in.number(INT32_MIN, INT32_MAX));
  }

  [[nodiscard]] bool holds(WordView word) const override {
    Wide sum = 0;
    for (const Term& term : terms_) {
      sum += term.weight * count(term, word);
    }
    return sum == constant_;
  }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    std::vector<std::string> counts;
    counts.reserve(terms_.size());
    for (const Term& term : terms_) {
      counts.push_back(label(term, names) + " = " + Integer(count(term, word)).str());
    }
    return {.detail = "here " + listing(std::move(counts), "and")};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::array<Sum, 2> sides;
    for (const Term& term : terms_) {
      sides[term.weight > 0 ? 0 : 1].add(std::abs(term.weight), label(term, names));
    }
    return sides[0].plus(0) + " = " + sides[1].plus(constant_);
  }

 private:
  /// Holds a weighted sum of pair counts for any word that fits in memory.
  using Wide = boost::int128_type;

  static Wide count(const Term& term, WordView word) {
    const Symbol first = term.symbols.front();
    const Symbol second = term.symbols.back();
    std::uint64_t firsts = 0;
    Wide pairs = 0;
    for (const Symbol symbol : word) {
      pairs += symbol == second ? firsts : 0;
      firsts += symbol == first ? 1 : 0;
    }
    return term.symbols.size() == 1 ? firsts : pairs;
  }

  static std::string label(const Term& term, const Names& names) {
    return term.symbols.size() == 1
               ? '#' + names(term.symbols[0])
               : "#(" + names(term.symbols[0]) + ".." + names(term.symbols[1]) + ')';
  }

  std::vector<Term> terms_;
  std::int64_t constant_;
};

/// Column n * a + b is the pair (a, b), and n * n + a the symbol a.
inline SmallPlane pair_plane(const Training& training) {
  const std::size_t n = training.symbols;
  std::vector<std::uint32_t> levels(n * n, 2);
  levels.resize(n * n + n, 1);
  std::vector<std::int64_t> counts(levels.size());
  return {training, levels, [&](std::size_t i, SmallPlane::Terms& terms) {
            for (const Symbol b : training.words[i]) {
              for (std::size_t a = 0; a < n; ++a) {
                counts[n * a + b] += counts[n * n + a];
              }
              ++counts[n * n + b];
            }
            for (algebra::Column column = 0; column < counts.size(); ++column) {
              if (counts[column] != 0) {
                terms.push_back({column, std::exchange(counts[column], 0)});
              }
            }
          }};
}

inline Ladder propose_subsequences(const Evidence& evidence) {
  const auto n = static_cast<Symbol>(evidence.symbols);
  const SmallPlane plane = pair_plane(evidence);
  Offer offer{.lone = plane.lone()};
  for (const algebra::IntegerVector& equation : plane.equations()) {
    const auto count = as_count(equation, std::size_t{n} * n + n);
    if (!count || equation.size() < 2 || equation.size() > PairCountRule::most_terms ||
        equation[0].column >= n * n) {
      continue;
    }
    std::vector<PairCountRule::Term> terms;
    for (const Symbol column : count->form.symbols) {
      terms.push_back({.symbols = column < n * n ? Word{column / n, column % n} : Word{column % n},
                       .weight = count->form.weight(column)});
    }
    offer.rules.push_back(std::make_shared<PairCountRule>(std::move(terms), count->constant));
  }
  return {offer};
}

inline Family subsequences_family() {
  return {.name = "equations between counts of pairs",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 10,
          .propose = propose_subsequences};
}

}  // namespace langspan::choice
