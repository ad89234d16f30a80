#pragma once

#include <ostream>
#include <set>
#include <string>
#include <string_view>

#include <langspan/core/config.hpp>
#include <langspan/grammar/notation/detail/productions.hpp>
#include <langspan/grammar/notation/export.hpp>

namespace langspan {
namespace detail {

/// A Lark name in one letter case that is not yet taken, as close to `wanted` as may be.
inline std::string lark_name(std::string_view wanted, bool upper, Interner<char>& taken) {
  const char first = upper ? 'A' : 'a';
  std::string stem;
  for (const char byte : wanted) {
    if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z')) {
      stem += static_cast<char>(first + (byte >= 'a' ? byte - 'a' : byte - 'A'));
    } else if (!stem.empty() && ((byte >= '0' && byte <= '9') || byte == '_')) {
      stem += byte;
    }
  }
  stem += stem.empty() ? std::string(1, static_cast<char>(first + 23)) : "";
  std::string name = stem;
  for (const std::size_t count = taken.size(); taken.intern(name) != count;) {
    name += '_';
    name += std::to_string(count);
  }
  return name;
}

inline std::string lark_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    // Lark rewrites \" and ' before it reads the other escapes, so quotes go by number.
    if (byte == '"' || byte == '\'') {
      literal += byte == '"' ? "\\x22" : "\\x27";
    } else {
      const std::string quoted = quote({&byte, 1});
      literal.append(quoted, 1, quoted.size() - 2);
    }
  }
  return literal + '"';
}

/// What the readers of text take for whitespace, inside a class of characters.
inline constexpr std::string_view lark_spaces =
    R"( \t-\r\xa0\u1680\u2000-\u200a\u202f\u205f\u3000)";

inline std::string lark_word(std::string_view name) {
  if (name.empty() || name.find_first_of(" \t\n\v\f\r") != std::string_view::npos) {
    return R"(/[^\s\S]/  // no line of words has the symbol )" + quote(name);
  }
  // Without the lookahead, "ab" would pass for the two words "a b".
  return lark_literal(name) + " /(?![^" + std::string(lark_spaces) + "])/";
}

/// Graphviz refuses a label of 16 kB or a very wide one, so the text is wrapped and cut short.
inline std::string dot_label(std::string_view text) {
  constexpr std::size_t width = 80;
  constexpr std::size_t most_lines = 10;
  std::string label = "\"";
  std::size_t characters = 0;
  for (const char byte : text) {
    const bool continues = (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
    if (!continues && characters == width * most_lines) {
      return label + "…\"";
    }
    label += !continues && characters > 0 && characters % width == 0 ? "\\n" : "";
    characters += continues ? 0 : 1;
    label += byte == '"' || byte == '\\' ? "\\" : "";
    label += byte;
    label += byte == '&' ? "amp;" : "";
  }
  return label + '"';
}

}  // namespace detail

LANGSPAN_INLINE void write_bnf(std::ostream& out, const Mcfg& grammar) {
  detail::require_context_free(grammar, "bnf");
  detail::Spelling spelling{.arrow = " ::=", .empty = " \"\""};
  for (const auto& nonterminal : grammar.rules().nonterminals) {
    spelling.nonterminals.push_back(std::string("<").append(nonterminal.name).append(">"));
  }
  for (Symbol symbol = 0; symbol < grammar.alphabet().size(); ++symbol) {
    spelling.terminals.push_back(quote(grammar.alphabet().name(symbol)));
  }
  grammar.print_caveats(out, "; ");
  detail::write_productions(out, grammar.rules(), spelling);
}

LANGSPAN_INLINE void write_lark(std::ostream& out, const Mcfg& grammar,
                                const LarkOptions& options) {
  detail::require_context_free(grammar, "lark");
  const Rules& rules = grammar.rules();
  const bool words = rules.alphabet.tokens() == Tokens::words;
  detail::Spelling spelling{.arrow = ":"};
  Interner<char> taken;
  taken.intern(std::string_view("start"));
  for (Nonterminal one = 0; one < rules.nonterminals.size(); ++one) {
    spelling.nonterminals.push_back(
        one == rules.start ? "start" : detail::lark_name(rules.name(one), false, taken));
  }
  std::string definitions;
  for (Symbol symbol = 0; symbol < rules.alphabet.size(); ++symbol) {
    const std::string_view name = rules.alphabet.name(symbol);
    const std::string literal = detail::lark_literal(name);
    spelling.terminals.push_back(words ? detail::lark_name(name, true, taken) : literal);
    if (words) {
      definitions.append(spelling.terminals.back())
          .append(": ")
          .append(detail::lark_word(name))
          .append("\n");
    }
  }
  grammar.print_caveats(out, "// ");
  detail::write_productions(out, rules, spelling);
  if (words) {
    out << '\n' << definitions << "\n%ignore /[" << detail::lark_spaces << "]+/\n";
  } else if (options.trim) {
    out << "\n%ignore /\\A[" << detail::lark_spaces << "]+|[" << detail::lark_spaces << "]+\\Z/\n";
  }
}

LANGSPAN_INLINE void write_dot(std::ostream& out, const Mcfg& grammar) {
  const Rules& rules = grammar.rules();
  const detail::Printer printer(rules);
  grammar.print_caveats(out, "// ");
  out << "digraph grammar {\n  rankdir=LR;\n";
  for (Nonterminal one = 0; one < rules.nonterminals.size(); ++one) {
    out << "  n" << one << " [label=" << detail::dot_label(rules.name(one))
        << (one == rules.start ? ", peripheries=2" : "") << "];\n";
  }
  for (std::size_t index = 0; const Rule& rule : rules.rules) {
    out << "  r" << index << " [shape=box, label=" << detail::dot_label(printer.line(rule))
        << "];\n  n" << rule.head << " -> r" << index << ";\n";
    for (const Nonterminal child : std::set(rule.children.begin(), rule.children.end())) {
      out << "  r" << index << " -> n" << child << " [style=dashed];\n";
    }
    ++index;
  }
  out << "}\n";
}

}  // namespace langspan
