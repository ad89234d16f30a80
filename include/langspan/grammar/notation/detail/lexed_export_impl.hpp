#pragma once

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/grammar/lexing/detail/print_lexer.hpp>
#include <langspan/grammar/notation/detail/antlr.hpp>
#include <langspan/grammar/notation/detail/productions.hpp>
#include <langspan/grammar/notation/lexed_export.hpp>

namespace langspan {
namespace detail {

/// Regular expressions that match a token only where the lexer would take it.
class LookaheadPatterns {
 public:
  explicit LookaheadPatterns(const Lexer& lexer) : kinds_(&lexer.kinds()) {}

  [[nodiscard]] std::string of(Symbol id) const {
    const TokenKind& kind = (*kinds_)[id];
    return kind.is_tied()    ? of_class(kind.of_class)
           : kind.is_class() ? of_class(id)
                             : of_literal(kind);
  }

 private:
  static std::string text(std::string_view literal, bool any_case) {
    std::string pattern;
    for (const char c : literal) {
      const auto byte = static_cast<unsigned char>(c);
      pattern += byte >= beyond_ascii       ? std::string{c}
                 : any_case && is_letter(c) ? std::string{'[', to_lower(c), to_upper(c), ']'}
                                            : regex_letter(byte, RegexSyntax::lark, false);
    }
    return pattern;
  }

  static std::string not_before(const CharacterSet& letters) {
    return letters.none() ? "" : "(?!" + regex_set(letters, RegexSyntax::lark) + ')';
  }

  /// A literal is not the start of a longer token.
  [[nodiscard]] std::string of_literal(const TokenKind& kind) const {
    std::string pattern = text(kind.name, kind.ignores_case);
    CharacterSet longer;
    for (const TokenKind& other : *kinds_) {
      if (other.is_literal() && other.name.size() > kind.name.size() &&
          other.name.starts_with(kind.name)) {
        pattern += "(?!" + text(other.name.substr(kind.name.size()), other.ignores_case) + ')';
      }
      for (std::size_t letter = 0; other.is_class() && letter <= beyond_ascii; ++letter) {
        longer[letter] =
            longer[letter] || other.automaton.accepts(kind.name + TokenAutomaton::text_of(letter));
      }
    }
    return pattern + not_before(longer);
  }

  /// A token of a class is no keyword. Classes that overlap are not told apart.
  [[nodiscard]] std::string of_class(Symbol id) const {
    const TokenAutomaton& automaton = (*kinds_)[id].automaton;
    std::string pattern;
    for (const TokenKind& other : *kinds_) {
      if (other.is_literal() && automaton.accepts(other.name)) {
        pattern += "(?!" + of_literal(other) + ')';
      }
    }
    return pattern + '(' + RegexWriter(automaton, RegexSyntax::lark).write() + ')';
  }

  const std::vector<TokenKind>* kinds_;
};

}  // namespace detail

LANGSPAN_INLINE void write_antlr(std::ostream& out, const LexedGrammar& grammar) {
  detail::AntlrWriter writer(grammar.syntax().rules(), grammar.lexer(), ".");
  grammar.syntax().print_caveats(out, "// ");
  writer.write(out);
}

LANGSPAN_INLINE void write_antlr(std::ostream& out, const Mcfg& grammar) {
  detail::require_context_free(grammar, "antlr");
  std::vector<TokenKind> kinds;
  kinds.reserve(grammar.alphabet().size());
  for (Symbol symbol = 0; symbol < grammar.alphabet().size(); ++symbol) {
    kinds.push_back({.name = std::string(grammar.alphabet().name(symbol))});
  }
  const bool words = grammar.alphabet().tokens() == Tokens::words;
  const Lexer lexer(std::move(kinds), {.blanks = words ? " \t\r\n" : ""});
  detail::AntlrWriter writer(grammar.rules(), lexer, words ? R"(~[ \t\r\n]+)" : ".");
  grammar.print_caveats(out, "// ");
  writer.write(out);
}

LANGSPAN_INLINE void write_lark(std::ostream& out, const LexedGrammar& grammar) {
  const Rules& rules = grammar.syntax().rules();
  const detail::LookaheadPatterns patterns(grammar.lexer());
  detail::Spelling spelling{.arrow = ":"};
  std::set<std::string> taken{"start"};
  const auto identifier = [&](std::string name, char (*fold)(char)) {
    name.insert(0, detail::is_letter(name[0]) ? "" : "t");
    std::ranges::transform(name, name.begin(), fold);
    return detail::unique_identifier(name, taken);
  };
  for (Nonterminal one = 0; one < rules.nonterminals.size(); ++one) {
    spelling.nonterminals.push_back(
        one == rules.start ? "start" : identifier(rules.name(one), detail::to_lower));
  }
  std::ostringstream definitions;
  for (Symbol id = 0; const TokenKind& kind : grammar.lexer().kinds()) {
    spelling.terminals.push_back(identifier(kind.name, detail::to_upper));
    definitions << spelling.terminals.back() << ": /" << patterns.of(id++) << "/\n";
    definitions << (kind.skipped ? "%ignore " + spelling.terminals.back() + '\n' : "");
  }
  if (const std::string& blanks = grammar.lexer().layout().blanks; !blanks.empty()) {
    definitions << "%ignore /"
                << detail::regex_set(characters_of(blanks), detail::RegexSyntax::lark) << "+/\n";
  }
  grammar.syntax().print_caveats(out, "// ");
  detail::write_productions(out, rules, spelling);
  out << '\n' << definitions.str();
}

LANGSPAN_INLINE void write_bnf(std::ostream& out, const LexedGrammar& grammar) {
  write_bnf(out, grammar.syntax());
  detail::print_lexer(out, grammar.lexer(), "; ");
}

}  // namespace langspan
