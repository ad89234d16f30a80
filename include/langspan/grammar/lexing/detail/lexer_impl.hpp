#pragma once

#include <langspan/core/config.hpp>
#include <langspan/grammar/lexing/lexer.hpp>

namespace langspan {

LANGSPAN_INLINE Lexer::Lexer(std::vector<TokenKind> kinds, Layout layout)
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

LANGSPAN_INLINE std::pair<Symbol, std::size_t> Lexer::first_token(std::string_view text) const {
  std::pair<Symbol, std::size_t> best{no_symbol, 0};
  for (const Symbol id : starting_with_[first_letter(text)]) {
    const TokenKind& kind = kinds_[id];
    const std::size_t length =
        kind.is_class() ? kind.automaton.match(text).length : literal_length(kind, text);
    best = length > best.second ? std::pair(id, length) : best;
  }
  return best;
}

LANGSPAN_INLINE Lexer::Tokenized Lexer::split(std::string_view text) const {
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

LANGSPAN_INLINE std::size_t Lexer::literal_length(const TokenKind& kind, std::string_view text) {
  const std::string_view start = text.substr(0, kind.name.size());
  const bool same = kind.ignores_case ? std::ranges::equal(start, kind.name, {}, detail::to_lower,
                                                           detail::to_lower)
                                      : start == kind.name;
  return same ? start.size() : 0;
}

LANGSPAN_INLINE bool Lexer::add_token(Tokenized& out, Symbol id, std::size_t at,
                                      std::size_t length) const {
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

}  // namespace langspan
