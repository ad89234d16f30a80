#pragma once

// Cuts text into tokens, by the longest match.

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan {

/// A keyword or a sign, which is spelled as its name; or a class of tokens; or a class's tokens in
/// places where they must be spelled alike, as the names in an opening and a closing tag must.
struct TokenKind {
  std::string name{};
  /// Of a class.
  TokenAutomaton automaton{};
  /// If there are any, the class is not exact, and only these are generated.
  std::vector<std::string> spellings{};
  /// Of a class that may stand between any two tokens, like comments.
  bool skipped = false;
  bool ignores_case = false;
  /// The class that a keyword may also be read as, or whose tokens are tied.
  Symbol of_class = no_symbol;
  /// The tokens after which those of `of_class` are tied.
  Word tied_after{};

  [[nodiscard]] bool is_class() const { return !automaton.states.empty(); }
  [[nodiscard]] bool is_tied() const { return !tied_after.empty(); }
  [[nodiscard]] bool is_literal() const { return !is_class() && !is_tied(); }
};

using TokenPair = std::pair<Symbol, Symbol>;

/// Where whitespace stands.
struct Layout {
  /// The characters that are skipped between tokens. Without any, whitespace is tokens.
  std::string blanks{};
  /// What is known to be right between two tokens, apart from a space.
  std::vector<std::string> separators{};
  /// The neighbours that are generated with nothing between them,
  std::set<TokenPair> joined{};
  /// and those among them that are rejected if anything is.
  std::set<TokenPair> inseparable{};
};

/// A token's number is that of its kind. Among matches of one length, a literal comes first, and
/// then the earliest class.
class Lexer {
 public:
  struct Tokenized {
    Word tokens;
    /// The bytes of each token.
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    /// The byte at which no token starts, or at which one is cut off from its neighbour.
    std::optional<std::size_t> failure;
  };

  Lexer(std::vector<TokenKind> kinds, Layout layout);

  [[nodiscard]] const std::vector<TokenKind>& kinds() const { return kinds_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// The kind and the length of the token that starts the text, which is not empty. The length is 0
  /// if there is none.
  [[nodiscard]] std::pair<Symbol, std::size_t> first_token(std::string_view text) const;

  [[nodiscard]] Tokenized split(std::string_view text) const;

 private:
  static std::size_t first_letter(std::string_view text) {
    return TokenAutomaton::letter_of(static_cast<unsigned char>(detail::to_lower(text[0])));
  }

  static std::size_t literal_length(const TokenKind& kind, std::string_view text);

  /// Returns false if it may not stand apart from the token before.
  bool add_token(Tokenized& out, Symbol id, std::size_t at, std::size_t length) const;

  std::vector<TokenKind> kinds_;
  Layout layout_;
  std::array<Word, beyond_ascii + 1> starting_with_{};
  Word tied_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/lexing/detail/lexer_impl.hpp>
#endif
