#pragma once

#include <string_view>
#include <utility>

#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/io/codecs/grammar.hpp>

namespace langspan::io {

/// The grammar of the trees in preorder, with its ranked symbols. The file's alphabet holds the
/// characters of their brackets.
struct TreeGrammarCodec {
  using Kind = TreeGrammar;
  static constexpr std::string_view kind = "tree-grammar";

  static Json save(const TreeGrammar& grammar) {
    Json saved = McfgCodec::save(grammar.preorder());
    Json& symbols = saved["ranked_symbols"] = Json::array();
    const Alphabet& ranked = grammar.preorder().alphabet();
    for (Symbol symbol = 0; symbol < ranked.size(); ++symbol) {
      symbols.push_back(std::string(ranked.name(symbol)));
    }
    return saved;
  }

  static TreeGrammar load(const Field& saved, const Alphabet& characters) {
    Alphabet ranked(Tokens::words);
    for (const Field& name : saved["ranked_symbols"].items()) {
      name.require(ranked.find(name.text()) == no_symbol, "has a symbol twice");
      ranked.intern(name.text());
    }
    const Mcfg preorder = McfgCodec::load(saved, std::move(ranked));
    TreeGrammar grammar(preorder.rules(), preorder.caveats());
    bool same = grammar.alphabet().size() == characters.size();
    for (Symbol symbol = 0; same && symbol < characters.size(); ++symbol) {
      same = grammar.alphabet().name(symbol) == characters.name(symbol);
    }
    if (!same) {
      throw InputError("the symbols of a tree grammar cannot be renamed");
    }
    return grammar;
  }

  static Json describe(const TreeGrammar& grammar) {
    return McfgCodec::describe(grammar.preorder());
  }
};

}  // namespace langspan::io
