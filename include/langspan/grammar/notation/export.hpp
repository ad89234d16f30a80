#pragma once

// Grammars in the notations of other tools.

#include <ostream>

#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// Backus–Naur form. Throws unless the grammar is context-free.
void write_bnf(std::ostream& out, const Mcfg& grammar);

struct LarkOptions {
  /// Whether a line of characters loses the whitespace at its ends, as `InputSettings::trim` says.
  bool trim = false;
};

/// A grammar for the default (Earley) parser of the Python library Lark, which then gives the same
/// verdicts. Throws unless the grammar is context-free.
void write_lark(std::ostream& out, const Mcfg& grammar, const LarkOptions& options = {});

/// A Graphviz graph: each nonterminal points to its rules, and each rule to its children.
void write_dot(std::ostream& out, const Mcfg& grammar);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/notation/detail/export_impl.hpp>
#endif
