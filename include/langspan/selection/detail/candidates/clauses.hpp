#pragma once

// Patterns that always occur, never do, or depend on each other: "(a b) occurs at least 2 times",
// "if (a..b) occurs, then (c d) occurs". The examples are compared with random strings of the same
// lengths and symbols, and a clause's evidence is the random strings that break it.

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/constraints/linear_rule.hpp>
#include <langspan/core/random.hpp>
#include <langspan/selection/detail/candidates/pattern_search.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

class ClauseFinder {
 public:
  explicit ClauseFinder(const Training& training) : training_(&training) {
    const WordView all = training.words.symbols();
    Random random(0);
    for (std::size_t i = 0; i < training.size() && examples_.size() < most_words; ++i) {
      if (const WordView word = training.words[i]; word.size() < 64) {
        left_.set(examples_.size());
        examples_.push_back(word);
        for (std::size_t at = 0; at < word.size(); ++at) {
          random_words_.add_symbol(all[random.below(all.size())]);
        }
        random_words_.end_word();
      }
    }
    random_.assign(random_words_.begin(), random_words_.end());
  }

  /// Each round takes the best clause, and forgets the random strings that it explains.
  Proposals run() && {
    constexpr int most_rounds = 3;
    // Beyond the price of its symbols.
    const double chance = chance_level(10);
    Findings found;
    for (int round = 0; round < most_rounds && static_cast<double>(left_.count()) > 10 * chance;
         ++round) {
      find_clauses(round == 0);
      const auto clause = best_clause(chance);
      if (!clause) {
        break;
      }
      found.add(rule_of(*clause), static_cast<double>(breakers(*clause).count()));
      left_ &= ~breakers(*clause);
    }
    return {{.rules = found.above(0), .needs_freedom = true}};
  }

 private:
  static constexpr std::size_t most_words = 4096;
  using Strings = std::bitset<most_words>;

  /// That a pattern occurs often enough, or that it does not, and where that is true.
  struct Literal {
    Word key;
    bool occurs;
    Strings examples{};
    Strings random{};
  };
  /// Up to three literals that are never all true.
  using Clause = std::vector<std::size_t>;

  [[nodiscard]] std::vector<RemarkablePattern> search(const Strings& examples,
                                                      const Strings& random, std::size_t most,
                                                      std::size_t each) const {
    const auto pick = [&](const std::vector<WordView>& words, const Strings& wanted) {
      std::vector<WordView> picked;
      for (std::size_t i = 0; i < words.size() && picked.size() < most; ++i) {
        picked.insert(picked.end(), wanted[i] ? 1 : 0, words[i]);
      }
      return picked;
    };
    return examples.none() || random.none()
               ? std::vector<RemarkablePattern>{}
               : PatternSearch(pick(examples_, examples), pick(random_, random), *training_)
                     .run(each);
  }

  /// Returns the index of the literal that is rarer among the examples.
  std::size_t add_literals(const RemarkablePattern& pattern) {
    const auto known = std::ranges::find(literals_, pattern.key, &Literal::key);
    const auto index = static_cast<std::size_t>(known - literals_.begin());
    if (known == literals_.end()) {
      if (bits_.empty()) {
        bits_ = {PlaceBits(examples_, *training_), PlaceBits(random_, *training_)};
      }
      const std::array ends{bits_[0].ends_of(pattern.key), bits_[1].ends_of(pattern.key)};
      for (const bool occurs : {true, false}) {
        Literal& literal = literals_.emplace_back(Literal{pattern.key, occurs});
        for (std::size_t i = 0; i < examples_.size(); ++i) {
          literal.examples[i] =
              std::cmp_greater_equal(std::popcount(ends[0][i]), pattern.key[0]) == occurs;
          literal.random[i] =
              std::cmp_greater_equal(std::popcount(ends[1][i]), pattern.key[0]) == occurs;
        }
      }
    }
    return index + (pattern.commoner_in_first ? 1 : 0);
  }

