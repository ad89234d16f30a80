#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/check.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan::io {

/// The rows of `write_verdicts`, with a derivation tree after each accepted string. The model is a
/// grammar of strings or of trees.
template <Examples Strings>
void write_derivations(const Model& grammar, Strings&& strings,
                       const std::function<void(std::string_view rows)>& write) {
  const auto* trees = grammar.as<TreeGrammar>();
  const auto* derivable = grammar_in(grammar);
  const auto* lexed = grammar.as<LexedGrammar>();
  if (trees == nullptr && lexed == nullptr && derivable == nullptr) {
    throw InputError("only a grammar has derivations");
  }
  as_source(strings).scan_as(grammar.alphabet(), [&](const Chunk& chunk, const WaitForTurn& turn) {
    std::string rows;
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      const WordView word = chunk.strings[i];
      auto tree = trees != nullptr   ? trees->derivation_of(word)
                  : lexed != nullptr ? lexed->parse(chunk.alphabet.spell(word))
                                     : derivable->derivation_of(word);
      if (tree && grammar.as<Pcfg>() != nullptr && !grammar.contains(word)) {
        tree.reset();  // under the threshold
      }
      rows.append(tree ? "accept\t" : "reject\t").append(chunk.origin(i)).append("\t");
      rows += tree ? tree->brackets() : why_not(grammar, {word, chunk.alphabet}).message();
      rows += '\n';
    }
    turn();
    write(rows);
  });
}

}  // namespace langspan::io
