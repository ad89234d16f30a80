#pragma once

#include <langspan/baselines/pcfg.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/sampling/detail/varied_strings.hpp>
#include <langspan/grammar/sampling/generate.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan {

LANGSPAN_INLINE void generate(const Model& model, std::size_t count, const GenerateOptions& options,
                              const std::function<void(std::string_view)>& visit) {
  if (const auto* lexed = model.as<LexedGrammar>()) {
    lexed->generate(count, options, visit);
    return;
  }
  const auto* trees = model.as<TreeGrammar>();
  const Mcfg* grammar = trees != nullptr ? &trees->preorder() : grammar_in(model);
  if (grammar == nullptr) {
    throw InputError("only a grammar can generate strings");
  }
  const auto spell = [&](WordView word) {
    visit(trees != nullptr ? trees->tree_of(word).brackets() : grammar->alphabet().spell(word));
  };
  if (grammar->weighted()) {
    grammar->generate(count, options, spell);
    return;
  }
  detail::VariedStrings strings(grammar->rules(), options.seed);
  const std::size_t longest = options.longest.value_or(strings.shortest_length() + 100);
  for (std::size_t i = 0; i < count; ++i) {
    spell(strings.next(0, std::min(longest, derivation_limit.most), longest));
  }
}

}  // namespace langspan
