#pragma once

// Changes to a counted grammar that need no parsing, since each one maps derivations to
// derivations.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/counted_grammar.hpp>
#include <langspan/grammar/types/detail/sentential_form.hpp>

namespace langspan::detail::mdl {

/// A stretch of a rule's body.
struct BodyPiece {
  RuleId rule;
  std::size_t at;
  std::size_t size;
};
/// Pieces of different rules that have the same head and the same symbols around them.
using SharedContext = std::vector<BodyPiece>;

/// Writes `to` for `from` in every body.
inline void replace_uses(CountedGrammar& grammar, Code from, Code to) {
  for (const RuleId rule : grammar.users_of(from)) {
    Form body = grammar.copy_of_body(rule);
    std::ranges::replace(body, from, to);
    grammar.add(grammar.head(rule), body, grammar.remove(rule));
  }
}

/// Makes the pieces rules of `phrase`, and puts that in their place.
inline void fold(CountedGrammar& grammar, const SharedContext& context, Code phrase) {
  for (const BodyPiece& piece : context) {
    if (grammar.count(piece.rule) > 0) {
      const Form body = grammar.copy_of_body(piece.rule);
      const double uses = grammar.remove(piece.rule);
      grammar.add(grammar.head(piece.rule),
                  splice(body, piece.at, piece.at + piece.size, std::array{phrase}), uses);
      grammar.add(phrase, FormView(body).subspan(piece.at, piece.size), uses);
    }
  }
}

/// Folds the first context, and then each other one that agrees with it.
inline void fold_alike(CountedGrammar& grammar, const std::vector<SharedContext>& contexts,
                       Code phrase) {
  fold(grammar, contexts[0], phrase);
  for (const SharedContext& context : std::span(contexts).subspan(1)) {
    grammar.improve([&] { fold(grammar, context, phrase); });
  }
}

inline void merge(CountedGrammar& grammar, Code kept, Code gone) {
  if (grammar.total(kept) == 0 || grammar.total(gone) == 0) {
    return;
  }
  replace_uses(grammar, gone, kept);
  for (const RuleId rule : grammar.rules_of(gone)) {
    grammar.add(kept, grammar.copy_of_body(rule), grammar.remove(rule));
  }
}

/// Replaces a phrase by its rules, if it has one rule or one use.
inline void write_out(CountedGrammar& grammar, Code phrase) {
  const std::vector<RuleId> rules = grammar.rules_of(phrase);
  const double total = grammar.total(phrase);
  const auto uses_in = [&](RuleId rule) { return std::ranges::count(grammar.body(rule), phrase); };
  std::vector<RuleId> users = grammar.users_of(phrase);
  if (std::ranges::any_of(rules, uses_in) ||
      (rules.size() != 1 && (users.size() != 1 || uses_in(users[0]) != 1))) {
    return;
  }
  for (; !users.empty(); users = grammar.users_of(phrase)) {
    const Form body = grammar.copy_of_body(users[0]);
    const auto at = static_cast<std::size_t>(std::ranges::find(body, phrase) - body.begin());
    const double uses = grammar.remove(users[0]);
    for (const RuleId rule : rules) {
      grammar.add(grammar.head(users[0]), splice(body, at, at + 1, grammar.body(rule)),
                  uses * grammar.count(rule) / total);
    }
  }
  for (const RuleId rule : rules) {
    grammar.remove(rule);
  }
}

}  // namespace langspan::detail::mdl
