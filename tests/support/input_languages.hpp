#pragma once

// Small input languages, as grammars over characters, for learners with an oracle.

#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/types/grammar.hpp>

namespace langspan::testing {

struct InputLanguage {
  std::string name;
  Cfg grammar;
};

/// Reads rules such as "S=(S)|x", one to a string. Each capital that has rules is a nonterminal,
/// the first is the start, and `\` makes the next character a terminal.
inline Cfg compact_grammar(const std::vector<std::string>& lines) {
  Rules rules;
  std::string heads;
  for (const std::string& line : lines) {
    heads += line[0];
    rules.add_nonterminal();
  }
  for (Nonterminal head = 0; head < lines.size(); ++head) {
    const std::string_view line = lines[head];
    rules.rules.push_back({.head = head});
    for (std::size_t at = 2; at < line.size(); ++at) {
      if (line[at] == '|') {
        rules.rules.push_back({.head = head});
      } else if (const std::size_t child = heads.find(line[at]); child != std::string::npos) {
        rules.rules.back().add_child(static_cast<Nonterminal>(child));
      } else {
        at += line[at] == '\\' ? 1 : 0;
        rules.rules.back().add_terminal(rules.alphabet.intern(line.substr(at, 1)));
      }
    }
  }
  return Cfg(std::move(rules));
}

/// The rules of a nonterminal that stands for any one of the characters.
inline std::string one_of(char head, std::string_view characters) {
  std::string line{head};
  for (const char character : characters) {
    line += {line.size() == 1 ? '=' : '|', '\\', character};
  }
  return line;
}

inline std::vector<InputLanguage> input_languages() {
  const std::string digits = "0123456789";
  const std::string lower = "abcdefghijklmnopqrstuvwxyz";
  const std::string upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::string digit = one_of('D', digits);
  const std::string nonzero = one_of('Z', digits.substr(1));
  const std::string letter = one_of('L', lower);
  const auto language = [](std::string name, const std::vector<std::string>& lines) {
    return InputLanguage{std::move(name), compact_grammar(lines)};
  };
  return {
      language("json", {"V=S|N|N.F|true|false|null|[]|[A]|{}|{O}", "A=V|V,A", "O=S:V|S:V,O",
                        "S=\"W\"", "W=C|CW", "N=0|I|-I", "I=Z|ZF", "F=D|DF", digit, nonzero,
                        one_of('C', lower + upper + digits)}),
      language("lisp",
               {"E=A|(E . E)|(S)", "S=E|E S", "A=L|AC", letter, one_of('C', lower + digits)}),
      language("arithmetic", {"E=T|E+T|E-T", "T=F|T*F|T/F", "F=(E)|N|-F", "N=D|DN", digit}),
      language("functions", {"E=F|E + F|E * F|E ^ F", "F=(E)|G(E)|max(E, E)|N|N.N|pi|x|y",
                             "G=sin|cos|tan|exp|log", "N=D|DN", digit}),
      language("while", {"S=V = E|skip|if B then S else S|while B do S|S ; S",
                         "B=true|false|E == E|B & B|~B", "E=V|n|(E+E)", "V=x|y"}),
      language("xml", {"E=<aT>C</a>|<bT>C</b>|<cT>C</c>|<aT/>|<bT/>|<cT/>", "T=| W=\"W\"T",
                       "C=|EC|WC", "W=L|LW", letter}),
      language("url", {"U=S://HPQ", "S=http|https|ftp", "H=W.W|W.H|W.W:N", "P=|/|/WP",
                       "Q=|?A|?A#W|#W", "A=W=W|W=N|A&A", "W=L|LW", "N=D|DN", letter, digit}),
      language("logic", {"F=P(A)|(F C F)|!F|Q V.F|T=T", "C=&|\\||->|<->", "Q=forall|exists",
                         "A=T|T,A", "T=V|f(A)|g(A)", "V=x|y|z", "P=p|q|r"}),
      language("turtle", {"S=C|C S", "C=fd N|bk N|lt N|rt N|penup|pendown|repeat N [S]", "N=Z|ND",
                          digit, nonzero}),
      language("regex", {"R=S|S\\|R", "S=P|PS", "P=A|A*|A+|A?", "A=L|.|(R)|[C]|[^C]", "C=L|L-L|CC",
                         one_of('L', "abcdef")}),
      language("c",
               {"S=V=E;|if(E)S|if(E)S else S|while(E)S|do S while(E);|{B}|;", "B=|SB", "E=T|T<T",
                "T=A|T+A|T-A", "A=V|N|(E)", "N=D|DN", digit, one_of('V', "abcdeijk")}),
  };
}

/// That many random strings of up to 50 symbols, and then more until every symbol has been shown.
inline std::vector<std::string> covering_examples(const Cfg& grammar, std::size_t count,
                                                  std::uint64_t seed) {
  std::vector<std::string> examples;
  std::string shown;
  grammar.generate(count + 2000, {.seed = seed, .longest = 50}, [&](WordView word) {
    const std::string line = grammar.alphabet().spell(word);
    if (examples.size() < count || line.find_first_not_of(shown) != std::string::npos) {
      examples.push_back(line);
      shown += line;
    }
  });
  return examples;
}

}  // namespace langspan::testing
