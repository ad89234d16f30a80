#pragma once

// Learners of congruential CFGs and MCFGs, from examples and a membership oracle.

#include <bit>
#include <concepts>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/congruence_table.hpp>
#include <langspan/distributional/engine.hpp>
#include <langspan/distributional/oracle_learner.hpp>
#include <langspan/distributional/search/rule_search.hpp>

namespace langspan {
namespace detail {

/// The pieces and rules of the substitutable learners, with the oracle's classes for "alike".
struct TuplePieces {
  static constexpr std::size_t longest = Tuples::longest_string;

  const Alphabet* alphabet;
  Tuples tuples;

  void for_each_cut(WordView word, const std::function<void(Cut)>& visit) const {
    tuple_string_limit.require(word.size());
    std::vector<std::size_t> cut;
    tuples.for_each_piece(word.size(), [&](Positions piece) {
      cut.clear();
      for (Positions bounds = run_bounds(piece); bounds != 0; bounds &= bounds - 1) {
        cut.push_back(static_cast<std::size_t>(std::countr_zero(bounds)));
      }
      visit(cut);
    });
  }

  [[nodiscard]] Rules read_off(const Corpus& strings, const Congruence& classes) const {
    const auto alike = [&](const PieceTable& table, const Progress&) {
      std::vector<std::uint32_t> numbers;
      std::vector<std::uint32_t> number_of_class(classes.size(), UINT32_MAX);
      for (std::uint32_t id = 0; id < table.size(); ++id) {
        Word piece;
        for (const std::uint32_t component : table.components(id)) {
          search::append(piece, table.substring(component));
          piece.push_back(piece_gap);
        }
        piece.pop_back();
        const auto known = classes.find(piece);
        std::uint32_t& number = number_of_class[classes.alike(known.value_or(0)).front()];
        numbers.push_back(number = std::min(number, id));
      }
      return numbers;
    };
    return read_off_grammar(*alphabet, strings, tuples, alike);
  }

  static Recognizer recognizer(Rules rules) { return string_recognizer(std::move(rules)); }

  /// The shortest strings, and one member put inside another.
  [[nodiscard]] std::vector<Word> guesses(const Corpus& strings) const {
    constexpr std::size_t most_members = 12;
    Word letters(alphabet->size());
    std::iota(letters.begin(), letters.end(), 0);
    std::vector<Word> found = short_words(letters);
    const std::size_t count = std::min(strings.size(), most_members);
    for (std::size_t pair = 0; pair < count * count; ++pair) {
      const WordView host = strings[pair / count];
      for (std::size_t at = 0; at <= host.size(); ++at) {
        found.push_back(search::splice(host, at, at, strings[pair % count]));
      }
    }
    return found;
  }
};

inline OracleLearner::Start table_of(Tuples tuples) {
  if (tuples.p == 0 || tuples.q == 0) {
    throw InputError("an MCFG needs p and q of at least 1");
  }
  return [tuples](Teacher& teacher, const Alphabet& alphabet) {
    return std::make_unique<CongruenceTable<TuplePieces>>(teacher, TuplePieces{&alphabet, tuples});
  };
}

inline std::unique_ptr<Hypothesis> start_search(Teacher& teacher, const Alphabet& alphabet) {
  return std::make_unique<search::RuleSearch>(teacher, alphabet);
}

}  // namespace detail

/// Given a grammar, returns a string that it judges wrongly, or nothing if there is none.
template <class F, class Grammar>
concept EquivalenceOracle = requires(F& find, const Grammar& grammar) {
  static_cast<bool>(find(grammar));
  { *find(grammar) } -> StringLike;
};

/// Learns a `Cfg` or an `Mcfg` from examples that come one at a time or all at once. After an
/// exception other than a spent budget, which is no error, make a new learner; an `Oracle` that was
/// kept remembers its answers.
template <std::derived_from<Mcfg> Grammar>
class CongruentialLearner {
 public:
  explicit CongruentialLearner(Oracle oracle, OracleOptions options = {})
    requires std::same_as<Grammar, Cfg>
      : CongruentialLearner(
            {.start = detail::start_search, .reserve = detail::table_of({.p = 1, .q = 2})},
            std::move(oracle), std::move(options)) {}

