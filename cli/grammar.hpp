#pragma once

#include <langspan/baselines/pcfg.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

#include "cli.hpp"

namespace langspan::cli {

/// The grammar of strings in the argument MODEL. Throws if it has none.
inline const Mcfg& grammar_in(const io::SavedModel& saved, const Arguments& arguments) {
  const Mcfg* grammar = langspan::grammar_in(saved.model);
  if (grammar == nullptr) {
    throw InputError(
        arguments.text("MODEL") +
        (saved.model.as<TreeGrammar>() != nullptr
             ? ": this command needs a grammar of strings; `langspan yields` makes one"
         : saved.model.as<LexedGrammar>() != nullptr
             ? ": this command needs a grammar without a lexer; learn one with --lexer no"
             : ": this command needs a grammar; learn one with --method grammar"));
  }
  return *grammar;
}

}  // namespace langspan::cli
