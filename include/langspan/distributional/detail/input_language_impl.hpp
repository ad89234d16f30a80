#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/lexing/lexer_learner.hpp>
#include <langspan/distributional/detail/patterns/pattern_search.hpp>
#include <langspan/distributional/detail/patterns/table_rules.hpp>
#include <langspan/distributional/input_language.hpp>
#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

/// One run: the lexer first, and then the search for a grammar of its tokens.
class InputLanguageLearner {
 public:
  InputLanguageLearner(std::vector<std::string> examples, Oracle oracle, OracleOptions options)
      : texts_(std::move(examples)),
        teacher_(
            std::move(oracle), [this](WordView tokens) { return spell(tokens); },
            std::move(options)),
        lexer_(lexing::character_lexer(texts_)) {
    std::ranges::sort(texts_, {}, [](const std::string& text) {
      return std::pair(text.size(), std::string_view(text));
    });
    texts_.erase(std::ranges::unique(texts_).begin(), texts_.end());
  }
  InputLanguageLearner(const InputLanguageLearner&) = delete;
  InputLanguageLearner& operator=(const InputLanguageLearner&) = delete;

  LexedGrammar learn(const Alphabet& symbols) {
    std::size_t bytes = 0;
    for (const std::string& text : texts_) {
      bytes += text.size();
    }
    const std::size_t usual_length = bytes / std::max<std::size_t>(texts_.size(), 1);
    Caveats caveats{.unfinished = teacher_.unless_stopped([&] {
      confirm_examples();
      lexing::LexerLearner learner(teacher_, lexed_examples());
      Lexer lexer = learner.learn();
      texts_.insert(texts_.end(), learner.found().begin(), learner.found().end());
      use_lexer(std::move(lexer));
      settled_ = search_->learn();
    })};
    if (!search_) {
      use_lexer(lexer_);
    }
    if (caveats.unfinished.empty() && !settled_) {
      caveats.unfinished = "errors kept turning up, so some generated strings will be wrong";
    }
    return {symbols, lexer_, Cfg(rules(), std::move(caveats)), {usual_length}};
  }

 private:
  /// Tokens that would be read as others, such as two names with nothing between, have no text.
  [[nodiscard]] std::optional<std::string> spell(WordView tokens) const {
    std::string text;
    speller_->spell(tokens, text);
    const Lexer::Tokenized split = lexer_.split(text);
    return !split.failure && std::ranges::equal(split.tokens, tokens)
               ? std::optional(std::move(text))
               : std::nullopt;
  }

