#pragma once

// Grammars in the notations of other tools.

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

namespace detail {

/// How a notation writes a context-free grammar.
struct Spelling {
  std::vector<std::string> nonterminals{};
  std::vector<std::string> terminals{};
  std::string_view arrow{};
  std::string_view empty{};
};

inline void require_context_free(const Mcfg& grammar, std::string_view format) {
  if (!grammar.rules().context_free()) {
    throw InputError(std::string(format) +
                     " holds only context-free grammars, and this one derives tuples; "
                     "use text, json or dot");
  }
}

inline void write_productions(std::ostream& out, const Rules& grammar, const Spelling& spelling) {
  const auto by_head = rules_by_head(grammar);
  for (const Nonterminal head : start_first(grammar)) {
    const std::string& name = spelling.nonterminals[head];
    out << name << spelling.arrow;
    if (by_head[head].empty()) {
      out << ' ' << name;  // derives nothing
    }
    for (const std::uint32_t& index : by_head[head]) {
      const Rule& rule = grammar.rules[index];
      out << (&index == by_head[head].data() ? "" : "\n    |");
      out << (rule.body.empty() ? spelling.empty : "");
      for (const Item item : rule.body) {
        out << ' '
            << (item.is_terminal() ? spelling.terminals[item.symbol()]
                                   : spelling.nonterminals[rule.children[item.child()]]);
      }
    }
    out << '\n';
  }
}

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

inline std::string dot_label(std::string_view text) {
  std::string label = "\"";
  for (const char byte : text) {
    label += byte == '"' || byte == '\\' ? "\\" : "";
    label += byte;
    label += byte == '&' ? "amp;" : "";
  }
  return label + '"';
}

}  // namespace detail

/// Backus–Naur form. Throws unless the grammar is context-free.
inline void write_bnf(std::ostream& out, const Mcfg& grammar) {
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

/// A grammar for the default (Earley) parser of the Python library Lark, which then gives the same
/// verdicts. Throws unless the grammar is context-free.
inline void write_lark(std::ostream& out, const Mcfg& grammar) {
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
      // Without the lookahead, "ab" would pass for the two words "a b".
      definitions.append(spelling.terminals.back()).append(": ").append(literal);
      definitions += " /(?![^ \\t])/\n";
    }
  }
  grammar.print_caveats(out, "// ");
  detail::write_productions(out, rules, spelling);
  if (words) {
    out << '\n' << definitions << "\n%ignore /[ \\t]+/\n";
  }
}

/// A Graphviz graph: each nonterminal points to its rules, and each rule to its children.
inline void write_dot(std::ostream& out, const Mcfg& grammar) {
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
    for (const Nonterminal child : rule.children) {
      out << "  r" << index << " -> n" << child << " [style=dashed];\n";
    }
    ++index;
  }
  out << "}\n";
}

}  // namespace langspan
