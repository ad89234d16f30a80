#pragma once

// Grammars from trees, with no oracle.

#include <cstddef>
#include <span>

#include <langspan/core/progress.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan {

/// The grammar that the trees show: a rule for each node with its children, at its relative
/// frequency. The leaves are the words.
Cfg learn_treebank(std::span<const Tree> trees);

struct SubstitutableTreeOptions {
  /// The most open leaves of a stub. With 0 the pieces are subtrees, and the language is regular.
  std::size_t rank = 1;
  Progress progress{};
};

/// A reduced grammar for the trees that the examples give when stubs that share a context may
/// replace each other. Throws `LimitError`, before the work starts, if there are too many stubs.
TreeGrammar learn_substitutable_tree(std::span<const Tree> trees,
                                     const SubstitutableTreeOptions& options = {});

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/distributional/detail/treebank_impl.hpp>
#endif
