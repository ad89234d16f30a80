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

  Lexer(std::vector<TokenKind> kinds, Layout layout)
      : kinds_(std::move(kinds)), layout_(std::move(layout)) {
    for (Symbol id = 0; id < kinds_.size(); ++id) {
      const TokenKind& kind = kinds_[id];
      if (kind.is_tied()) {
        tied_.push_back(id);
      } else if (kind.is_literal() && !kind.name.empty()) {
        starting_with_[first_letter(kind.name)].push_back(id);
      }
    }
    for (Symbol id = 0; id < kinds_.size(); ++id) {
      for (std::size_t letter = 0; kinds_[id].is_class() && letter <= beyond_ascii; ++letter) {
        if (kinds_[id].automaton.states[0].next[letter] != TokenAutomaton::dead) {
          Word& ids = starting_with_[first_letter(TokenAutomaton::text_of(letter))];
          ids.insert(ids.end(), ids.empty() || ids.back() != id ? 1 : 0, id);
        }
      }
    }
  }

  [[nodiscard]] const std::vector<TokenKind>& kinds() const { return kinds_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// The kind and the length of the token that starts the text, which is not empty. The length is 0
  /// if there is none.
  [[nodiscard]] std::pair<Symbol, std::size_t> first_token(std::string_view text) const {
    std::pair<Symbol, std::size_t> best{no_symbol, 0};
    for (const Symbol id : starting_with_[first_letter(text)]) {
      const TokenKind& kind = kinds_[id];
      const std::size_t length =
          kind.is_class() ? kind.automaton.match(text).length : literal_length(kind, text);
      best = length > best.second ? std::pair(id, length) : best;
    }
    return best;
  }

  [[nodiscard]] Tokenized split(std::string_view text) const {
    Tokenized out;
    for (std::size_t at = 0; at < text.size();) {
      if (layout_.blanks.find(text[at]) != std::string::npos) {
        ++at;
        continue;
      }
      const auto [id, length] = first_token(text.substr(at));
      if (length == 0 || (!kinds_[id].skipped && !add_token(out, id, at, length))) {
        out.failure = at;
        break;
      }
      at += length;
    }
    return out;
  }

 private:
  static std::size_t first_letter(std::string_view text) {
    return TokenAutomaton::letter_of(static_cast<unsigned char>(detail::to_lower(text[0])));
  }

  static std::size_t literal_length(const TokenKind& kind, std::string_view text) {
    const std::string_view start = text.substr(0, kind.name.size());
    const bool same = kind.ignores_case ? std::ranges::equal(start, kind.name, {}, detail::to_lower,
                                                             detail::to_lower)
                                        : start == kind.name;
    return same ? start.size() : 0;
  }

  /// Returns false if it may not stand apart from the token before.
  bool add_token(Tokenized& out, Symbol id, std::size_t at, std::size_t length) const {
    if (!out.tokens.empty()) {
      const Symbol before = out.tokens.back();
      for (const Symbol tied : tied_) {
        const TokenKind& kind = kinds_[tied];
        if ((id == kind.of_class || kinds_[id].of_class == kind.of_class) &&
            std::ranges::count(kind.tied_after, before) > 0) {
          id = tied;
        }
      }
      if (out.spans.back().second != at && layout_.inseparable.contains({before, id})) {
        return false;
      }
    }
    out.tokens.push_back(id);
    out.spans.emplace_back(at, at + length);
    return true;
  }

  std::vector<TokenKind> kinds_;
  Layout layout_;
  std::array<Word, beyond_ascii + 1> starting_with_{};
  Word tied_;
};

}  // namespace langspan
