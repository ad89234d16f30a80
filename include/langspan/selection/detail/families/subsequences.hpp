#pragma once

// The plane of the paper's 1+2-subsequence kernel. Counts of pairs are quadratic in the string, so
// it has products and squares: "#c = #(a..b)" for n a's, m b's and n times m c's. Pairs
// without gaps count where runs meet: "#(a b) = #(b a)", "#(a b) is even".

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/maps/feature_map.hpp>
#include <langspan/selection/detail/families/congruences.hpp>

namespace langspan::choice {

/// A linear equation or congruence in counts of symbols and of ordered pairs.
class PairCountRule final : public Rule {
 public:
  static constexpr std::string_view kind = "pair counts";
  static constexpr std::size_t most_terms = 16;
  struct Term {
    /// One symbol or two.
    Word symbols;
    std::int64_t weight;
  };

  /// A `modulus` of 0 makes it an equation.
  PairCountRule(std::vector<Term> terms, std::int64_t constant, std::int64_t modulus, bool gapped)
      : terms_(std::move(terms)), constant_(constant), modulus_(modulus), gapped_(gapped) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.number(terms_.size());
    for (const Term& term : terms_) {
      record.list(term.symbols).number(term.weight);
    }
    return record.number(constant_).number(modulus_).number(gapped_);
  }

  static RulePtr read(RecordReader& in) {
    std::vector<Term> terms(in.below(most_terms + 1));
    for (Term& term : terms) {
      term = {.symbols = in.list(), .weight = in.number(-Form::heaviest, Form::heaviest)};
      in.require(term.symbols.size() == 1 || term.symbols.size() == 2);
    }
    const std::int64_t constant = in.number(INT32_MIN, INT32_MAX);
    const std::int64_t modulus = in.number(0, INT32_MAX);
    return std::make_shared<PairCountRule>(std::move(terms), constant, modulus, in.flag());
  }

  [[nodiscard]] bool holds(WordView word) const override {
    Wide sum = 0;
    for (const Term& term : terms_) {
      sum += term.weight * count(term, word);
    }
    return modulus_ == 0 ? sum == constant_ : (sum - constant_) % modulus_ == 0;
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
    return sides[0].plus(0) + " = " + sides[1].plus(constant_) +
           (modulus_ == 0 ? "" : " (mod " + std::to_string(modulus_) + ')');
  }

 private:
  /// Holds a weighted sum of pair counts for any word that fits in memory.
  using Wide = boost::int128_type;

  [[nodiscard]] Wide count(const Term& term, WordView word) const {
    const bool keeps = gapped_ || term.symbols.size() == 1;
    const Symbol first = term.symbols.front();
    const Symbol second = term.symbols.back();
    std::uint64_t firsts = 0;
    Wide pairs = 0;
    for (const Symbol symbol : word) {
      pairs += symbol == second ? firsts : 0;
      firsts = (keeps ? firsts : 0) + (symbol == first ? 1 : 0);
    }
    return term.symbols.size() == 1 ? firsts : pairs;
  }

  [[nodiscard]] std::string label(const Term& term, const Names& names) const {
    return count_label(names.each(term.symbols), gapped_ ? ".." : " ");
  }

  std::vector<Term> terms_;
  std::int64_t constant_;
  std::int64_t modulus_;
  bool gapped_;
};

/// Column n * a + b is the pair (a, b), and n * n + a the symbol a.
inline SmallPlane::Features pair_counts(const Training& training, bool gapped) {
  const std::size_t n = training.symbols;
  return [&training, gapped, n, counts = std::vector<std::int64_t>(n * n + n)](
             std::size_t i, SmallPlane::Terms& terms) mutable {
    const WordView word = training.words[i];
    for (std::size_t at = 0; at < word.size(); ++at) {
      for (std::size_t a = 0; gapped && a < n; ++a) {
        counts[n * a + word[at]] += counts[n * n + a];
      }
      if (!gapped && at > 0) {
        ++counts[n * word[at - 1] + word[at]];
      }
      ++counts[n * n + word[at]];
    }
    for (algebra::Column column = 0; column < counts.size(); ++column) {
      if (counts[column] != 0) {
        terms.push_back({column, std::exchange(counts[column], 0)});
      }
    }
  };
}

/// For each column, the draws in which it is not zero.
inline std::vector<std::uint64_t> support_of(const Training& training,
                                             const SmallPlane::Features& features,
                                             std::size_t width) {
  std::vector<std::uint64_t> support(width);
  SmallPlane::Terms terms;
  for (std::size_t i = 0; i < training.size(); ++i, terms.clear()) {
    features(i, terms);
    for (const auto& term : terms) {
      support[term.column] += training.draws[i];
    }
  }
  return support;
}

inline Ladder propose_pair_counts(const Evidence& evidence, bool gapped) {
  const auto n = static_cast<Symbol>(evidence.symbols);
  std::vector<std::uint32_t> levels(std::size_t{n} * n, 2);
  levels.resize(levels.size() + n, 1);
  const SmallPlane::Features features = pair_counts(evidence, gapped);
  const SmallPlane plane(evidence, levels, features);
  Offer offer{.lone = plane.lone()};
  const auto add = [&](const Count& count) {
    const Word& columns = count.form.symbols;
    if (columns.size() > PairCountRule::most_terms || columns[0] >= n * n) {
      return;
    }
    std::vector<PairCountRule::Term> terms;
    for (const Symbol column : columns) {
      terms.push_back({.symbols = column < n * n ? Word{column / n, column % n} : Word{column % n},
                       .weight = count.form.weight(column)});
    }
    const std::int64_t modulus = count.test == Test::congruent ? count.modulus : 0;
    offer.rules.push_back(
        std::make_shared<PairCountRule>(std::move(terms), count.constant, modulus, gapped));
  };
  for (const algebra::IntegerVector& equation : plane.equations()) {
    if (const auto count = as_count(equation, levels.size()); count && equation.size() > 1) {
      add(*count);
    }
  }
  if (!gapped) {
    for (const Count& count : likely_congruences(evidence, plane, features,
                                                 support_of(evidence, features, levels.size()))) {
      add(count);
    }
  }
  return {offer};
}

inline Family subsequences_family() {
  return {.name = "equations between counts of pairs",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 10,
          .propose = [](const Evidence& evidence) { return propose_pair_counts(evidence, true); }};
}

inline Family adjacent_pairs_family() {
  return {.name = "counts of neighbouring pairs",
          .views = {View::Kind::whole},
          .most_symbols = 10,
          .propose = [](const Evidence& evidence) { return propose_pair_counts(evidence, false); }};
}

}  // namespace langspan::choice
