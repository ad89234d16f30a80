#pragma once

#include <memory>
#include <utility>

#include <langspan/distributional/congruential_tree.hpp>
#include <langspan/distributional/detail/oracles/dialogue_learner.hpp>
#include <langspan/distributional/detail/oracles/stubs.hpp>

namespace langspan::detail {

LANGSPAN_INLINE std::unique_ptr<OracleLearner> tree_learner(Oracle oracle, std::size_t rank,
                                                            OracleOptions options) {
  const auto start = [rank](Teacher& teacher, const Alphabet& alphabet) {
    return std::make_unique<CongruenceTable<Stubs>>(teacher, Stubs(alphabet, rank));
  };
  const auto spell = [symbols = std::vector<Tree::Node>()](WordView tree,
                                                           const Alphabet& alphabet) mutable {
    if (symbols.size() != alphabet.size()) {
      symbols = ranked_symbols(alphabet);
    }
    return tree_of(tree, symbols).brackets();
  };
  return std::make_unique<DialogueLearner>(std::move(oracle), std::move(options),
                                           DialogueLearner::Method{.start = start, .spell = spell});
}

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE Word CongruentialTreeLearner::number(const Tree& tree) {
  Word word;
  for (const Tree::Node& node : tree.nodes()) {
    if (rank_ > 0 && node.arity > rank_) {
      throw InputError("the rank " + std::to_string(rank_) + " is too small: " + quote(node.label) +
                       " has " + count_of(node.arity, "subtree"));
    }
    word.push_back(learner_->alphabet.intern(ranked_name(node)));
  }
  return word;
}

}  // namespace langspan
