#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/check.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan::io {

namespace detail {

/// Derives strings with a model of any kind that is or holds a grammar, to which it refers.
class Deriver {
 public:
  explicit Deriver(const Model& model)
      : model_(&model),
        trees_(model.as<TreeGrammar>()),
        lexed_(model.as<LexedGrammar>()),
        strings_(grammar_in(model)) {
    if (trees_ == nullptr && lexed_ == nullptr && strings_ == nullptr) {
      throw InputError("only a grammar has derivations");
    }
  }

  /// Empty if the model rejects the text.
  std::optional<Derivation> operator()(const Text& text) const {
    if (trees_ != nullptr) {
      return trees_->derivation_of(text);
    }
    if (lexed_ != nullptr) {
      return lexed_->parse(text.alphabet().spell(text));
    }
    std::optional<Derivation> tree = strings_->derivation_of(text);
    if (tree && model_->as<Pcfg>() != nullptr && !model_->contains(text)) {
      tree.reset();  // under the threshold
    }
    return tree;
  }

 private:
  const Model* model_;
  const TreeGrammar* trees_;
  const LexedGrammar* lexed_;
  const Mcfg* strings_;
};

}  // namespace detail

/// The rows of `write_verdicts`, with a derivation tree after each accepted string. The model is a
/// grammar of strings or of trees.
template <Examples Strings>
void write_derivations(const Model& grammar, Strings&& strings,
                       const std::function<void(std::string_view rows)>& write) {
  const detail::Deriver derive(grammar);
  as_source(strings).scan_as(grammar.alphabet(), [&](const Chunk& chunk, const WaitForTurn& turn) {
    std::string rows;
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      const Text text(chunk.strings[i], chunk.alphabet);
      std::optional<Derivation> tree;
      std::string cell;
      try {
        tree = derive(text);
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
