#pragma once

#include <ostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/grammar/lexing/detail/regular_expression.hpp>
#include <langspan/grammar/lexing/lexer.hpp>
#include <langspan/grammar/notation/detail/left_recursion.hpp>

namespace langspan::detail {

inline constexpr Limit antlr_limit{.what = "nonterminals in a grammar for ANTLR",
                                   .most = 5000,
                                   .advice = "prune the grammar first"};

/// The stem, in letters, digits and _ that start with a letter, and numbered if it is taken.
inline std::string unique_identifier(std::string_view stem, std::set<std::string>& taken) {
  std::string plain = !stem.empty() && is_letter(stem[0]) ? "" : "T";
  std::ranges::copy_if(stem, std::back_inserter(plain),
                       [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  std::string name = plain;
  for (std::size_t number = 2; !taken.insert(name).second; ++number) {
    name = plain + std::to_string(number);
  }
  return name;
}

class AntlrWriter {
 public:
  /// `other` matches what is no token, so that the parser fails where the lexer would only warn.
  AntlrWriter(const Rules& grammar, const Lexer& lexer, std::string other)
      : lexer_(&lexer),
        loops_((antlr_limit.require(grammar.nonterminals.size()), grammar)),
        other_(std::move(other)) {
    std::set<std::string> taken{"EOF",  "WS",     "OTHER", "SKIP",
                                "MORE", "HIDDEN", "start", "DEFAULT_MODE"};
    for (const TokenKind& kind : lexer.kinds()) {
      std::string name = kind.is_class() ? kind.name : "K_" + kind.name;
      std::ranges::transform(name, name.begin(), to_upper);
      tokens_.push_back(kind.is_literal() && !kind.ignores_case ? literal(kind.name)
                                                                : unique_identifier(name, taken));
    }
    // The underscore keeps a name apart from the reserved words of ANTLR and of its targets.
    for (const LoopGrammar::Production& production : loops_.productions()) {
      std::string name = is_letter(production.name[0]) ? production.name : 'n' + production.name;
      name[0] = to_lower(name[0]);
      rules_.push_back(unique_identifier(name + '_', taken));
    }
  }

  void write(std::ostream& out) {
    out << "grammar Learned;\n\nstart :" << (loops_.is_empty() ? " EOF OTHER" : "");
    write_sequence(out, loops_.start());
    out << " EOF ;\n";
    for (std::size_t next = 0; next < reached_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      out << '\n' << rules_[reached_[next]];
      const char* before = "\n  :";
      for (const LoopGrammar::Sequence& sequence :
           loops_.productions()[reached_[next]].alternatives) {
        out << std::exchange(before, "\n  |");
        write_sequence(out, sequence);
      }
      out << "\n  ;\n";
    }
    write_lexer(out);
  }

 private:
  static std::string literal(std::string_view text) {
    std::ostringstream out;
    out << '\'' << std::hex;
    for (const auto* next = text.begin(); next != text.end();) {
      const char32_t point = boost::locale::utf::utf_traits<char>::decode(next, text.end());
      if (point < beyond_ascii) {
        out << regex_letter(point, RegexSyntax::antlr, false);
      } else {
        out << "\\u{" << std::uint32_t{point} << '}';
      }
    }
    return out.str() + '\'';
  }

  void write_sequence(std::ostream& out, const LoopGrammar::Sequence& sequence) {
    for (const auto& [terminal, id, mark] : sequence) {
      if (terminal) {
        const TokenKind& kind = lexer_->kinds()[id];
        out << ' ' << tokens_[kind.is_tied() ? kind.of_class : id];
      } else {
        out << ' ' << rules_[id];
        reached_.insert(reached_.end(), seen_.insert(id).second ? 1 : 0, id);
      }
      out << std::string(mark != 0 ? 1 : 0, mark);
    }
  }

  /// ANTLR too takes the longest match, and then the earliest rule. Literals come before any rule.
  void write_lexer(std::ostream& out) const {
    out << '\n';
    for (Symbol id = 0; const TokenKind& kind : lexer_->kinds()) {
      if (kind.ignores_case) {
        out << tokens_[id] << " :";
        for (const char c : kind.name) {
          out << ' '
              << (is_letter(c) ? std::string{'[', to_lower(c), to_upper(c), ']'}
                               : literal({&c, 1}));
        }
        out << " ;\n";
      }
      ++id;
    }
    for (Symbol id = 0; const TokenKind& kind : lexer_->kinds()) {
      const std::string expression =
          kind.is_class() ? RegexWriter(kind.automaton, RegexSyntax::antlr).write() : "";
      if (!expression.empty()) {
        out << tokens_[id] << " : (" << expression << (kind.skipped ? ") -> skip ;\n" : ") ;\n");
      }
      ++id;
    }
    if (const std::string& blanks = lexer_->layout().blanks; !blanks.empty()) {
      out << "WS : " << regex_set(characters_of(blanks), RegexSyntax::antlr) << "+ -> skip ;\n";
    }
    out << "OTHER : " << other_ << " ;\n";
  }

  const Lexer* lexer_;
  LoopGrammar loops_;
  std::string other_;
  std::vector<std::string> tokens_;
  std::vector<std::string> rules_;
  std::vector<std::uint32_t> reached_;
  std::set<std::uint32_t> seen_;
};

}  // namespace langspan::detail