  /// One part of a clause may stand out only where another is true. Two that exclude each other may
  /// not stand out at all, so every two pairs of neighbours are tried.
  void find_clauses(bool first_round) {
    constexpr std::size_t most_conditions = 3;
    constexpr std::size_t conditioned_words = 600;
    constexpr std::size_t few_symbols = 16;
    const std::size_t known = literals_.size();
    const Word& used = training_->used;
    for (std::size_t pair = 0;
         first_round && used.size() <= few_symbols && pair < used.size() * used.size(); ++pair) {
      add_literals({feature_key(Word{used[pair / used.size()], used[pair % used.size()]}, 0, 1)});
    }
    const std::vector<RemarkablePattern> patterns = search(~Strings(), left_, most_words, 5);
    std::size_t conditions = 0;
    for (const std::size_t k :
         order_by(patterns.size(), [&](std::size_t i) { return -patterns[i].deviation; })) {
      const std::size_t rare = add_literals(patterns[k]);
      if (conditions++ >= most_conditions) {
        continue;
      }
      std::vector<std::size_t> others;
      for (const RemarkablePattern& other :
           search(literals_[rare].examples, literals_[rare].random & left_, conditioned_words, 3)) {
        others.push_back(add_literals(other));
        for (std::size_t earlier = 0; earlier + 1 < others.size(); ++earlier) {
          add_if_true({rare, others[earlier], others.back()});
        }
      }
    }
    for (std::size_t b = known; b < literals_.size(); ++b) {
      add_if_true({b});
      for (std::size_t a = 0; a < b; ++a) {
        add_if_true({a, b});
      }
    }
  }

  void add_if_true(std::initializer_list<std::size_t> clause) {
    Strings all = literals_[*clause.begin()].examples;
    for (const std::size_t index : std::span(clause).subspan(1)) {
      all &= literals_[index].examples;
    }
    if (all.none()) {
      clauses_.emplace_back(clause);
    }
  }

  [[nodiscard]] Strings breakers(const Clause& clause) const {
    Strings all = left_;
    for (const std::size_t index : clause) {
      all &= literals_[index].random;
    }
    return all;
  }

  /// A longer clause can always gain a few random strings by luck, so each symbol has a price.
  [[nodiscard]] std::optional<Clause> best_clause(double least_evidence) const {
    constexpr std::size_t most_tried = 8;
    const double price = std::log(2 * training_->used.size());
    std::vector<double> worth;
    for (const Clause& clause : clauses_) {
      worth.push_back(static_cast<double>(breakers(clause).count()));
      for (const std::size_t index : clause) {
        worth.back() -= price * static_cast<double>(literals_[index].key.size() - key_header);
      }
    }
    const auto order = order_by(clauses_.size(), [&](std::size_t k) { return -worth[k]; });
    for (std::size_t k = 0;
         k < std::min(most_tried, order.size()) && worth[order[k]] > least_evidence; ++k) {
      if (training_->size() == examples_.size() ||
          training_->all_obey(*rule_of(clauses_[order[k]]))) {
        return clauses_[order[k]];
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] RulePtr rule_of(const Clause& clause) const {
    Condition condition{.test = Test::at_most, .constant = -1};
    for (const std::size_t index : clause) {
      condition.terms.push_back({literals_[index].key, literals_[index].occurs ? 1 : -1});
      condition.constant += literals_[index].occurs ? 1 : 0;
    }
    return LinearRule::make(Patterns::map(), std::move(condition));
  }

  const Training* training_;
  std::vector<WordView> examples_;
  Corpus random_words_;
  std::vector<WordView> random_;
  std::vector<PlaceBits> bits_;
  /// The random strings that break no clause so far.
  Strings left_;
  /// In pairs: that a pattern occurs, then that it does not.
  std::vector<Literal> literals_;
  /// Those that hold on the examples.
  std::vector<Clause> clauses_;
};

/// Whether most pairs of symbols occur side by side, so that random strings are a fair comparison.
inline bool is_dense(const Training& training) {
  constexpr std::size_t most_symbols = 64;
  const std::size_t n = training.used.size();
  if (n < 2 || n > most_symbols) {
    return false;
  }
  std::vector<std::size_t> index(training.symbols);
  for (std::size_t k = 0; k < n; ++k) {
    index[training.used[k]] = k;
  }
  std::vector<bool> seen(n * n);
  for (const WordView word : training.words) {
    for (std::size_t at = 1; at < word.size(); ++at) {
      seen[index[word[at - 1]] * n + index[word[at]]] = true;
    }
  }
  return 4 * static_cast<std::size_t>(std::ranges::count(seen, true)) >= 3 * n * n;
}

inline Proposals propose_clauses(const Training& training) {
  constexpr std::size_t fewest_words = 100;
  return training.size() >= fewest_words && is_dense(training) ? ClauseFinder(training).run()
                                                               : Proposals{};
}

}  // namespace langspan::selection