  /// The lexer costs a few queries an example, so of very many it gets an even sample.
  [[nodiscard]] std::vector<std::string> lexed_examples() const {
    constexpr std::size_t most = 300;
    const std::size_t count = std::min(texts_.size(), most);
    std::vector<std::string> chosen;
    CharacterSet shown;
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      const CharacterSet letters = characters_of(texts_[i]);
      if (i * count / texts_.size() != (i + 1) * count / texts_.size() ||
          (letters & ~shown).any()) {
        chosen.push_back(texts_[i]);
        shown |= letters;
      }
    }
    return chosen;
  }

  void confirm_examples() {
    const std::vector<std::string> chosen = lexed_examples();
    for (std::size_t i = 0; const bool member : teacher_.ask_each(chosen)) {
      if (!member) {
        throw OracleError("the oracle rejects the training example " + quote(chosen[i]));
      }
      ++i;
    }
  }

  /// Whatever the lexer cannot read in an example becomes a token, or may stand apart after all.
  void use_lexer(Lexer lexer) {
    for (const std::string& text : texts_) {
      while (const auto failure = lexer.split(text).failure) {
        std::vector<TokenKind> kinds = lexer.kinds();
        Layout layout = lexer.layout();
        const std::string_view rest = std::string_view(text).substr(*failure);
        if (lexer.first_token(rest).second > 0) {
          const Symbol before = lexer.split(text).tokens.back();
          std::erase_if(layout.inseparable,
                        [&](const TokenPair& pair) { return pair.first == before; });
        } else {
          const auto word = static_cast<std::size_t>(
              std::ranges::find_if_not(rest, lexing::in_word) - rest.begin());
          kinds.push_back({.name = std::string(rest.substr(0, std::max<std::size_t>(word, 1)))});
        }
        lexer = Lexer(std::move(kinds), std::move(layout));
      }
    }
    lexer_ = std::move(lexer);
    speller_ = std::make_unique<Speller>(lexer_, lexing::LexerLearner::spellings, Random(0));
    for (const std::string& text : texts_) {
      examples_.push_back(lexer_.split(text).tokens);
    }
    sort_by_length(examples_);
    search_ = std::make_unique<patterns::PatternSearch>(teacher_, hints(), examples_);
  }

  /// Brackets count as such if they match in nearly every example.
  [[nodiscard]] std::vector<patterns::TokenHint> hints() const {
    const std::vector<TokenKind>& kinds = lexer_.kinds();
    std::vector<patterns::TokenHint> found(kinds.size());
    for (const Word& example : examples_) {
      for (const Symbol token : example) {
        found[token].is_phrase = kinds[token].is_class();
        found[token].is_sign = std::ranges::none_of(kinds[token].name, is_letter);
        found[token].stands_for = kinds[token].is_literal() ? kinds[token].of_class : no_symbol;
      }
    }
    for (const std::string_view pair : {"()", "[]", "{}"}) {
      const auto number = [&](std::size_t side) {
        return static_cast<Symbol>(
            std::ranges::find(kinds, pair.substr(side, 1), &TokenKind::name) - kinds.begin());
      };
      const Symbol open = number(0);
      const Symbol close = number(1);
      const auto is_uneven = [&](const Word& example) {
        return std::ranges::count(example, open) != std::ranges::count(example, close);
      };
      if (std::max(open, close) < kinds.size() && std::ranges::none_of(examples_, is_uneven)) {
        found[open].nesting = 1;
        found[close].nesting = -1;
      }
    }
    return found;
  }

  /// Examples that the table does not derive, as when it was stopped early, are listed as they are.
  Rules rules() {
    Alphabet tokens(Tokens::words);
    for (const TokenKind& kind : lexer_.kinds()) {
      tokens.intern(kind.name);
    }
    std::vector<Word> missed = search_->count_uses();
    Rules grammar = patterns::TableRules(search_->table(), tokens).rules();
    admit_unreserved_keywords(grammar);
    const bool generates = Shortest(grammar, true).length[grammar.start] != Shortest::never;
    missed = generates ? missed : examples_;
    if (!missed.empty()) {
      const Nonterminal learned = std::exchange(grammar.start, grammar.add_nonterminal());
      grammar.rules.push_back(Rule{.head = grammar.start}.add_child(learned));
    }
    for (const Word& example : missed) {
      grammar.rules.emplace_back(rule_of(grammar.start, example)).probability = generates ? 0 : 1;
    }
    normalize_probabilities(grammar);
    return grammar;
  }

  /// Where a token of a class may stand, so may a keyword that is not reserved. It is not
  /// generated.
  void admit_unreserved_keywords(Rules& grammar) const {
    const std::vector<TokenKind>& kinds = lexer_.kinds();
    std::vector<Nonterminal> wider(kinds.size(), patterns::none);
    std::vector<Rule> added;
    for (Symbol token = 0; token < kinds.size(); ++token) {
      const Symbol owner = kinds[token].of_class;
      if (!kinds[token].is_literal() || owner == no_symbol) {
        continue;
      }
      if (wider[owner] == patterns::none) {
        wider[owner] = grammar.add_nonterminal(1, "Any_" + patterns::name_of(kinds[owner].name));
        added.push_back(Rule{.head = wider[owner]}.add_terminal(owner));
      }
      added.push_back(Rule{.head = wider[owner], .probability = 0}.add_terminal(token));
    }
    for (Rule& rule : grammar.rules) {
      Rule widened{.head = rule.head, .probability = rule.probability};
      for (const Item item : rule.body) {
        if (item.is_terminal() && wider[item.symbol()] == patterns::none) {
          widened.add_terminal(item.symbol());
        } else {
          widened.add_child(item.is_terminal() ? wider[item.symbol()]
                                               : rule.children[item.child()]);
        }
      }
      rule = std::move(widened);
    }
    grammar.rules.insert(grammar.rules.end(), added.begin(), added.end());
  }

  std::vector<std::string> texts_;
  Teacher teacher_;
  Lexer lexer_;
  std::unique_ptr<Speller> speller_;
  std::vector<Word> examples_;
  std::unique_ptr<patterns::PatternSearch> search_;
  bool settled_ = false;
};

LANGSPAN_INLINE LexedGrammar learn_lexed_grammar(const Sample& examples, Oracle oracle,
                                                 OracleOptions options) {
  return InputLanguageLearner(spell_each(examples.strings, examples.alphabet), std::move(oracle),
                              std::move(options))
      .learn(examples.alphabet);
}

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE bool needs_lexer(const Sample& examples) {
  const bool words = examples.alphabet.tokens() == Tokens::words;
  const std::size_t few_symbols = words ? 40 : 20;
  constexpr std::size_t short_example = 100;
  std::size_t longest = 0;
  for (const WordView example : examples.strings) {
    longest = std::max(longest, example.size());
  }
  // The letters of a formal language are no names, however long its strings are.
  return examples.alphabet.size() > few_symbols ||
         (longest > short_example && examples.alphabet.size() > few_symbols / 2);
}

}  // namespace langspan
