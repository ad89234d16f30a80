#pragma once

// Learns a lexer from examples and an oracle: first the delimited tokens, then where whitespace may
// stand, and then the words.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/reserved_words.hpp>
#include <langspan/distributional/detail/lexing/unseen_tokens.hpp>
#include <langspan/distributional/detail/lexing/vocabulary_learner.hpp>

namespace langspan::detail::lexing {

/// Each character of the examples is a token.
inline Lexer character_lexer(const std::vector<std::string>& examples) {
  Alphabet characters;
  for (const std::string& example : examples) {
    encode(example, characters);
  }
  std::vector<TokenKind> kinds;
  kinds.reserve(characters.size());
  for (Symbol id = 0; id < characters.size(); ++id) {
    kinds.push_back({.name = std::string(characters.name(id))});
  }
  return {std::move(kinds), {}};
}

class LexerLearner {
 public:
  /// How many ways to spell each class a learner uses.
  static constexpr std::size_t spellings = 500;

  /// The examples are members, shortest first.
  LexerLearner(Teacher& teacher, std::vector<std::string> examples)
      : teacher_(&teacher), examples_(std::move(examples)), given_(examples_.size()) {
    // Sites refer to the examples, so they are found again when there are more; the answers are
    // known.
    delimited_ = DelimiterSearch(teacher).run(examples_);
    std::vector<std::string> more = with_other_quotes(teacher, delimited_);
    if (Spacing spacing(teacher, delimited_, examples_); !spacing.find_blanks().empty()) {
      std::ranges::move(OperatorSearch(teacher, spacing.examples()).run(),
                        std::back_inserter(more));
    }
    std::ranges::move(more, std::back_inserter(examples_));
    delimited_ = DelimiterSearch(teacher).run(examples_);
  }

  /// Members with tokens that no example shows.
  [[nodiscard]] std::span<const std::string> found() const {
    return std::span(examples_).subspan(given_);
  }

  /// Where the amount of whitespace proves to matter, as indentation does, it is made tokens.
  Lexer learn() {
    Lexer lexer = learn_lexer(true);
    if (!lexer.layout().blanks.empty() && 2 * count_respellable(lexer) < examples_.size()) {
      Lexer literal = learn_lexer(false);
      if (count_respellable(literal) > count_respellable(lexer)) {
        return literal;
      }
    }
    return lexer;
  }

 private:
  Lexer learn_lexer(bool may_skip) {
    Spacing spacing(*teacher_, delimited_, examples_);
    Layout layout{.blanks = may_skip ? spacing.find_blanks() : ""};
    std::vector<Vocabulary::Class> classes;
    std::vector<std::string> separators{"\n", "\t"};
    for (const Delimited& token : delimited_) {
      const std::string comment = ' ' + token.open + " note " + token.close;
      const bool skipped = !layout.blanks.empty() &&
                           (token.close != "\n" || is_among('\n', layout.blanks)) &&
                           spacing.goes_anywhere(comment);
      classes.push_back(
          {{.name = name_of(token, skipped), .automaton = token.automaton, .skipped = skipped}});
      separators.insert(separators.end(), skipped ? 1 : 0, comment + ' ');
    }
    std::vector<CutExample> cut = spacing.examples();
    for (CutExample& example : cut) {
      std::erase_if(example.pieces, [&](const Piece& piece) {
        return piece.type == Piece::Type::delimited ? classes[piece.delimited].kind.skipped
                                                    : is_among(piece.text[0], layout.blanks);
      });
    }
    Vocabulary vocabulary(std::move(classes));
    VocabularyLearner(*teacher_, cut, vocabulary, !layout.blanks.empty()).run();
    ReservedWordSearch(*teacher_, cut, vocabulary).run();
    std::vector<TokenKind> kinds = list_kinds(vocabulary, cut);
    find_joined(Lexer(kinds, layout), cut, layout);
    find_separators(Lexer(kinds, layout), separators, layout);
    return {std::move(kinds), std::move(layout)};
  }

  static std::string name_of(const Delimited& token, bool skipped) {
    if (skipped || token.close == "\n") {
      return "COMMENT";
    }
    if (token.runs_on() || token.open != token.close) {
      return "TEXT";
    }
    return token.single ? "CHARACTER" : "STRING";
  }