  explicit CongruentialLearner(Oracle oracle, Tuples tuples = {}, OracleOptions options = {})
    requires std::same_as<Grammar, Mcfg>
      : CongruentialLearner({.start = detail::table_of(tuples)}, std::move(oracle),
                            std::move(options)) {}

  /// Returns whether the grammar changed.
  template <StringLike String>
  bool add(String&& example) {
    return learner_->learn({encode(example, alphabet(tokens_of<String>()))});
  }

  /// Learns the examples shortest first, or `in_order` as if each were given to `add`.
  void add_all(const Sample& examples, bool in_order = false) {
    Alphabet& names = alphabet(examples.alphabet.tokens());
    std::vector<Word> batch;
    for (const WordView example : examples.strings) {
      Word& word = batch.emplace_back();
      for (const Symbol symbol : example) {
        word.push_back(names.intern(examples.alphabet.name(symbol)));
      }
      if (in_order) {
        learner_->learn(std::exchange(batch, {}));
      }
    }
    learner_->learn(std::move(batch));
  }

  /// Learns from counterexamples until there is none, or the budget is spent.
  template <EquivalenceOracle<Grammar> Equivalence>
  Grammar refine(Equivalence&& find_counterexample) {
    for (;;) {
      Grammar guess = grammar();
      if (learner_->out_of_budget()) {
        return guess;
      }
      const auto found = find_counterexample(std::as_const(guess));
      if (!found) {
        return Grammar(guess.rules());
      }
      learner_->correct(
          encode(*found, alphabet(tokens_of<std::remove_cvref_t<decltype(*found)>>())),
          guess.accepts(*found));
    }
  }

  /// The reduced grammar. It is built afresh, and asks the oracle nothing.
  [[nodiscard]] Grammar grammar() const { return Grammar(learner_->rules(), learner_->caveats()); }

 private:
  CongruentialLearner(detail::OracleLearner::Method method, Oracle oracle, OracleOptions options)
      : learner_(std::make_unique<detail::OracleLearner>(std::move(oracle), std::move(options),
                                                         std::move(method))) {}

  /// The first string decides how symbols are joined.
  Alphabet& alphabet(Tokens tokens) {
    if (learner_->alphabet.size() == 0) {
      learner_->alphabet = Alphabet(tokens);
    }
    return learner_->alphabet;
  }

  std::unique_ptr<detail::OracleLearner> learner_;
};

/// A reduced context-free grammar that generates the examples, and in which the oracle could find
/// no error. Throws `OracleError` if the oracle rejects an example.
template <Examples Strings = Sample>
Cfg learn_congruential(Strings&& examples, Oracle oracle, OracleOptions options = {}) {
  CongruentialLearner<Cfg> learner(std::move(oracle), std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.grammar();
}

/// The same, and then right by the word of an equivalence oracle, as in Clark's learner of 2010.
template <Examples Strings = Sample, EquivalenceOracle<Cfg> Equivalence>
Cfg learn_congruential(Strings&& examples, Oracle oracle, Equivalence&& equivalence,
                       OracleOptions options = {}) {
  CongruentialLearner<Cfg> learner(std::move(oracle), std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.refine(equivalence);
}

/// A p,q-MCFG, likewise. With p = 1 and q = 2 this is the slides' learner of CFGs.
template <Examples Strings = Sample>
Mcfg learn_congruential_mcfg(Strings&& examples, Oracle oracle, Tuples tuples = {},
                             OracleOptions options = {}) {
  CongruentialLearner<Mcfg> learner(std::move(oracle), tuples, std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.grammar();
}

template <Examples Strings = Sample, EquivalenceOracle<Mcfg> Equivalence>
Mcfg learn_congruential_mcfg(Strings&& examples, Oracle oracle, Equivalence&& equivalence,
                             Tuples tuples = {}, OracleOptions options = {}) {
  CongruentialLearner<Mcfg> learner(std::move(oracle), tuples, std::move(options));
  learner.add_all(Sample(std::forward<Strings>(examples)));
  return learner.refine(equivalence);
}

}  // namespace langspan
