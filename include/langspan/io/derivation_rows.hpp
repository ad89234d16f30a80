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
      const Text text(chunk.strings[i], chunk.alphabet);
      std::optional<Derivation> tree;
      std::string cell;
      try {
        tree = trees != nullptr   ? trees->derivation_of(text)
               : lexed != nullptr ? lexed->parse(chunk.alphabet.spell(text))
                                  : derivable->derivation_of(text);
        if (tree && grammar.as<Pcfg>() != nullptr && !grammar.contains(text)) {
          tree.reset();  // under the threshold
        }
        cell = tree ? tree->brackets() : why_not(grammar, text).message();
      } catch (const LimitError& error) {
        cell = too_long_to_parse(error).message();
      }
      rows.append(tree ? "accept\t" : "reject\t")
          .append(chunk.origin(i))
          .append("\t")
          .append(cell)
          .append("\n");
    }
    turn();
    write(rows);
  });
}

}  // namespace langspan::io
