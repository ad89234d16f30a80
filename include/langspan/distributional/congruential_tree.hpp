#pragma once

// The learner of congruential context-free tree grammars, from trees and a membership oracle.

#include <concepts>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

#include <langspan/distributional/oracle_learner.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan {
namespace detail {

std::unique_ptr<OracleLearner> tree_learner(Oracle oracle, std::size_t rank, OracleOptions options);

}  // namespace detail

/// `Tree`s, or strings that hold them in brackets.
template <class T>
concept TreeRange =
    std::ranges::input_range<T> && std::constructible_from<Tree, std::ranges::range_reference_t<T>>;

/// An `Oracle`, which is shown trees in brackets, or any callable that judges a `Tree`.
class TreeOracle : public Oracle {
 public:
  TreeOracle(Oracle oracle) : Oracle(std::move(oracle)) {}

  template <LinePredicate Judge>
  TreeOracle(Judge judge) : Oracle(std::move(judge)) {}

  template <class Judge>
    requires(!LinePredicate<Judge> && std::predicate<Judge&, const Tree&>)
  TreeOracle(Judge judge)
      : Oracle([judge = std::move(judge)](const std::string& line) mutable {
          return std::invoke(judge, Tree(line));
        }) {}
};

/// Learns from trees that come one at a time or all at once.
class CongruentialTreeLearner {
 public:
  /// Stubs have up to `rank` open leaves; 0 stands for the larger of 2 and the largest arity.
  explicit CongruentialTreeLearner(TreeOracle oracle, std::size_t rank = 0,
                                   OracleOptions options = {})
      : rank_(rank), learner_(detail::tree_learner(std::move(oracle), rank, std::move(options))) {
    learner_->alphabet = Alphabet(Tokens::words);
  }

  /// Returns whether the grammar changed.
  bool add(const Tree& example) { return learner_->learn({number(example)}); }

  /// Learns the examples smallest first, or `in_order` as if each were given to `add`.
  template <TreeRange Trees>
  void add_all(Trees&& examples, bool in_order = false) {
    std::vector<Word> batch;
    for (auto&& example : examples) {
      batch.push_back(number(Tree(example)));
      if (in_order) {
        learner_->learn(std::exchange(batch, {}));
      }
    }
    learner_->learn(std::move(batch));
  }

  /// The reduced grammar. It is built afresh, and asks the oracle nothing.
  [[nodiscard]] TreeGrammar grammar() const {
    return TreeGrammar(learner_->rules(), learner_->caveats());
  }

 private:
  Word number(const Tree& tree);

  std::size_t rank_;
  std::unique_ptr<detail::OracleLearner> learner_;
};

/// A reduced tree grammar that generates the examples, and in which the oracle could find no error.
/// Throws `OracleError` if the oracle rejects an example.
template <TreeRange Trees = std::vector<std::string_view>>
TreeGrammar learn_congruential_tree(Trees&& examples, TreeOracle oracle, std::size_t rank = 0,
                                    OracleOptions options = {}) {
  CongruentialTreeLearner learner(std::move(oracle), rank, std::move(options));
  learner.add_all(examples);
  return learner.grammar();
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/congruential_tree_impl.hpp>
#endif
