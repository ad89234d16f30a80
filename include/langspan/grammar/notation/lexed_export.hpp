#pragma once

// Grammars with their lexers, in the notations of other tools. None of them asks that tied names be
// alike, or that two tokens have no space between them.

#include <ostream>

#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/notation/export.hpp>

namespace langspan {

/// A grammar for ANTLR 4, called Learned, whose first rule is `start`. Left recursion is rewritten
/// as loops. The second throws unless the grammar is context-free.
void write_antlr(std::ostream& out, const LexedGrammar& grammar);
void write_antlr(std::ostream& out, const Mcfg& grammar);

/// For Lark's default parser. Lookaheads stand in for the longest match.
void write_lark(std::ostream& out, const LexedGrammar& grammar);

/// The lexer is in comments.
void write_bnf(std::ostream& out, const LexedGrammar& grammar);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/notation/detail/lexed_export_impl.hpp>
#endif
