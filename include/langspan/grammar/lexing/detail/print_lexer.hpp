#pragma once

#include <ostream>
#include <string>

#include <langspan/core/quote.hpp>
#include <langspan/grammar/lexing/detail/regular_expression.hpp>
#include <langspan/grammar/lexing/lexer.hpp>

namespace langspan::detail {

/// One line for each kind of token that its name does not say all about.
inline void print_lexer(std::ostream& out, const Lexer& lexer, std::string_view prefix) {
  const std::vector<TokenKind>& kinds = lexer.kinds();
  std::string any_case;
  for (const TokenKind& kind : kinds) {
    if (kind.is_class()) {
      out << prefix << kind.name << " = /"
          << RegexWriter(kind.automaton, RegexSyntax::python).write() << '/'
          << (kind.skipped ? ", skipped\n" : "\n");
    } else if (kind.is_tied()) {
      out << prefix << kind.name << " = " << kinds[kind.of_class].name << ", spelled alike, after";
      for (const Symbol before : kind.tied_after) {
        out << ' ' << display_name(kinds[before].name);
      }
      out << '\n';
    }
    any_case += kind.ignores_case ? ' ' + display_name(kind.name) : "";
  }
  if (!any_case.empty()) {
    out << prefix << "in any case:" << any_case << '\n';
  }
  if (!lexer.layout().blanks.empty()) {
    out << prefix << "skipped: " << quote(lexer.layout().blanks) << '\n';
  }
  for (const auto& [left, right] : lexer.layout().inseparable) {
    out << prefix << "no space between " << display_name(kinds[left].name) << " and "
        << display_name(kinds[right].name) << '\n';
  }
}

}  // namespace langspan::detail