  /// The classes, the literals, and then the tied classes.
  static std::vector<TokenKind> list_kinds(const Vocabulary& vocabulary,
                                           const std::vector<CutExample>& examples) {
    std::vector<TokenKind> kinds;
    for (const Vocabulary::Class& one : vocabulary.classes()) {
      kinds.push_back(one.kind);
    }
    std::set<std::string> names;
    for (const auto& [key, keyword] : vocabulary.keywords()) {
      names.insert(keyword.name);
      kinds.push_back(keyword);
    }
    for (const CutExample& example : examples) {
      for (const Piece& piece : example.pieces) {
        if ((piece.type == Piece::Type::sign || piece.type == Piece::Type::blank) &&
            names.emplace(piece.text).second) {
          kinds.push_back({.name = std::string(piece.text)});
        }
      }
    }
    const auto unique = [&](const std::string& stem) {
      std::string name = stem;
      for (std::size_t number = 2; !names.insert(name).second; ++number) {
        name = stem + std::to_string(number);
      }
      return name;
    };
    const Lexer untied(kinds, {});
    for (Symbol id = 0; id < vocabulary.classes().size(); ++id) {
      const auto& first = kinds[id].automaton.states[0].next;
      const bool number = std::any_of(&first['+'], &first['9'] + 1,
                                      [](std::uint8_t to) { return to != TokenAutomaton::dead; });
      kinds[id].name = unique(!kinds[id].name.empty() ? kinds[id].name
                              : number                ? "NUMBER"
                                                      : "NAME");
      TokenKind tied{.of_class = id};
      for (const std::string_view before : vocabulary.classes()[id].tied_after) {
        tied.tied_after.push_back(untied.first_token(before).first);
      }
      if (tied.is_tied()) {
        tied.name = unique("SAME_" + kinds[id].name);
        kinds.push_back(std::move(tied));
      }
    }
    return kinds;
  }

  /// The pairs of tokens that no space may separate in some example, or in any.
  static void find_joined(const Lexer& lexer, const std::vector<CutExample>& examples,
                          Layout& layout) {
    std::set<TokenPair> apart;
    for (const auto& [text, pieces] : examples) {
      const Lexer::Tokenized split = lexer.split(text);
      for (std::size_t i = 1; i < split.tokens.size(); ++i) {
        const auto piece =
            std::ranges::lower_bound(pieces, split.spans[i].first, {}, &Piece::begin);
        const bool glued =
            piece != pieces.end() && piece->begin == split.spans[i].first && piece->glued;
        (glued ? layout.joined : apart).emplace(split.tokens[i - 1], split.tokens[i]);
      }
    }
    // Two brackets that make one sign, like `[[`, may also be two.
    std::ranges::copy_if(
        layout.joined, std::inserter(layout.inseparable, layout.inseparable.end()),
        [&](const TokenPair& pair) { return !apart.contains(pair) && pair.first != pair.second; });
  }

  /// Keeps the candidates that may stand for every space between the tokens of several examples.
  void find_separators(const Lexer& lexer, const std::vector<std::string>& candidates,
                       Layout& layout) {
    constexpr std::size_t tries = 6;
    const Speller speller(lexer, spellings, Random(0));
    for (const std::string& separator : candidates) {
      std::vector<std::string> texts;
      for (std::size_t i = 0;
           i < tries && lexer.split(separator).tokens.empty() && !lexer.split(separator).failure;
           ++i) {
        std::string plain;
        speller.spell(lexer.split(examples_[(i + 1) * (examples_.size() - 1) / tries]).tokens,
                      plain);
        const auto spans = lexer.split(plain).spans;
        std::vector<Edit> edits;
        for (std::size_t at = 1; at < spans.size(); ++at) {
          if (spans[at - 1].second < spans[at].first) {
            edits.push_back({spans[at - 1].second, spans[at].first, separator});
          }
        }
        if (teacher_->ask(plain)) {
          texts.push_back(edited(plain, edits));
        }
      }
      if (!texts.empty() && std::ranges::count(teacher_->ask_each(texts), false) == 0) {
        layout.separators.push_back(separator);
      }
    }
  }

  /// How many examples stay members when they are cut into tokens and spelled again.
  std::size_t count_respellable(const Lexer& lexer) {
    const Speller speller(lexer, spellings, Random(0));
    std::vector<std::string> texts;
    for (const std::string& example : examples_) {
      if (const Lexer::Tokenized split = lexer.split(example); !split.failure) {
        speller.spell(split.tokens, texts.emplace_back());
      }
    }
    return static_cast<std::size_t>(std::ranges::count(teacher_->ask_each(texts), true));
  }

  Teacher* teacher_;
  std::vector<std::string> examples_;
  std::size_t given_;
  std::vector<Delimited> delimited_;
};

}  // namespace langspan::detail::lexing
